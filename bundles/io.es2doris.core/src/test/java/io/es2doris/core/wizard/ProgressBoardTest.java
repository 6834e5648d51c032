package io.es2doris.core.wizard;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.compare.VerifyCode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.settings.Job;
import io.es2doris.core.text.Lists;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ProgressBoardTest {
    private final ProgressBoard board = new ProgressBoard((table, found) -> true, (table, found) -> {});
    private final Progress run = board.alongside(Progress.NONE);

    @Test
    void followingCountsEachTablesOwnDocuments() {
        run.report("logs", new Event.RoundEnded(9_000, 0, 0, Duration.ZERO));
        run.begin(Step.FOLLOW, "", Progress.UNKNOWN);
        run.report("logs", new Event.RoundEnded(1_200, 0, 0, Duration.ZERO));
        run.report("logs", new Event.RoundEnded(34, 0, 0, Duration.ZERO));

        assertEquals("Following: 1,234 new", board.text("logs"));
        assertEquals("Following: 0 new", board.text("orders"));
    }

    @Test
    void beingBehindIsAWarningOnlyUntilFollowingBegins() {
        Diagnostic behind = VerifyCode.VERIFY_BEHIND.at("logs");
        run.report("logs", new Event.Found(List.of(behind)));
        assertEquals(List.of(behind), board.found("logs"));

        run.begin(Step.FOLLOW, "", Progress.UNKNOWN);

        assertEquals(List.of(), board.found("logs"));
    }

    @Test
    void aNoticeNamesItsTableOnce() {
        run.report("logs", new Event.Found(List.of(VerifyCode.VERIFY_BEHIND.at("logs"))));
        MigrationRow row = new MigrationRow("logs", Job.EMPTY, Optional.empty(), Optional.of(board), Optional.empty());

        assertEquals(List.of("logs: Starting", "logs: The sour"), Lists.map(row.notices(true), notice -> notice.text()
                .substring(0, 14)));
    }
}
