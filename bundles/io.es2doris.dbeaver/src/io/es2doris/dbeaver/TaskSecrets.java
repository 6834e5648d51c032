package io.es2doris.dbeaver;

import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.wizard.Host;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Supplies the secrets that a saved task leaves out, from secure storage or else by asking. */
final class TaskSecrets {
    private final String label;
    private final Job job;
    private final Host.SecretStore storage;

    TaskSecrets(SavedTask task, Host.SecretStore storage) throws MigrationException {
        label = task.label();
        // A task may come from a team-mate's file, so it is not given this machine's environment to read.
        job = JobFile.parse(label, task.jobFile(), Map.of());
        this.storage = storage;
    }

    Job completeJob() throws MigrationException {
        Job complete = job;
        for (Key<?> key : missing()) {
            Optional<String> kept = storage.get(name(key));
            complete = complete.with(key, kept.isPresent() ? kept.get() : ask(key));
        }
        return complete.requireVariables();
    }

    private String ask(Key<?> key) throws MigrationException {
        TaskPrompts.Secret typed = TaskPrompts.secret(label, key.toString(), source())
                .orElseThrow(() -> GeneralCode.CANCELLED.failure(""));
        if (typed.keep()) {
            storage.put(name(key), typed.text());
        }
        return typed.text();
    }

    /** So that the next run asks again after a password has changed. */
    void forgetIfRefused(MigrationException failure) throws MigrationException {
        if (failure.is(ClusterCode.CLUSTER_LOGIN_REFUSED)
                || failure.is(ClusterCode.CLIENT_CERT_INVALID)
                || failure.is(ClusterCode.CLIENT_KEY_INVALID)
                || failure.is(ClusterCode.TOKEN_INVALID)) {
            for (Key<?> key : missing()) {
                storage.remove(name(key));
            }
        }
    }

    private List<Key<?>> missing() {
        return job.keys().stream()
                .filter(key -> key.isSecret() && !job.has(key))
                .toList();
    }

    /** Bound to the address and the way there, so that a task that was edited to point elsewhere gets nothing. */
    private String name(Key<?> key) {
        return String.join(
                " ", "task", key.toString(), source(), job.text(SourceKeys.USER), job.text(SourceKeys.PROXY));
    }

    private String source() {
        return job.text(job.has(SourceKeys.URL) ? SourceKeys.URL : SourceKeys.CLOUD_ID);
    }
}
