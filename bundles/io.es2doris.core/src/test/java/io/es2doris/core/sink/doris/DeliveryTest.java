package io.es2doris.core.sink.doris;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.concurrent.FakeClock;
import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.sink.Extent;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.sink.doris.Outcome.Kind;
import io.es2doris.core.state.Batch;
import io.es2doris.core.state.Counts;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalEntry;
import io.es2doris.core.state.SpoolFile;
import io.es2doris.core.state.TableShapes;
import io.es2doris.core.state.Terms;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
class DeliveryTest {
    private static final TablePlan PLAN = Plans.table("'n': {'type': 'long'}", "{}");
    private static final List<String> ROWS =
            IntStream.range(0, 8).mapToObj(n -> "{\"_id\":\"" + n + "\"}").toList();
    private static final Duration RETRY_FOR = Duration.ofSeconds(45);
    private static final Duration TIMEOUT = Duration.ofSeconds(600);

    private final FakeClock clock = new FakeClock();
    private final Table table = new Table();
    private final List<Event> events = new ArrayList<>();

    @AutoClose
    private Journal journal;

    /** Commits each load, unless its next fault says otherwise. */
    private static final class Table implements LoadTarget {
        final List<String> rows = new ArrayList<>();
        final List<String> sent = new ArrayList<>();
        final Map<String, Kind> labels = new HashMap<>();
        Function<List<String>, Kind> fate = any -> Kind.VISIBLE;
        boolean losesReplies;
        boolean forgetsLabels;

        @Override
        public Outcome streamLoad(String label, Extent extent, long count, Progress progress)
                throws MigrationException {
            List<String> lines =
                    new String(extent.read(), StandardCharsets.UTF_8).lines().toList();
            sent.add(label);
            Kind kind = fate.apply(lines);
            rows.addAll(kind == Kind.VISIBLE ? lines : List.of());
            labels.put(label, kind == Kind.VISIBLE || kind == Kind.OPEN ? kind : Kind.ABORTED);
            return new Outcome(losesReplies ? Kind.UNKNOWN : kind, "reason");
        }

        @Override
        public Outcome insert(String label, Extent tuples, Progress progress) {
            throw new AssertionError(label);
        }

        @Override
        public Outcome loadNothing(Progress progress) {
            return new Outcome(Kind.VISIBLE, "");
        }

        @Override
        public Outcome state(String label, Progress progress) {
            return new Outcome(forgetsLabels ? Kind.UNKNOWN : labels.getOrDefault(label, Kind.UNKNOWN), "");
        }

        @Override
        public Optional<Long> rowsOf(long batch, Progress progress) {
            return Optional.of((long) rows.size());
        }

        @Override
        public boolean overwrites() {
            return false;
        }
    }

    @BeforeEach
    void spool(@TempDir Path folder) throws MigrationException {
        journal = Journal.open(folder, false);
        journal.begin(new JournalEntry.Began("run", 0, new Terms("t", "", "", "", TableShapes.of(PLAN))));
        byte[] bytes = (String.join("\n", ROWS) + "\n").getBytes(StandardCharsets.UTF_8);
        try (SpoolFile lines = journal.spool().openLines(0)) {
            lines.append(bytes, bytes.length, ROWS.size());
            journal.append(new JournalEntry.Spooled(
                    new Batch(0, lines.finish(), new Batch.Lane(0, 0, 0), List.of(), "", Counts.ZERO)));
        }
    }

    private void deliver() throws MigrationException {
        LoadSettings settings =
                new LoadSettings("p", TIMEOUT, new RetryPolicy(RETRY_FOR, clock), new Backpressure(1, clock));
        new Delivery(table, settings, journal, 0, Progress.of(() -> false, (name, event) -> events.add(event))).run();
    }

    private void failsWith(Code code, Duration after) {
        assertEquals(
                code,
                assertThrows(MigrationException.class, this::deliver)
                        .diagnostic()
                        .code());
        assertTrue(
                clock.hasPassed(after, 0) && !clock.hasPassed(after.plusSeconds(11), 0),
                clock.since(0).toString());
    }

    @Test
    void aSoundBatchIsOneLoad() throws MigrationException {
        deliver();

        assertEquals(ROWS, table.rows);
        assertEquals(List.of(new Event.Loaded("p_run_0_0_8", 8, "VISIBLE", Duration.ZERO)), events);
    }

    @ParameterizedTest(name = "label forgotten: {0}")
    @ValueSource(booleans = {false, true})
    void aLoadWhoseReplyIsLostIsNotSentAgain(boolean forgotten) throws MigrationException {
        table.losesReplies = true;
        table.forgetsLabels = forgotten;

        deliver();

        assertEquals(ROWS, table.rows);
        assertEquals(1, table.sent.size());
    }

    @Test
    void aBusyDorisIsSentTheSameLabelUntilItTakesIt() throws MigrationException {
        table.fate = lines -> clock.hasPassed(RETRY_FOR.multipliedBy(5), 0) ? Kind.VISIBLE : Kind.BUSY;

        deliver();

        assertEquals(ROWS, table.rows);
        assertEquals(Set.of("p_run_0_0_8"), Set.copyOf(table.sent));
        assertEquals(
                table.sent.size() - 1,
                events.stream().filter(Event.Retrying.class::isInstance).count());
    }

    @ParameterizedTest
    @CsvSource({"UNKNOWN, 45", "BUSY, 450", "ABSENT, 450"})
    void aFaultThatLastsEndsTheDeliveryWhenItsTimeIsUp(Kind kind, int seconds) {
        table.fate = lines -> kind;

        failsWith(LoadCode.LOAD_KEEPS_FAILING, Duration.ofSeconds(seconds));
    }

    @Test
    void aLoadThatStaysOpenIsWaitedForAndNeverRepeated() {
        table.fate = lines -> Kind.OPEN;

        failsWith(LoadCode.LOAD_STILL_OPEN, TIMEOUT.plus(RETRY_FOR));
        assertEquals(1, table.sent.size());
    }

    @Test
    void aRefusalIsNotTriedAgain() {
        table.fate = lines -> Kind.REFUSED;

        failsWith(LoadCode.LOAD_REFUSED, Duration.ZERO);
    }

    @ParameterizedTest
    @CsvSource({"DIVISIBLE", "FAILED"})
    void theRowAtFaultIsFoundByHalvingAndTheRestIsLoadedOnce(Kind kind) throws MigrationException {
        table.fate = lines -> lines.contains(ROWS.get(5)) ? kind : Kind.VISIBLE;

        deliver();

        assertEquals(ROWS.stream().filter(row -> !row.equals(ROWS.get(5))).toList(), table.rows);
        assertEquals(1, journal.ledger().pending(0).refused());
        assertEquals(kind == Kind.FAILED, clock.hasPassed(RETRY_FOR, 0));
    }
}
