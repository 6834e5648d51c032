package io.es2doris.core.searches;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.Plans;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.query.input.RequestFile;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutingTest {
    private static final List<Routing.Holding> TABLES = List.of(
            new Routing.Holding("logs", "logs", List.of("logs-01", "logs-02", "logs-03")),
            new Routing.Holding("order_history", "orders", List.of("orders")),
            new Routing.Holding("order_lines", "order-lines", List.of(".ds-order-lines-000001")));

    private static List<Routing.Routed> route(String text, String picked, List<Diagnostic> found)
            throws MigrationException {
        return new Routing(TABLES, Optional.ofNullable(picked))
                .route(RequestFile.parse("f", text, Optional.empty()), found::add);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            orders           |               | order_history []
            order_history    |               | order_history []
            order-lines      |               | order_lines []
            logs-*           |               | logs []
            logs-02          |               | logs [logs-02]
            logs-*,-logs-01  |               | logs [logs-02, logs-03]
            logs-01,users    |               | logs [logs-01] INDICES_BEYOND_TABLE
            users            |               | [] NO_TABLE_FOR_INDEX
            order*           |               | [] SEVERAL_TABLES_SEARCHED
            ''               |               | [] SEVERAL_TABLES_SEARCHED
            ''               | logs          | logs []
            order*           | order_history | order_history [] INDICES_BEYOND_TABLE
            _all             | logs          | logs [] INDICES_BEYOND_TABLE
            an-alias         | logs          | logs [] INDEX_TAKEN_FOR_TABLE
            orders           | logs          | NO_SEARCH_FOUND SEARCHES_OF_OTHER_TABLES
            """)
    void aRequestFindsItsTableByItsIndex(String index, String picked, String expected) throws MigrationException {
        List<Diagnostic> found = new ArrayList<>();
        String routes = Lists.join(
                route("GET " + index + "/_search", picked, found),
                routed -> routed.table() + " " + routed.only() + " " + Plans.codes(routed.diagnostics()),
                "");
        assertEquals(expected, (routes + Plans.codes(found)).strip());
    }

    @Test
    void theDaysOfASlowLogAreOneShapeOfTheWholeTable() throws MigrationException {
        String line =
                "[%s][0] took[1ms], took_millis[1], stats[], search_type[QUERY_THEN_FETCH], source[{\"size\":%s}]\n";
        List<Diagnostic> found = new ArrayList<>();
        List<Routing.Routed> routes = route(
                line.formatted("logs-01", 1) + line.formatted("logs-02", 2) + line.formatted("users", 1),
                "logs",
                found);
        assertEquals(
                List.of("logs [] 2"),
                Lists.map(
                        routes,
                        routed -> routed.table() + " " + routed.only() + " "
                                + routed.group().count()));
        assertEquals("SEARCHES_OF_OTHER_TABLES", Plans.codes(found));
        assertEquals(
                1,
                route(line.formatted("old-01", 1) + line.formatted("old-02", 2), "logs", found)
                        .size());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            {'query':{'term':{'a':1}}}   | {'query':{'bool':{'must':{'term':{'a':1}},'filter':{'terms':{'_index':['logs-02']}}}}} | ``
            {'aggs':{'g':{'global':{}}}} | {'aggs':{'g':{'global':{}}}} | INDICES_WITHIN_TABLE
            """)
    void aSearchOfOneIndexIsHeldToItsRows(String body, String expected, String codes) throws MigrationException {
        List<Diagnostic> found = new ArrayList<>();
        Routing.Routed routed =
                route("GET logs-02/_search\n" + Plans.json(body), null, found).get(0);
        JsonNode narrowed = routed.body(routed.group().first(), Plans.table("'a': {'type': 'long'}", "{}"), found::add);
        assertEquals(Json.read("expected", Plans.json(expected)), narrowed);
        assertEquals(codes, Plans.codes(found));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {"{} | TYPES_WITHIN_TABLE", "{'query': {'term': {'_type': 'a'}}} | ``"})
    void aTableOfSeveralTypesIsSearchedWholeUnlessTheBodyNamesOne(String body, String codes) throws MigrationException {
        Source typed = Plans.sources(
                        "{'mappings': {'a': {'properties': {'n': {'type': 'long'}}}, 'b': {'properties': {}}}}")
                .get(0);
        List<Diagnostic> found = new ArrayList<>();
        Routing.Routed routed =
                route("GET orders/a/_search\n" + Plans.json(body), null, found).get(0);
        routed.body(routed.group().first(), Plans.table(typed, Profile.NONE, "copy: {enabled: true}"), found::add);
        assertEquals(codes, Plans.codes(found));
    }
}
