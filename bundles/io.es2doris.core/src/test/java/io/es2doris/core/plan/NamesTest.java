package io.es2doris.core.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            COLUMN   | @version        | @version        | @version
            COLUMN   | user-agent      | user-agent      | user-agent
            COLUMN   | size (kb)       | size__kb_       | size__kb_
            COLUMN   | a`b             | a_b             | a_b
            COLUMN   | $ref            | _$ref           | _$ref
            COLUMN   | mv_x            | _mv_x           | _mv_x
            COLUMN   | __DORIS_X       | ___DORIS_X      | ___DORIS_X
            COLUMN   | café            | cafe            | café
            COLUMN   | 城市            | u57ceu5e02      | 城市
            COLUMN   | ~~              | _               | _
            TABLE    | logs-2024.01.31 | logs-2024_01_31 | logs-2024_01_31
            TABLE    | 2024            | t_2024          | t_2024
            TABLE    | .kibana         | t_kibana        | t_kibana
            TABLE    | ../../x         | t______x        | t______x
            DATABASE | my db           | my_db           | my_db
            """)
    void illegalNamesAreChanged(Names kind, String name, String ascii, String unicode) {
        assertEquals(ascii, kind.legal(name, false));
        assertEquals(unicode, kind.legal(name, true));
    }

    @Test
    void aDotIsKeptUnlessDorisRefusesItInThatType() {
        Source source = Plans.sources(
                        "{'subobjects': false, 'properties': {'a.n': {'type': 'long'}, 'a.d': {'type': 'date'}, 'a.v': {'type': 'nested'}}}")
                .get(0);
        assertEquals("a.n BIGINT; a_d DATETIME(3); a_v VARIANT", Plans.columns(Plans.table(source, Profile.NONE, "")));
    }

    @Test
    void longNamesThatDifferOnlyAtTheEndStayApart() {
        assertEquals(64, Names.TABLE.legal("a".repeat(70) + "1", false).length());
        assertNotEquals(Names.TABLE.legal("a".repeat(70) + "1", false), Names.TABLE.legal("a".repeat(70) + "2", false));
    }

    @Test
    void aFieldKeepsItsOwnNameInAClashWhateverTheOrder() {
        List<String> fields = List.of(
                "'a': {'properties': {'b': {'type': 'text'}}}",
                "'a_b': {'type': 'text'}",
                "'A_B': {'type': 'text'}",
                "'a_b_2': {'type': 'text'}",
                "'_rescued': {'type': 'text'}",
                "'r': {'type': 'long_range'}",
                "'r_gte': {'type': 'text'}");
        for (int seed = 0; seed < 5; seed++) {
            List<String> shuffled = new ArrayList<>(fields);
            Collections.shuffle(shuffled, new Random(seed));
            TablePlan table = Plans.table(String.join(",", shuffled), "table: {flatten_fields: [a]}");
            assertEquals(
                    List.of(
                            "A_B=A_B",
                            "_rescued=_rescued_2",
                            "a.b=a_b_4",
                            "a_b=a_b_3",
                            "a_b_2=a_b_2",
                            "r=r_gte_2",
                            "r=r_lte",
                            "r_gte=r_gte"),
                    table.columns().stream()
                            .map(column -> column.path() + "=" + column.name())
                            .sorted()
                            .toList());
        }
    }

    @Test
    void unicodeNamesAreKeptAndTheScriptSwitchesThemOn() {
        assertEquals(
                "COLUMN_NEEDS_UNICODE",
                Plans.codes(Plans.table("'城市': {'type': 'long'}", "table: {unicode_names: false}")
                        .diagnostics()));
        String script = CreateTable.script(Plans.table("'城市': {'type': 'long'}", ""), "");
        assertTrue(script.startsWith(CreateTable.UNICODE_SWITCH + ";\n") && script.contains("`城市`"), script);
    }

    @ParameterizedTest
    @CsvSource({
        "logs-app, false, logs_app",
        "order, false, t_order",
        "orders, false, orders",
        "logs-app, true, logs-app"
    })
    void onlyAChosenTableNameMayNeedBackticks(String wished, boolean chosen, String granted) {
        assertEquals(
                granted,
                TableNames.grant(List.of(new TableNames.Wish("s", wished, chosen, true)))
                        .get(0)
                        .name());
    }

    @Test
    void aClashingTableGetsASuffixThatOthersDoNotChange() {
        Function<List<String>, List<String>> grant =
                sources -> TableNames.grant(sources.stream()
                                .map(source -> new TableNames.Wish(source, source, false, false))
                                .toList())
                        .stream()
                        .map(TableNames.Granted::name)
                        .toList();
        List<String> two = grant.apply(List.of("a.b", "a_b"));
        assertEquals("a_b", two.get(1));
        assertTrue(two.get(0).matches("a_b_\\p{XDigit}{8}"), two.get(0));
        assertEquals(two, grant.apply(List.of("a.b", "a_b", "a+b")).subList(0, 2));
    }
}
