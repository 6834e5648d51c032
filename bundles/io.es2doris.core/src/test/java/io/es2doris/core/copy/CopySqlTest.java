package io.es2doris.core.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.Target;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.SavedCopy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With state of the first format, as the build of commit 9885488 wrote it after running three statements. */
class CopySqlTest {
    private static final String COUNT = "SELECT COUNT(*) FROM @table";

    /** Being asked for a connection shows that a statement is due. */
    private static final Target UNREACHED = new Target() {
        @Override
        public Connection connect(Progress progress) throws MigrationException {
            throw GeneralCode.CANCELLED.failure("");
        }

        @Override
        public String id() {
            return "";
        }

        @Override
        public String name() {
            return "";
        }

        @Override
        public Login login() {
            return new Login("", 0, "", "");
        }
    };

    @TempDir
    Path folder;

    private SavedCopy saved;
    private final List<Code> said = new ArrayList<>();

    @BeforeEach
    void restore() throws IOException, MigrationException {
        restore("sql-job-1.json", SavedCopy.folder(folder).resolve("job.json"));
        saved = SavedCopy.in(folder).get(0);
        restore("sql-journal-1.txt", saved.journals().get("t").resolve("journal"));
    }

    private static void restore(String resource, Path file) throws IOException {
        Files.createDirectories(file.getParent());
        try (InputStream in = CopySqlTest.class.getResourceAsStream(resource)) {
            Files.copy(in, file);
        }
    }

    private CopySql admit(Job job) throws MigrationException {
        CopySql sql = new CopySql(new CopyState(job, folder, saved.targetId(), ""), UNREACHED);
        sql.admit(List.of("t"), found -> said.add(found.code()));
        return sql;
    }

    private boolean runsAny(String... after) throws MigrationException {
        CopySql sql = admit(saved.job().with(CopyKeys.SQL_AFTER, List.of(after)));
        try (Journal journal = Journal.open(saved.journals().get("t"), false)) {
            sql.run(CopyKeys.SQL_AFTER, new TableRef("d", "t"), true, journal, Progress.NONE);
            return false;
        } catch (MigrationException e) {
            assertTrue(e.is(GeneralCode.CANCELLED), e::getMessage);
            return true;
        }
    }

    @Test
    void onlyWhatHasNotRunIsDue() throws MigrationException {
        assertTrue(runsAny("SELECT 3", COUNT));
        assertFalse(runsAny("SELECT 2", COUNT));
        assertFalse(runsAny(COUNT, " SELECT 2;"));
        assertTrue(runsAny("SELECT 2", COUNT, COUNT));
        assertEquals(List.of(), said);
    }

    @Test
    void withoutTheSavedJobNothingRunsTwiceAndThatIsSaidOnce() throws MigrationException, IOException {
        Files.delete(saved.file());
        assertFalse(runsAny("SELECT 2"));
        assertTrue(runsAny("SELECT 3"));
        assertEquals(List.of(CopyCode.SQL_TAKEN_AS_RUN, CopyCode.SQL_TAKEN_AS_RUN), said);
    }

    @Test
    void aChangedStatementCannotRunBeforeRowsThatAreThere() {
        assertTrue(assertThrows(
                        MigrationException.class,
                        () -> admit(saved.job().with(CopyKeys.SQL_BEFORE, "TRUNCATE TABLE @table")))
                .is(CopyCode.SQL_BEFORE_TOO_LATE));
    }
}
