package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Supplies the secrets that a recorded job or a saved task leaves out: from this session, from secure storage, or by asking. */
final class SourceSecrets {
    private static final Texts TEXTS = Texts.beside(SourceSecrets.class);
    private static final Set<Code> REFUSALS = Set.of(
            ClusterCode.CLUSTER_LOGIN_REFUSED,
            ClusterCode.CLIENT_CERT_INVALID,
            ClusterCode.CLIENT_KEY_INVALID,
            ClusterCode.TOKEN_INVALID);

    private final Host host;
    private final Map<String, String> typed = new ConcurrentHashMap<>();
    private final Set<String> refused = ConcurrentHashMap.newKeySet();

    SourceSecrets(Host host) {
        this.host = host;
    }

    /** Bound to the address and the way there, so that a job that was edited to point elsewhere gets nothing. */
    private static String name(Job job, Key<?> key) {
        String source = job.text(job.has(SourceKeys.URL) ? SourceKeys.URL : SourceKeys.CLOUD_ID);
        return String.join(" ", "task", key.toString(), source, job.text(SourceKeys.USER), job.text(SourceKeys.PROXY));
    }

    /** Doris's password is the connection's business. */
    static List<Key<?>> keysOf(Job job) {
        return job.only(key -> key.isSecret() && !key.isIn("doris")).keys();
    }

    /** Until the program ends. */
    void remember(Job job) {
        keysOf(job).forEach(key -> typed.put(name(job, key), job.text(key)));
    }

    /** Fails as cancelled if the user gives none. */
    Job supply(Job job, List<Key<?>> missing, Dialogs dialogs) throws MigrationException {
        Job secrets = Job.EMPTY;
        for (Key<?> key : missing) {
            Optional<String> known = known(job, key);
            secrets = secrets.with(key, known.isPresent() ? known.get() : ask(job, key, dialogs));
        }
        return secrets;
    }

    private Optional<String> known(Job job, Key<?> key) throws MigrationException {
        String name = name(job, key);
        if (typed.containsKey(name) || refused.contains(name) || host.secrets().isEmpty()) {
            return Optional.ofNullable(typed.get(name));
        }
        Optional<String> kept = host.secrets().get().get(name);
        return kept.isPresent()
                ? kept
                : new Draft(host).remembered().secretsFor(job).get(key).map(String::valueOf);
    }

    private String ask(Job job, Key<?> key, Dialogs dialogs) throws MigrationException {
        String user = job.has(SourceKeys.USER) ? " (" + job.text(SourceKeys.USER) + ")" : "";
        String question = TEXTS.get(
                "secret.question", key.isIn("source") ? Advice.name(key) : key, SourceChoice.address(job) + user);
        Dialogs.Secret answer = dialogs.secret(question, host.secrets().isPresent())
                .orElseThrow(() -> GeneralCode.CANCELLED.failure(""));
        if (answer.keep()) {
            host.secrets().orElseThrow().put(name(job, key), answer.text());
        }
        typed.put(name(job, key), answer.text());
        return answer.text();
    }

    /** So that the next run asks again after a password has changed. */
    void forgetIfRefused(Job job, RunReport report) throws MigrationException {
        if (report.diagnostics().anyMatch(found -> REFUSALS.contains(found.code()))) {
            forget(job);
        }
    }

    private void forget(Job job) throws MigrationException {
        for (Key<?> key : keysOf(job)) {
            typed.remove(name(job, key));
            refused.add(name(job, key));
            if (host.secrets().isPresent()) {
                host.secrets().get().remove(name(job, key));
            }
        }
    }
}
