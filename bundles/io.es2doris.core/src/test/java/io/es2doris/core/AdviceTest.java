package io.es2doris.core;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.wizard.Notice;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The wizard's advice names controls, whatever a diagnostic says on the command line. */
class AdviceTest {
    private static final Pattern FLAG_OR_COMMAND =
            Pattern.compile("(?<![\\w-])--[a-z]|-c \"|es2doris (copy|cutover|verify|reconcile)\\b");

    private static Diagnostic any(Code code) {
        return code.at("", Collections.nCopies(10, "x").toArray());
    }

    @Test
    void noFixNamesAFlagOrACommand() {
        List<String> faults = ArchitectureTest.CORE.stream()
                .filter(type -> type.isEnum() && type.isAssignableTo(Code.class))
                .flatMap(type -> Stream.of(type.reflect().getEnumConstants()))
                .map(code -> any((Code) code))
                .filter(found -> !found.fix().isEmpty())
                .map(found -> Notice.of(new Diagnostic(found.code(), "", "", found.fix()))
                        .text())
                .filter(text -> text.isEmpty() || FLAG_OR_COMMAND.matcher(text).find())
                .toList();

        assertEquals(List.of(), faults);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            Give it with --load-url (copy.load_urls).        | Give it with “Load addresses”.
            Set partition_field or table.buckets.            | Set “Partition by” or “Buckets”.
            Rebuild it with es2doris cutover.                | Rebuild it with “Edit and Rebuild”.
            Raise max_auto_partition_num, as docs/a.md says. | Raise max_auto_partition_num, as docs/a.md says.
            Empty the table; or use another --state-dir.     | Empty the table. The manual's list of diagnostics has more.
            """)
    void aSettingIsNamedByItsLabel(String fix, String worded) {
        assertEquals(
                "Why. " + worded,
                Notice.of(new Diagnostic(GeneralCode.CANCELLED, "", "Why.", fix))
                        .text());
    }

    @Test
    void aFieldThatIsSpeltLikeASettingKeepsItsName() {
        Diagnostic found =
                new Diagnostic(PlanCode.COLUMN_RENAMED, "source.user", "It becomes source_user.", "Use that.");

        assertEquals(found.message(), Notice.of(found).text());
    }

    @Test
    void anErrorInASettingIsNamedByItsLabel() {
        Diagnostic found = new Diagnostic(ClusterCode.CLUSTER_TIMEOUT, "source.password", "No source.user.", "Mend.");

        assertEquals("“Password”: No “User”. Mend.", Notice.of(found).text());
    }
}
