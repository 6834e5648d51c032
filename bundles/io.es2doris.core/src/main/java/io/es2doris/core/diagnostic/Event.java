package io.es2doris.core.diagnostic;

import java.time.Duration;
import java.util.List;

/** What a run tells its {@link Progress}. The fronts put it into words, and the log into lines. */
public sealed interface Event {
    /** What is under way, as opposed to what has happened. */
    sealed interface Activity extends Event {}

    /** A step of {@code total} units or {@link Progress#UNKNOWN}. The table's step before it is over. */
    record Started(Step step, String subject, long total) implements Activity {}

    /** What the step is busy with. */
    record Detail(Step step, String subject) implements Activity {}

    record Worked(long units, long documents) implements Activity {}

    record AwaitingRefresh(Duration time) implements Activity {}

    /** The table's steps are those of one among several. */
    record Turn(int number, int count) implements Activity {}

    /** The run has this many tables so far. */
    record Planned(int tables) implements Event {}

    record Retrying(Fault fault, Diagnostic cause, Duration pause) implements Event {}

    /** One attempt at a load; {@code state} is VISIBLE if its rows can be read. */
    record Loaded(String label, long rows, String state, Duration time) implements Event {}

    /** @param behind how many newer documents the source held at the end */
    record RoundEnded(long read, long rejected, long behind, Duration time) implements Event {}

    /** A round of following, for all tables. */
    record CaughtUp(long documents, Duration lag) implements Event {}

    record Lagging(Diagnostic obstacle, Duration lag) implements Event {}

    /** It is the table's verdict until its next {@link RoundEnded}. */
    record Compared(
            Verdict verdict,
            long documents,
            long rows,
            long missing,
            long extra,
            long differing,
            long rejected,
            long byValue,
            List<String> examples)
            implements Event {}

    record Repaired(long loaded, long removed) implements Event {}

    /** One table's lag, after a round of following. */
    record Followed(Duration lag) implements Event {}

    /** Told as they arise. The run's result has them again, with their final counts. */
    record Found(List<Diagnostic> diagnostics) implements Event {}
}
