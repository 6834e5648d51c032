package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.cli.Main;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.LoadFault;
import io.es2doris.testkit.doris.SqlFault;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The command line, killed at each step of one cut-over, while the source is written and the live table is read. */
@Timeout(600)
class CutoverCrashTest {
    private static final int KILLED = 137;
    private static final String SWAP = "REPLACE WITH TABLE";

    @TempDir
    Path folder;

    @AutoClose
    private Rig<DorisDouble> rig;

    private volatile Process child;

    @AfterEach
    void kill() {
        if (child != null) {
            child.toHandle().destroyForcibly();
            child.onExit().join();
        }
    }

    private String run(int exitCode, String... arguments) throws Exception {
        Path job = folder.resolve("job.yaml");
        JobFile.save(rig.job.with(CopyKeys.STATE_DIR, rig.state.toString()), job);
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of("-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(arguments));
        command.addAll(List.of("-f", job.toString()));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("DORIS_PASSWORD", rig.doris.password());
        child = builder.start();
        String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(exitCode, child.waitFor(), output);
        rig.doris.clearFaults();
        return output;
    }

    private void killAfter(String statement, String... arguments) throws Exception {
        rig.doris.onStatement(statement, SqlFault.run(this::kill).afterEffect());
        run(KILLED, arguments);
    }

    @Test
    void endsEqualToTheSourceAndIsNeverSeenPartFilled() throws Exception {
        rig = Rig.faulty(folder);
        String index = rig.es.createIndex("written", "{\"settings\": {\"number_of_shards\": 2}}");
        try (Traffic traffic = new Traffic(rig.es, index, n -> "")) {
            rig.set(SourceKeys.INDEX, index).set(CopyKeys.BATCH_ROWS, 100).copy();
            rig.set(TableKeys.COLUMN_TYPE.of("w"), "INT")
                    .set(CutoverKeys.ENABLED, true)
                    .set(CutoverKeys.DELETES, true);
            traffic.write().read(rig.doris, Rig.TABLE);

            killAfter("^CREATE TABLE");
            rig.doris.onLoad(LoadFault.afterCommit(this::kill)).after(1);
            run(KILLED);
            killAfter("COUNT\\(\\*\\) FROM .*_new_");
            killAfter("^DELETE FROM");
            // As if it were killed with the statement on its way.
            rig.doris.onStatement(SWAP, SqlFault.dropConnection());
            assertTrue(run(2).contains("SWAP_IN_DOUBT"));
            killAfter(SWAP);
            killAfter(" RENAME .*_old_");
            traffic.burst(true);
            rig.doris.onLoad(LoadFault.afterCommit(this::kill));
            run(KILLED);
            traffic.stop();
            assertTrue(run(0, "cutover").contains(Rig.TABLE + ": the new table is live"));

            traffic.assertHeldBy(rig.doris, Rig.TABLE);
            assertEquals(2, rig.doris.tables().size(), rig.doris.tables()::toString);
            assertEquals(2, rig.doris.statements(SWAP).size());
            assertEquals("int", typeOfWrites());

            killAfter(SWAP, "cutover", "--swap-back", Rig.TABLE);
            run(0, "cutover", "--swap-back", Rig.TABLE);
            assertEquals("bigint", typeOfWrites());
            rig.unset(TableKeys.COLUMN_TYPE.of("w"))
                    .unset(CutoverKeys.ENABLED)
                    .set(CutoverKeys.DELETES, true)
                    .copy();
            traffic.assertHeldBy(rig.doris, Rig.TABLE);
        }
    }

    private String typeOfWrites() {
        return rig.doris.select("DESC " + Rig.TABLE).stream()
                .filter(row -> row.get("Field").equals("w"))
                .findFirst()
                .orElseThrow()
                .get("Type")
                .toLowerCase(Locale.ROOT);
    }
}
