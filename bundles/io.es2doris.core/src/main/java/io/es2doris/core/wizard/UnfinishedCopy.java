package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.api.Verb;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.Target;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.state.SavedCopy;
import io.es2doris.core.text.Lists;
import java.time.ZoneId;
import java.util.List;

/** A copy or a replacement that was stopped, on a connection that the host still has. */
public record UnfinishedCopy(SavedCopy saved, Target target) {
    private static final Texts TEXTS = Texts.beside(UnfinishedCopy.class);

    static List<UnfinishedCopy> on(Host host) throws MigrationException {
        return Migration.unfinished(host.stateDirectory()).stream()
                .flatMap(saved ->
                        host.target(saved.targetId()).stream().map(target -> new UnfinishedCopy(saved, target)))
                .toList();
    }

    public String description() {
        String when = "%tF %<tR".formatted(saved.updated().atZone(ZoneId.systemDefault()));
        String tables = Texts.list(saved.tables(), 2);
        return replaces()
                ? TEXTS.get("unfinishedReplacement", tables, target.name(), when)
                : TEXTS.get("unfinished", tables, target.name(), Texts.count(saved.loaded()), when);
    }

    private boolean replaces() {
        return Verb.of(saved.job()) == Verb.CUTOVER;
    }

    /** The secrets that it ran with, other than the connection's, and that the job does not have yet. */
    public List<Key<?>> missingSecrets(Job job) {
        return saved.missingSecrets().stream()
                .filter(key -> !key.isIn("doris") && !job.has(key))
                .toList();
    }

    public List<Confirmation> confirmations() {
        Confirmation swap = Confirmation.of(
                "replace", String.join("\n", saved.tables()), saved.job().text(JobKeys.DATABASE));
        return Lists.concat(
                replaces() ? List.of(swap) : List.of(), Confirmation.before(saved.job(), target, saved.tables()));
    }

    public Confirmation forgetting() {
        return Confirmation.of(replaces() ? "forgetReplacement" : "forget", String.join("\n", saved.tables()));
    }

    public Run resume(Job job, Host host) {
        Job next = job.without(CopyKeys.RESTART, JobKeys.ALTER, CutoverKeys.DELETES);
        return Run.of(Migration.of(next, target, host.stateDirectory()));
    }
}
