package io.es2doris.core.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NarratorTest {
    private final List<String> shown = new ArrayList<>();
    private final Progress front = new Narrator() {
        @Override
        public boolean isCancelled() {
            return false;
        }

        @Override
        protected void showStep(String text, long total) {
            shown.add(text);
        }

        @Override
        protected void showWork(long units) {
            shown.add("+" + units);
        }

        @Override
        protected void showDetail(String text) {
            shown.add("  " + text);
        }
    };

    @ParameterizedTest
    @EnumSource(Step.class)
    void everyStepHasWords(Step step) {
        front.begin(step, "t", 1);

        assertFalse(shown.get(0).isBlank());
    }

    @Test
    void tablesSideBySideAreDetailsAndTheOthersTakeTurns() {
        front.begin(Step.COPY_SMALL, "", 2);
        front.forTable("a").begin(Step.COPY, "a", 10);
        front.forTable("a").advance(10);
        front.forTable("b").detail(Step.AWAIT_LOAD, "x");
        front.advance(1);
        Progress large = front.forTable("c");
        large.report(new Event.Turn(3, 3));
        large.begin(Step.COPY, "c", 10);
        large.report(new Event.Worked(12, 0));
        front.begin(Step.FOLLOW, "", Progress.UNKNOWN);
        large.withoutSteps().begin(Step.COPY, "c", 1);
        front.report(new Event.CaughtUp(1200, Duration.ofMillis(1250)));

        assertEquals(
                List.of(
                        "Copying 2 small tables",
                        "  Copying into a",
                        "  b: Waiting for Doris to finish the load x",
                        "+1",
                        "Copying into c (3/3)",
                        "+10",
                        "Following",
                        "  1,200 documents in the last round; lag 1.2 s"),
                shown.stream().filter(line -> !line.contains("documents/s")).toList());
    }
}
