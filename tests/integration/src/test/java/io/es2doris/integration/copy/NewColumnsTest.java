package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import io.es2doris.core.api.Narrator;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.Rule;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.SqlFault;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(300)
class NewColumnsTest {
    @AutoClose
    private Rig<DorisDouble> rig;

    private String index;

    @BeforeEach
    void open(@TempDir Path folder) {
        rig = Rig.faulty(folder);
        index = Rig.numbered(rig.es, 1, 3);
    }

    private void write(int n, String fields) {
        rig.es.put("/" + index + "/_doc/" + n + "?refresh=true", "{\"n\": " + n + ", " + fields + "}");
    }

    private String value(String column, int n) {
        return rig.doris.value("SELECT " + column + " FROM " + Rig.TABLE + " WHERE n = " + n);
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void aNewFieldGetsAColumnOnlyOnRequest(Model model) {
        rig.from(index, model).copy();
        write(4, "\"early\": 4");
        rig.copy();
        assertEquals(List.of(), rig.doris.statements("^ALTER"));
        write(5, "\"early\": 5, \"codes\": [1, 2], \"N\": true, \"user\": {\"name\": \"al\"}");

        CopiedTable copy = rig.set(CutoverKeys.ADD_COLUMNS, true).copiesExactly(5);

        assertEquals(
                List.of("early"),
                copy.diagnostics().stream()
                        .filter(found -> found.code() == CopyCode.NEW_COLUMN_STARTS_LATE)
                        .map(Diagnostic::field)
                        .toList());
        assertEquals(
                List.of("{\"early\":4}", "5", "[1, 2]"),
                List.of(value("_rescued", 4), value("early", 5), value("codes", 5)));
        assertNull(value("_rescued", 5));

        // The columns stay without the request, and a field inside a VARIANT needs none.
        int alters = rig.doris.statements("^ALTER").size();
        write(6, "\"early\": 6, \"user\": {\"age\": 1}");
        rig.copy();
        write(7, "\"early\": 7");
        rig.unset(CutoverKeys.ADD_COLUMNS).copiesExactly(7);
        assertEquals("7", value("early", 7));
        assertEquals(alters, rig.doris.statements("^ALTER").size());
    }

    @Test
    void aColumnWhoseReplyWasLostIsNotAddedTwice() {
        rig.from(index, Model.DUPLICATE).set(CutoverKeys.ADD_COLUMNS, true).copy();
        write(4, "\"late\": 4");
        rig.doris.onStatement("ADD COLUMN", SqlFault.dropConnection().afterEffect());

        rig.copiesExactly(4);

        assertEquals("4", value("late", 4));
        assertEquals(1, rig.doris.statements("ADD COLUMN").size());
    }

    @Test
    void batchesSpooledForTheOldColumnsAreLoadedFirst() {
        rig.from(index, Model.DUPLICATE).set(CopyKeys.ROUTE, "insert").set(CutoverKeys.ADD_COLUMNS, true);
        Rule stuck = rig.doris.onStatement("^INSERT .* WITH LABEL", SqlFault.hang());
        rig.cancelWhen(() -> stuck.fired() > 0);
        write(4, "\"late\": 4");

        rig.copiesExactly(4);

        assertEquals("4", value("late", 4));
    }

    @Test
    void followingAddsThemBetweenRounds() {
        rig.from(index, Model.UNIQUE)
                .set(CutoverKeys.ADD_COLUMNS, true)
                .set(CopyKeys.FOLLOW, true)
                .set(CopyKeys.FOLLOW_INTERVAL, 1);
        AtomicInteger rounds = new AtomicInteger();
        rig.run(new Narrator() {
            @Override
            protected void showDetail(String text) {
                if (text.contains("lag") && rounds.incrementAndGet() == 1) {
                    write(4, "\"late\": [4, 5]");
                }
            }

            @Override
            public boolean isCancelled() {
                return rounds.get() > 1;
            }
        });

        assertEquals("[4, 5]", value("late", 4));
    }
}
