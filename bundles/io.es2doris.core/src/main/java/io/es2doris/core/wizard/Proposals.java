package io.es2doris.core.wizard;

import io.es2doris.core.doris.Target;
import io.es2doris.core.record.MigrationStatus;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.TableKeys;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Settings that the wizard fills in. Each is filled in once, so that what the user takes out stays out. */
final class Proposals {
    private static final String USUAL_DATABASE = "elasticsearch";
    /** They would send rows, and the connection's password, to another Doris than the one that they were made for. */
    private static final Set<Key<?>> ADDRESSES = Set.of(CopyKeys.LOAD_URLS, CopyKeys.BACKENDS);
    /** What is remembered for each connection. */
    private static final Set<Key<?>> PER_TARGET =
            Set.of(JobKeys.DATABASE, CopyKeys.ROUTE, CopyKeys.LOAD_URLS, CopyKeys.BACKENDS);

    private final Host host;
    private final Settings settings;
    private final Set<Key<?>> made = new HashSet<>();
    private Optional<String> targetId = Optional.empty();

    Proposals(Host host, Settings settings) {
        this.host = host;
        this.settings = settings;
    }

    void startOver(Job given) {
        made.clear();
        targetId = Optional.empty();
        if (given.has(JobKeys.EXECUTE) || given.has(CopyKeys.ENABLED)) {
            // The job says what it does to Doris, and copying is no part of that unless it says so.
            made.add(CopyKeys.ENABLED);
        }
    }

    /** The clicked database, else the one used last on this connection, else a new one. */
    void forTarget(Target target, Job lastChoices) {
        if (targetId.isPresent() && !targetId.get().equals(target.id())) {
            settings.replace(settings.job().only(key -> !PER_TARGET.contains(key)));
            made.removeAll(PER_TARGET);
        } else if (targetId.isEmpty()
                && settings.job().has(JobKeys.DORIS_HOST)
                && !settings.text(JobKeys.DORIS_HOST).equals(target.login().host())) {
            settings.replace(settings.job().only(key -> !ADDRESSES.contains(key)));
        }
        targetId = Optional.of(target.id());
        if (host.chosenTarget().map(Target::id).equals(targetId)) {
            host.chosenDatabase().ifPresent(clicked -> propose(JobKeys.DATABASE, clicked));
        }
        lastChoices.keys().forEach(key -> propose(key, lastChoices.text(key)));
        propose(JobKeys.DATABASE, USUAL_DATABASE);
    }

    /** What {@link #forTarget} is to be given next time. */
    Job choices() {
        return settings.job().only(PER_TARGET::contains);
    }

    void turnOn(Key<Boolean> flag) {
        propose(flag, "true");
    }

    /** Takes the name and edits of a table that was migrated before, so that ticking its source again goes on with it. */
    void adopt(MigrationStatus earlier) {
        String source = earlier.source();
        if (made.add(TableKeys.NAME.forIndex(source))
                && settings.job().onlyFor(source).keys().isEmpty()) {
            for (Job.Setting setting : earlier.settings().forIndex(source).settings()) {
                Key<?> key = setting.key();
                if (key.isIn("indices") || key.isIn("table") || TableEdits.SUBSET.contains(key)) {
                    settings.propose(narrowed(key, source), setting.texts());
                }
            }
            settings.propose(TableKeys.NAME.forIndex(source), List.of(earlier.table()));
        }
    }

    /** A setting may have been made for all tables, or for a pattern that matches the source. */
    private static Key<?> narrowed(Key<?> key, String source) {
        if (!key.isIn("indices")) {
            return key.forIndex(source);
        }
        List<String> path = new ArrayList<>(key.path());
        path.set(1, source);
        return new Key<>(path, key.form(), key.secretVariable(), key.flag(), key.usual());
    }

    private void propose(Key<?> key, String text) {
        if (made.add(key) && !settings.job().has(key)) {
            settings.propose(key, key.form().isList() ? List.of(text.split(", ", -1)) : List.of(text));
        }
    }
}
