package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.Rule;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.LoadFault;
import io.es2doris.testkit.doris.LoadRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A row that Doris fails on, for a reason that we do not know, is found and rejected; a broken Doris rejects none. */
@Timeout(300)
class OddRowsTest {
    private static final int COUNT = 40;
    private static final String REASON = "[INTERNAL_ERROR]a fault that nobody has seen before";

    private static String index;

    @AutoClose
    private Rig<DorisDouble> rig;

    @BeforeAll
    static void fill() {
        index = Rig.numbered(SearchServers.openSearch(), 1, COUNT);
    }

    @BeforeEach
    void open(@TempDir Path folder) {
        rig = Rig.faulty(folder)
                .from(index, Model.DUPLICATE)
                .unset(CopyKeys.BATCH_ROWS)
                .set(CopyKeys.RETRY_FOR, 1);
    }

    @ParameterizedTest
    @CsvSource({
        "stream_load, DUPLICATE, 27",
        "insert, UNIQUE, 1 2 3 4 5 6 7 8 9 10 11 12",
        "stream_load, UNIQUE, 1 40",
        "insert, DUPLICATE, 39 40"
    })
    void theOddRowsAreRejectedWithDorisWords(String route, Model model, String ids) throws IOException {
        List<String> odd = List.of(ids.split(" "));
        rig.doris.failOnRows(row -> odd.contains(row.get("_id")), REASON);
        CopiedTable table =
                rig.set(CopyKeys.ROUTE, route).set(TableKeys.MODEL, model).copy();
        assertEquals(
                Rig.upTo(COUNT).stream()
                        .filter(n -> !odd.contains(n.toString()))
                        .toList(),
                rig.numbers());
        List<String> rejects = Files.readAllLines(table.rejectsFile().orElseThrow());
        assertEquals(odd.size(), rejects.size());
        assertTrue(rejects.stream().allMatch(line -> line.contains(REASON)), rejects.toString());
    }

    @Test
    void anOddDocumentThatIsAllOfARoundIsRejected() {
        String own = Rig.numbered(rig.es, 1, 3);
        rig.set(SourceKeys.INDEX, own).copiesExactly(3);
        rig.doris.failOnRows(row -> row.get("_id").equals("4"), REASON);
        Rig.write(rig.es, own, 4, 4);
        assertEquals(1, rig.copy().rejected());
    }

    @ParameterizedTest
    @ValueSource(strings = {"stream_load", "insert"})
    void whereEveryRowFailsNoneIsRejected(String route) throws IOException {
        rig.doris.failOnRows(row -> true, REASON);
        assertTrue(rig.set(CopyKeys.ROUTE, route)
                .fails(LoadCode.LOAD_KEEPS_FAILING)
                .contains(REASON));
        rig.doris.clearFaults();
        assertEquals(Optional.empty(), rig.copiesExactly(COUNT).rejectsFile());
    }

    @Test
    void aFaultThatPassesRejectsNothing() {
        Rule rule = rig.doris.onLoad(LoadFault.fail(REASON)).times(14);
        rig.set(CopyKeys.RETRY_FOR, 200).copiesExactly(COUNT);
        assertEquals(14, rule.fired());
    }

    @Test
    void ifAnEmptyLoadFailsTooNothingIsSplit() {
        rig.doris.onLoad(load -> true, LoadFault.fail(REASON)).after(1).always();
        rig.fails(LoadCode.LOAD_KEEPS_FAILING);
        assertEquals(
                1,
                rig.doris.loads().stream()
                        .map(LoadRequest::label)
                        .filter(label -> label.startsWith("es2doris_"))
                        .distinct()
                        .count());
    }

    @Test
    void aCopyThatIsStoppedWhileItLooksForTheRowRejectsNone() {
        rig.doris.failOnRows(row -> true, REASON);
        rig.cancelWhen(() -> rig.doris.labels().keySet().stream()
                        .filter(label -> label.matches("es2doris_.*_1"))
                        .count()
                > 3);
        rig.doris.clearFaults();
        rig.copiesExactly(COUNT);
    }
}
