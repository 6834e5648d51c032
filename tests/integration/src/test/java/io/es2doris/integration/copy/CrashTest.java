package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.record.RecordCode;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.LoadFault;
import io.es2doris.testkit.doris.SqlFault;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The command line in a process of its own, which is killed, starved of disk, or run twice. */
@Timeout(300)
class CrashTest {
    private static final int COUNT = 1200;
    private static final int KILLS = 4;
    private static final int KILLED = 137;

    private static String index;

    @TempDir
    Path folder;

    @AutoClose
    private Rig<DorisDouble> rig;

    private volatile Process child;

    @BeforeAll
    static void fill() {
        index = Rig.numbered(SearchServers.openSearch(), 2, 0);
        SearchServers.openSearch()
                .index(
                        index,
                        IntStream.rangeClosed(1, COUNT)
                                .mapToObj(n -> n % 30 == 0
                                        ? Rig.document(n).replace("\"a\"", "\"needs \\\"INSERT\\\"\\n\"")
                                        : Rig.document(n))
                                .toList());
    }

    @BeforeEach
    void open() {
        rig = Rig.faulty(folder);
    }

    @AfterEach
    void stopChild() {
        if (child != null) {
            kill();
        }
    }

    private void start(String... wrapper) throws IOException, MigrationException {
        child = rig.startInSmallHeap(wrapper);
    }

    private void kill() {
        child.toHandle().destroyForcibly();
        child.onExit().join();
    }

    private String endsWith(int exitCode) throws IOException, InterruptedException {
        String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(exitCode, child.waitFor(), output);
        return output;
    }

    @ParameterizedTest
    @CsvSource({"DUPLICATE, 1", "UNIQUE, 2"})
    void survivesBeingKilledAtRandomPoints(Model model, long seed) throws Exception {
        Random random = new Random(seed);
        List<Consumer<Integer>> points = new ArrayList<>(List.of(
                n -> rig.doris.onLoad(LoadFault.beforeCommit(this::kill)).after(n),
                n -> rig.doris.onLoad(LoadFault.afterCommit(this::kill)).after(n),
                n -> rig.doris
                        .onStatement(
                                "^INSERT .* WITH LABEL",
                                SqlFault.run(this::kill).afterEffect())
                        .after(n / 2),
                n -> rig.proxy.on("_shards:", HttpFault.before(this::kill)).after(2 * n)));
        Collections.shuffle(points, random);
        rig.from(index, model);
        for (int i = 0; i < KILLS; i++) {
            points.get(i).accept(random.nextInt(1, 8));
            start();
            endsWith(KILLED);
            rig.doris.clearFaults();
            rig.proxy.clearFaults();
            if (random.nextBoolean()) {
                rig.doris.forgetLabels();
            }
        }
        long before = rig.doris.count(Rig.TABLE);
        assertTrue(before > 0 && before < COUNT, before + " rows were loaded before the last run");
        rig.copiesExactly(COUNT);
    }

    /** A limit on the size of files lets the journal's writes fail part-way, as on a full disk. */
    @DisabledOnOs(OS.WINDOWS)
    @ParameterizedTest
    @EnumSource(Model.class)
    void survivesAFullDiskUnderTheJournal(Model model) throws Exception {
        rig.from(index, model);
        start("bash", "-c", "ulimit -f 8 && exec \"$@\"", "bash");
        String output = endsWith(2);
        assertTrue(output.contains("STATE_UNWRITABLE") && output.contains("journal"), output);

        rig.copiesExactly(COUNT);
    }

    @Test
    void refusesASecondProcess() throws Exception {
        CountDownLatch loading = new CountDownLatch(1);
        rig.doris.onLoad(LoadFault.afterCommit(loading::countDown));
        rig.doris.onLoad(LoadFault.hang());
        rig.from(index, Model.DUPLICATE);
        start();
        loading.await();
        rig.fails(RecordCode.TABLE_HELD);
        rig.set(CopyKeys.RESTART, true).set(CopyKeys.APPEND, true).fails(RecordCode.TABLE_HELD);
        kill();
        rig.doris.clearFaults();
        rig.doris.abortOpenLoads();
        rig.unset(CopyKeys.RESTART).copiesExactly(COUNT);
    }
}
