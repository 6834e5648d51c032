package io.es2doris.core.concurrent;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Fault;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryPolicyTest {
    private static final MigrationException DOWN = DorisCode.DORIS_CONNECTION_LOST.failure("", "reset");

    private final FakeClock clock = new FakeClock();
    private final RetryPolicy policy = new RetryPolicy(Duration.ofSeconds(45), clock);
    private final List<Duration> pauses = new ArrayList<>();
    private final Progress progress =
            Progress.of(() -> false, (table, event) -> pauses.add(((Event.Retrying) event).pause()));

    private void failsFor(Fault fault, Duration eachTry, Progress told) {
        RetryPolicy.Attempt<String> attempt = () -> {
            clock.pass(eachTry);
            throw DOWN;
        };
        assertSame(DOWN, assertThrows(MigrationException.class, () -> policy.run(attempt, e -> fault, told)));
    }

    @ParameterizedTest(name = "{0}: {1} to {2} s")
    @CsvSource({"LASTING, 0, 0", "MINOR, 6, 13", "PASSING, 45, 55", "BUSY, 450, 460", "ABSENT, 450, 460"})
    void eachKindOfFaultGetsItsTime(Fault fault, long least, long most) {
        failsFor(fault, Duration.ZERO, progress);

        long seconds = clock.since(0).toSeconds();
        assertTrue(seconds >= least && seconds <= most, seconds + " s");
        assertEquals(clock.since(0), pauses.stream().reduce(Duration.ZERO, Duration::plus));
    }

    @Test
    void pausesDoubleUpToTenSeconds() {
        failsFor(Fault.BUSY, Duration.ZERO, progress);

        for (int i = 0; i < pauses.size(); i++) {
            long most = Math.min(10_000, 100L << Math.min(i, 10));
            assertTrue(pauses.get(i).toMillis() >= most / 2 && pauses.get(i).toMillis() <= most, pauses.toString());
        }
    }

    @Test
    void timeOutsCountButOneDoesNotUseTheLimitUp() {
        failsFor(Fault.PASSING, Duration.ofMinutes(10), progress);

        assertEquals(1, pauses.size());
    }

    @Test
    void aLongWaitForABusyServerLeavesTheTimeForFaults() throws MigrationException {
        RetryPolicy.Attempt<String> attempt = () -> {
            if (pauses.size() < 30) {
                throw DOWN;
            }
            return "answer";
        };

        assertEquals("answer", policy.run(attempt, e -> pauses.size() < 27 ? Fault.BUSY : Fault.PASSING, progress));
    }

    @Test
    void aCancelEndsThePause() {
        RetryPolicy.Attempt<String> attempt = () -> {
            throw DOWN;
        };

        assertTrue(assertThrows(MigrationException.class, () -> policy.run(attempt, e -> Fault.PASSING, () -> true))
                .is(GeneralCode.CANCELLED));
        assertEquals(0, clock.nanos());
    }

    @Test
    void aRateLimitSpacesPages() throws MigrationException {
        RateLimit limit = new RateLimit(Optional.of(100), clock);
        for (int page = 0; page < 11; page++) {
            limit.take(limit.largestPage(), Progress.NONE);
        }

        assertEquals(Duration.ofSeconds(1), clock.since(0));
    }
}
