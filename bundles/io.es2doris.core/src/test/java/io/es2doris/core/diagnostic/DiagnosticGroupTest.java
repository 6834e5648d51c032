package io.es2doris.core.diagnostic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.plan.PlanCode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosticGroupTest {
    @Test
    void repeatsBecomeOneLineAndTheWorstComesFirst() {
        List<Diagnostic> all = new ArrayList<>(List.of(PlanCode.FIELD_SKIPPED.at("s")));
        IntStream.range(0, 30).forEach(i -> all.add(PlanCode.NESTED_AS_VARIANT.at("f" + i)));
        List<DiagnosticGroup> groups = DiagnosticGroup.of(all);
        assertEquals(
                List.of(30, 1),
                groups.stream().map(group -> group.members().size()).toList());
        assertTrue(
                groups.get(0)
                        .line()
                        .matches("warning NESTED_AS_VARIANT f0: .* Likewise: f1, f2, f3, f4 and 25 more\\."),
                groups.get(0).line());
    }

    @ParameterizedTest
    @CsvSource({"3, 3", "4, 1"})
    void aFewWordingsOfOneCodeAreEachShown(int wordings, int groups) {
        assertEquals(
                groups,
                DiagnosticGroup.of(IntStream.range(0, wordings)
                                .mapToObj(i -> PlanCode.UNKNOWN_TYPE.at("f" + i, "type" + i))
                                .toList())
                        .size());
    }

    @Test
    void aNameCannotForgeALineOrAPlaceholder() {
        String line = DiagnosticGroup.of(
                        List.of(PlanCode.COLUMN_RENAMED.at("a\nerror X\u001b[2J", "{1:column} $1 \\", "b")))
                .get(0)
                .line();
        assertTrue(
                line.startsWith("warning COLUMN_RENAMED a error X [2J: Doris does not take {1:column} $1 \\ as"), line);
    }

    @Test
    void aNoteThatAsksForNothingEndsWithItsCause() {
        assertEquals(
                "t: The table was created.", DorisCode.TABLE_CREATED.at("t").message());
    }
}
