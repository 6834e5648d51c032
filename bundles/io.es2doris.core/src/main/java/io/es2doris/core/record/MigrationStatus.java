package io.es2doris.core.record;

import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.settings.Job;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One table's migration as it stands, with its parts added up.
 *
 * @param source the index, alias, data stream or family
 * @param children its child tables, which its verdict covers
 * @param settings as recorded, without secrets: to read, and not to run, since others may have written them
 * @param followed whether its last run was following
 * @param lag how long ago the table last had all that its source showed
 * @param outdated whether rows have been loaded since the verdict
 * @param rescued values in {@code _rescued}, by field
 * @param rejectsFile only if it is in this state directory
 * @param rejectsAt the host and the path, for people to read; empty if there are none
 * @param kept the table that a swap back would make live
 * @param runs the newest first
 */
public record MigrationStatus(
        String table,
        String address,
        String source,
        List<String> indices,
        List<String> children,
        Job settings,
        State state,
        Optional<Holder> holder,
        boolean followed,
        boolean mirrorsDeletes,
        Optional<Duration> lag,
        Optional<Check> verdict,
        boolean outdated,
        long loaded,
        long rejected,
        Map<String, Long> rescued,
        Optional<Path> rejectsFile,
        String rejectsAt,
        Optional<String> kept,
        boolean rebuildWaits,
        List<RunNote> runs) {
    /** Of a table's parts, the first in this order speaks for all. */
    public enum State {
        REBUILDING,
        COPYING,
        FOLLOWING,
        FAILED,
        STOPPED,
        COPIED,
        /** Handed over to its own writers. */
        FINISHED;

        public boolean isRunning() {
            return compareTo(FOLLOWING) <= 0;
        }

        public String label() {
            return Texts.beside(State.class).get("state." + name());
        }
    }

    public MigrationStatus {
        indices = List.copyOf(indices);
        rescued = Collections.unmodifiableMap(new TreeMap<>(rescued));
        runs = List.copyOf(runs);
    }

    public long rescuedValues() {
        return rescued.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Why it failed; empty unless it did. */
    public String problem() {
        Stream<String> problems = runs.stream().map(RunNote::problem).filter(text -> !text.isEmpty());
        return state == State.FAILED ? Texts.oneLine(problems.findFirst().orElse("")) : "";
    }

    /** As a run with its last verdict would have ended. */
    public Severity severity() {
        Check check = verdict.orElse(Check.NONE);
        return switch (state == State.FAILED ? Verdict.NOT_CHECKED : check.verdict()) {
            case EQUAL, SAMPLED -> outdated && state != State.FOLLOWING ? Severity.WARNING : Severity.NOTE;
            case BEHIND -> Severity.WARNING;
            case DIFFERS ->
                check.extra() > 0 && check.missing() + check.differing() == 0 ? Severity.WARNING : Severity.ERROR;
            case NOT_CHECKED -> Severity.ERROR;
        };
    }
}
