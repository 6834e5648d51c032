package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.doris.Target;
import io.es2doris.core.record.MigrationStatus;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.testkit.SharedFiles;
import io.es2doris.testkit.doris.Doris;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The first release's state, which knows its Doris by another name, is recorded when it is first used. */
@Timeout(120)
class TakeoverTest {
    @TempDir
    Path folder;

    @AutoClose
    private final Doris doris = Doris.openDouble();

    @BeforeEach
    void unpack() throws IOException {
        PathUtils.copyDirectory(
                SharedFiles.checkout().resolve("tests/integration/src/test/resources/released/copy"), folder);
        doris.execute(Files.readString(folder.resolve("doris.sql")).split(";\n", 0));
    }

    private Migration with(String state) throws MigrationException {
        Target target = new JdbcTarget(new Target.Login(doris.host(), doris.port(), doris.user(), doris.password()));
        return Migration.of(Job.EMPTY.with(JobKeys.DATABASE, doris.database()), target, folder.resolve(state));
    }

    @Test
    void aStoppedCopyIsListedOnEveryMachineFromThenOn() throws MigrationException {
        assertEquals(List.of(), with("empty").status(Progress.NONE).tables());
        with("state").status(Progress.NONE);

        MigrationStatus status = with("empty").status(Progress.NONE).tables().get(0);

        assertEquals(
                List.of("orders", "released-orders", MigrationStatus.State.STOPPED, 5L),
                List.of(status.table(), status.source(), status.state(), status.loaded()));
        assertEquals(
                "released-orders",
                with("state")
                        .resume(List.of(), Map.of(), Progress.NONE)
                        .get(0)
                        .job()
                        .text(SourceKeys.INDEX));
    }

    @Test
    void aTableThatItDidNotLoadIsLeftAlone() throws MigrationException {
        doris.execute("TRUNCATE TABLE orders");

        assertEquals(List.of(), with("state").status(Progress.NONE).tables());
    }
}
