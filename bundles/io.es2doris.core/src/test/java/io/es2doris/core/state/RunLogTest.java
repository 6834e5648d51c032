package io.es2doris.core.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.concurrent.FakeClock;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Fault;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.doris.DorisCode;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunLogTest {
    private final FakeClock clock = new FakeClock();

    @TempDir
    Path folder;

    @Test
    void eachEventIsATimedLineWithoutItsWords() throws IOException {
        Diagnostic quoting =
                DorisCode.DORIS_REFUSED.at("a key of a document", "src line [card 4111], password hunter2");
        Progress progress = new RunLog(folder, clock).before(Progress.NONE);
        Progress orders = progress.forTable("orders");

        orders.detail(Step.SEEK_ROW, "src line [card 4111]");
        orders.report(new Event.Retrying(Fault.BUSY, quoting, Duration.ofMillis(80)));
        clock.pass(Duration.ofMillis(1500));
        orders.report(new Event.Loaded("es2doris_1", 20, "VISIBLE", Duration.ofMillis(30)));
        orders.report(new Event.RoundEnded(21, 1, 0, Duration.ofSeconds(2)));
        orders.report(new Event.Compared(Verdict.DIFFERS, 21, 20, 1, 0, 0, 0, 20, List.of("missing secret-id")));
        orders.report(new Event.Found(List.of(quoting, DorisCode.TABLE_CREATED.at("orders"))));
        progress.report(new Event.CaughtUp(0, Duration.ofSeconds(1)));
        progress.report(new Event.Lagging(quoting, Duration.ofSeconds(9)));

        assertEquals(
                """
                2024-01-31T08:00:00.000Z orders retry fault=BUSY code=DORIS_REFUSED pause_ms=80
                2024-01-31T08:00:01.500Z orders load label=es2doris_1 rows=20 state=VISIBLE ms=30
                2024-01-31T08:00:01.500Z orders round read=21 rejected=1 behind=0 ms=2000
                2024-01-31T08:00:01.500Z orders verdict verdict=differs documents=21 rows=20 missing=1 extra=0 differing=0 compared=20
                2024-01-31T08:00:01.500Z orders error code=DORIS_REFUSED
                2024-01-31T08:00:01.500Z - follow read=0 lag_ms=1000
                2024-01-31T08:00:01.500Z - follow code=DORIS_REFUSED lag_ms=9000
                """,
                Files.readString(folder.resolve(RunLog.FILE)));
    }

    @Test
    void aFullFileIsRotatedAndTheOldestDropped() throws Exception {
        RunLog log = new RunLog(folder, clock);
        for (int run = 0; run < 6; run++) {
            log.write("", "run " + run);
            try (RandomAccessFile file =
                    new RandomAccessFile(folder.resolve(RunLog.FILE).toFile(), "rw")) {
                file.setLength(RunLog.LARGEST);
            }
        }
        log.write("", "last");

        assertEquals(4, StateFiles.list(folder).size());
        assertEquals(1, Files.readAllLines(folder.resolve(RunLog.FILE)).size());
        assertTrue(Files.readAllLines(folder.resolve(RunLog.FILE + ".3")).get(0).endsWith("run 3"));
    }

    @Test
    void aLogThatCannotBeWrittenStopsNothing() throws IOException {
        Path file = Files.writeString(folder.resolve("no folder"), "");

        new RunLog(file, clock).write("", "start");

        assertEquals("", Files.readString(file));
    }
}
