package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.es2doris.cli.Console;
import io.es2doris.cli.Main;
import io.es2doris.core.api.Migration;
import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.reconcile.Reconciliation;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.state.RunLog;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.Rule;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.LoadFault;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a run says before it ends: on the command line, in the wizard, and in its log. */
@Timeout(120)
class WhileItRunsTest {
    @AutoClose
    private Rig<DorisDouble> rig;

    private String index;

    @BeforeEach
    void open(@TempDir Path folder) {
        rig = Rig.faulty(folder);
        index = Rig.numbered(rig.es, 1, 5);
        rig.from(index, Model.UNIQUE).set(CopyKeys.ENABLED, true).set(CopyKeys.FOLLOW_INTERVAL, 1);
        rig.doris.refuseRows(row -> "7".equals(row.get("_id")));
    }

    private String log() throws IOException {
        return Files.readString(rig.state.resolve(RunLog.FILE));
    }

    /** Once the run follows, writes a document that Doris refuses; stops the run when it has said so. */
    private void rejectWhileFollowing(Future<?> run, Supplier<String> said, Runnable stop) throws Exception {
        try {
            while (!run.isDone()
                    && !(Files.exists(rig.state.resolve(RunLog.FILE)) && log().contains(" follow read="))) {
                Thread.sleep(50);
            }
            Rig.write(rig.es, index, 6, 8);
            while (!run.isDone() && !said.get().contains("rejects.jsonl")) {
                Thread.sleep(50);
            }
            assertFalse(run.isDone(), said.get());
            assertEquals(
                    1,
                    Files.readAllLines(rig.stateFiles("rejects.jsonl").get(0)).size());
        } finally {
            stop.run();
        }
    }

    @Test
    void theCommandLineWarnsOfARejectAtOnceAndOnlyOnce(@TempDir Path folder) throws Exception {
        Path job = folder.resolve("job.yaml");
        JobFile.save(rig.job.with(CopyKeys.STATE_DIR, rig.state.toString()), job);
        StringWriter err = new StringWriter();
        Console console = new Console(
                InputStream.nullInputStream(),
                new PrintWriter(new StringWriter()),
                new PrintWriter(err),
                Map.of("DORIS_PASSWORD", rig.doris.password()),
                false,
                new AtomicBoolean());
        FutureTask<Integer> run = new FutureTask<>(() -> Main.run(console, "copy", "--follow", "-f", job.toString()));
        new Thread(run).start();

        rejectWhileFollowing(run, err::toString, () -> console.cancelled().set(true));

        assertEquals(1, run.get(), err.toString());
        assertEquals(
                1,
                err.toString()
                        .lines()
                        .filter(line -> line.contains("DOCUMENTS_REJECTED"))
                        .count(),
                err.toString());
    }

    @Test
    void theLogHasEveryRetryLoadRoundAndVerdictAndNothingThatAServerQuotes() throws IOException {
        rig.proxy.on("_shards:", HttpFault.tooManyRequests());
        rig.doris.onLoad(
                LoadFault.fail("[INTERNAL_ERROR]failed at src line [card 4111-1111] as " + rig.doris.password()));

        rig.copy();

        assertEquals(
                List.of(
                        "- start verb=copy",
                        "copied retry fault=BUSY",
                        "copied load label=",
                        "copied retry fault=PASSING",
                        "copied load label=",
                        "copied round read=5",
                        "copied verdict verdict=equal",
                        "- end verb=copy"),
                log().lines()
                        .map(line -> line.replaceFirst("^\\d{4}-\\S+Z (\\S+ \\S+ (label=|\\S+)).*", "$1"))
                        .toList());
        assertFalse(log().contains("4111-1111") || log().contains(rig.doris.password()), log());
    }

    /** The pauses between so many tries add up to most of a minute, which the clock here skips. */
    @ParameterizedTest
    @ValueSource(strings = {"_mget", "_mapping"})
    void listingAndLookingUpObeyTheTimeToRetry(String request) throws MigrationException {
        rig.copy();
        rig.es.delete("/" + index + "/_doc/1?refresh=true");
        Rule outage = rig.proxy.on(request, HttpFault.reply(503, "{}")).times(14);
        Clock hurried = new Clock() {
            @Override
            public long nanos() {
                return Clock.SYSTEM.nanos();
            }

            @Override
            public long millis() {
                return Clock.SYSTEM.millis();
            }

            @Override
            public void sleep(Duration time, Progress progress) {}
        };
        Job job = rig.job.with(CopyKeys.RETRY_FOR, "300");

        RunResult<Reconciliation> found = new Migration(job, JdbcTarget.of(job), rig.state, Optional.empty(), hurried)
                .reconcile(counted -> {}, Progress.NONE);

        assertEquals(14, outage.fired());
        assertEquals(1, found.tables().get(0).deleted(), found.allDiagnostics().toString());
    }
}
