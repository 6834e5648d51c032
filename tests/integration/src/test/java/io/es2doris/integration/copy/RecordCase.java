package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.cli.Console;
import io.es2doris.cli.Main;
import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.record.MigrationStatus;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.testkit.doris.Doris;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An index, a Doris, and the command line on any number of machines. */
abstract class RecordCase {
    @TempDir
    Path folder;

    @AutoClose
    Rig<Doris> rig;

    String index;
    String out = "";
    String err = "";
    final Map<String, String> environment = new HashMap<>();

    @BeforeEach
    void open() {
        rig = Rig.plain(folder);
        index = Rig.numbered(rig.es, 2, 30);
        rig.unset(CopyKeys.LOAD_URLS).set(SourceKeys.INDEX, index).set(CopyKeys.FOLLOW_INTERVAL, 1);
    }

    /** With the state directory of that machine, and no source. */
    int run(String machine, String line) {
        StringWriter output = new StringWriter();
        StringWriter errors = new StringWriter();
        environment.put("DORIS_PASSWORD", rig.doris.password());
        environment.put("ES2DORIS_STATE_DIR", folder.resolve(machine).toString());
        String doris = " --doris-host %s --doris-port %s --doris-user %s --doris-db %s"
                .formatted(rig.doris.host(), rig.doris.port(), rig.doris.user(), rig.doris.database());
        Console console = new Console(
                InputStream.nullInputStream(),
                new PrintWriter(output),
                new PrintWriter(errors),
                environment,
                false,
                new AtomicBoolean());
        int code = Main.run(console, (line + doris).split(" "));
        out = output.toString();
        err = errors.toString();
        return code;
    }

    void succeeds(String machine, String line) {
        assertEquals(0, run(machine, line), () -> out + err);
    }

    void fails(String machine, String line, Code code) {
        assertEquals(2, run(machine, line), () -> out + err);
        assertTrue(err.contains(code.name()), err);
    }

    Migration on(String machine, Job job) {
        return Migration.of(job, JdbcTarget.of(job), folder.resolve(machine));
    }

    List<MigrationStatus> statuses() {
        return assertDoesNotThrow(
                () -> on("viewer", rig.job).status(Progress.NONE).tables());
    }

    MigrationStatus status() {
        return statuses().get(0);
    }

    String trust() {
        return err.replaceFirst("(?s).*(--trust \\w+).*", "$1");
    }
}
