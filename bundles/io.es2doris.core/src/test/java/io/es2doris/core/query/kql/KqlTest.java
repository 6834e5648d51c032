package io.es2doris.core.query.kql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.Field;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KqlTest {
    private static final List<Field> FIELDS = Plans.source(
                    """
            'tag': {'type': 'keyword'}, 'at': {'type': 'date'}, 'n': {'type': 'long'},
            'text': {'type': 'text', 'fields': {'raw': {'type': 'keyword'}}},
            'items': {'type': 'nested', 'properties': {'sku': {'type': 'keyword'},
              'parts': {'type': 'nested', 'properties': {'n': {'type': 'long'}}}}}""")
            .newest()
            .fields();

    /** Without quotes and with each bool as a word, so that a row can be read. */
    private static String brief(String kql) throws MigrationException {
        return Kql.query(kql, FIELDS)
                .toString()
                .replace("\"", "")
                .replace("{bool:{filter:[", "and[")
                .replace("{bool:{should:[", "or[")
                .replace("{bool:{must_not:[", "not[")
                .replace("],minimum_should_match:1}}", "]")
                .replace("]}}", "]")
                .replaceAll("\\{match:\\{n:(\\w+)}}", "n=$1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            ` `                          | {match_all:{}}
            *:*                          | {match_all:{}}
            n:1 or n:2 and not n:3       | or[n=1,and[n=2,not[n=3]]]
            (n:1 OR n:2) AND n : 3       | and[or[n=1,n=2],n=3]
            not (n:1 or n:2)             | not[or[n=1,n=2]]
            n:(1 or 2 and not 3)         | or[n=1,and[n=2,not[n=3]]]
            text:quick fox  and n:1      | and[{match:{text:quick fox}},n=1]
            text:"quick or *"            | {match_phrase:{text:quick or *}}
            text:sand order notes        | {match:{text:sand order notes}}
            text:a \\or b\\:c            | {match:{text:a or b:c}}
            text:"\\u00e9"               | {match_phrase:{text:é}}
            tag: OR                      | {term:{tag:{value:OR}}}
            tag:"A b"                    | {term:{tag:{value:A b}}}
            tag:*                        | {exists:{field:tag}}
            tag:a?\\**                   | {wildcard:{tag:{value:a\\\\?\\\\**}}}
            text:a-b*                    | {query_string:{query:a\\\\-b*,fields:[text]
            at:2024-01-31                | {range:{at:{gte:2024-01-31,lte:2024-01-31}}}
            n >= 5 and at<"now-1d/d"     | and[{range:{n:{gte:5}}},{range:{at:{lt:now-1d/d}}}]
            fox                          | {multi_match:{type:best_fields,query:fox,lenient:true}}
            "a fox"                      | {multi_match:{type:phrase,query:a fox,lenient:true}}
            fo*                          | {query_string:{query:fo*}}
            text*:a                      | or[{match:{text:a}},{term:{text.raw:{value:a}}}]
            *sku:a                       | {nested:{path:items,score_mode:none,query:{term:{items.sku:{value:a}}}}}
            absent*:a                    | {match:{absent*:a}}
            items:{ parts:{ n > 1 } } or n:1 | or[{nested:{path:items,score_mode:none,query:{nested:{path:items.parts,score_mode:none,query:{range:{items.parts.n:{gt:1}}}}}}},n=1]
            """)
    void givesWhatKibanaSends(String kql, String query) throws MigrationException {
        assertEquals(query, brief(kql));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            n:1 n:2        | 6
            (n:1           | 5
            n:1)           | 4
            text:"open     | 11
            n:             | 3
            n:1 and ()     | 10
            n:>1           | 3
            "a" "b"        | 5
            at:10:30       | 6
            n:1 not n:2    | 5
            """)
    void aMistakeIsPlaced(String kql, int position) {
        String message = assertThrows(MigrationException.class, () -> Kql.query(kql, FIELDS))
                .getMessage();
        assertTrue(message.contains("character " + position + ","), message);
    }

    @Test
    void depthIsLimited() throws MigrationException {
        assertEquals("n=1", brief("(".repeat(Kql.MAX_DEPTH) + "n:1" + ")".repeat(Kql.MAX_DEPTH)));
        assertTrue(assertThrows(MigrationException.class, () -> brief("(".repeat(100_000)))
                .is(KqlCode.KQL_TOO_DEEP));
    }

    @Test
    void anyTextComesThroughItsEscapes() throws MigrationException {
        Random random = new Random(18);
        List<String> pieces = List.of("a", " ", "\\", "\"", "*", ":", "(", "}", "<", "or", "and", "中", "u0041", "n");
        for (int i = 0; i < 2_000; i++) {
            String value =
                    random.ints(6, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining("", "x", "x"));
            for (String written : List.of(
                    '"' + value.replaceAll("[\\\\\"]", "\\\\$0") + '"',
                    value.replaceAll("[\\\\\"*:(}<]|or|and", "\\\\$0"))) {
                assertEquals(
                        value,
                        Kql.query("tag:" + written, FIELDS)
                                .at("/term/tag/value")
                                .asText(),
                        written);
            }
        }
    }
}
