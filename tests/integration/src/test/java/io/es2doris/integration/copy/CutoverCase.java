package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.api.Migration;
import io.es2doris.core.cutover.RebuiltTable;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.doris.DorisDouble;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of cut-overs share. */
@Timeout(300)
abstract class CutoverCase {
    static final String LIVE = Rig.TABLE;
    static final String SWAP = "REPLACE WITH TABLE";

    @AutoClose
    Rig<DorisDouble> rig;

    @BeforeEach
    void open(@TempDir Path folder) {
        rig = Rig.faulty(folder);
    }

    RebuiltTable cutOver(RebuiltTable.Status expected) throws MigrationException {
        return only(Migration.of(rig.job, JdbcTarget.of(rig.job), rig.state).cutover(Progress.NONE), expected);
    }

    RebuiltTable swapBack(RebuiltTable.Status expected) throws MigrationException {
        Job offline = rig.job.without(SourceKeys.URL).with(CutoverKeys.SWAP_BACK, LIVE);
        return only(Migration.of(offline, JdbcTarget.of(offline), rig.state).swapBack(Progress.NONE), expected);
    }

    static RebuiltTable only(RunResult<RebuiltTable> result, RebuiltTable.Status expected) {
        String all = result.summary() + result.allDiagnostics();
        assertEquals(expected, result.tables().get(0).status(), all);
        assertEquals(
                expected == RebuiltTable.Status.SWAPPED || expected == RebuiltTable.Status.SWAPPED_BACK,
                result.isComplete(),
                all);
        return result.tables().get(0);
    }

    static String said(RebuiltTable table, Code code) {
        return table.diagnostics().stream()
                .filter(found -> found.code() == code)
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + code + " among " + table.diagnostics()))
                .message();
    }

    String typeOf(String table, String column) {
        return rig.doris.select("DESC " + table).stream()
                .filter(row -> row.get("Field").equals(column))
                .findFirst()
                .orElseThrow()
                .get("Type")
                .toUpperCase(Locale.ROOT);
    }

    String staging() {
        return rig.doris.tables().stream()
                .filter(name -> name.contains("_new_"))
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** A live table of 30 rows, and a job that asks for another type of {@code n}. */
    String liveTable(Model model) {
        String index = Rig.numbered(rig.es, 1, 30);
        rig.from(index, model).copy();
        rig.set(TableKeys.COLUMN_TYPE.of("n"), "INT");
        return index;
    }
}
