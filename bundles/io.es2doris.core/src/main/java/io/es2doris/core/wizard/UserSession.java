package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.Target;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.state.SavedCopy;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** What lasts while the program runs, whichever windows are open: each database's runs, and the secrets that were typed. */
public final class UserSession {
    private final Host host;
    private final SourceSecrets secrets;
    private final Map<List<String>, MigrationList> lists = new ConcurrentHashMap<>();

    public UserSession(Host host) {
        this.host = host;
        secrets = new SourceSecrets(host);
    }

    public Host host() {
        return host;
    }

    /** Keeps the secrets of a job for the recorded tables that read the same cluster as the same user. */
    public void remember(Job job) {
        secrets.remember(job.only(job::has));
    }

    public MigrationList list(Target target, String database) {
        Job.Builder job = new Job.Builder();
        job.put(JobKeys.DATABASE, database);
        MigrationList fresh = new MigrationList(Migration.of(job.build(), target, host.stateDirectory()));
        // A project that is opened again has new connections under the old ids.
        return lists.merge(
                List.of(target.id(), database),
                fresh,
                (known, other) -> known.target().equals(target) || known.isBusy() ? known : other);
    }

    public Actions actions(MigrationList list, Dialogs dialogs) {
        return new Actions(host, secrets, list, dialogs);
    }

    public boolean isBusy() {
        return lists.values().stream().anyMatch(MigrationList::isBusy);
    }

    /** The connection that was named, or else used last. It reads a local file. */
    public Optional<Target> usualTarget() {
        Draft draft = new Draft(host);
        try {
            return draft.target().isPresent()
                    ? draft.target()
                    : draft.remembered().lastTarget();
        } catch (MigrationException unreadable) {
            // The wizard says so; here the user simply chooses.
            return Optional.empty();
        }
    }

    /** Those that have a record, or a copy that only this machine knows of; the most likely first. */
    public List<String> databases(Target target, Progress progress) throws MigrationException {
        Set<String> names = new TreeSet<>(
                Migration.of(Job.EMPTY, target, host.stateDirectory()).recordedDatabases(progress));
        SavedCopy.in(host.stateDirectory()).stream()
                .filter(copy -> copy.targetId().equals(target.id()))
                .forEach(copy -> names.add(copy.job().text(JobKeys.DATABASE)));
        lists.values().stream()
                .filter(list -> list.target().id().equals(target.id()))
                .forEach(list -> names.add(list.database()));
        String usual = host.chosenDatabase()
                .orElse(new Draft(host).remembered().choicesFor(target).text(JobKeys.DATABASE));
        return names.stream()
                .sorted(Comparator.comparing(name -> !name.equals(usual)))
                .toList();
    }

    /** For another import into that database. */
    public Draft draft(Optional<MigrationList> list) {
        Draft draft = new Draft(host);
        list.ifPresent(shown -> {
            draft.chooseTarget(Optional.of(shown.target()));
            draft.settings().propose(JobKeys.DATABASE, List.of(shown.database()));
        });
        return draft;
    }
}
