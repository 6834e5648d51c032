package io.es2doris.core.record;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.settings.Job;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.state.StateFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrustTest {
    @Test
    void runsThatSaveAtOnceKeepEachOthersConsent(@TempDir Path folder) throws MigrationException {
        CopyState state = new CopyState(Job.EMPTY, folder, "doris", "doris");
        Origin origin = new Origin("http://localhost:9200", "orders", List.of("orders"), "", "job", "");
        List<String> tables = IntStream.range(0, 40).mapToObj(n -> "table" + n).toList();
        try (TaskGroup runs = new TaskGroup(Progress.NONE)) {
            runs.forEach("run", 8, tables, table -> {
                Trust trust = new Trust(state);
                trust.set(Trust.Matter.JOB, table, origin, true);
                trust.save();
                StateFiles.write(folder.resolve("shared"), table);
            });
        }
        Trust saved = new Trust(state);
        assertEquals(
                tables,
                tables.stream()
                        .filter(table -> saved.covers(Trust.Matter.JOB, table, origin))
                        .toList());
    }
}
