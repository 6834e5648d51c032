package io.es2doris.core.elastic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.text.Json;
import java.net.URI;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestTest {
    @Test
    void namesCannotLeaveTheirStepOfThePath() throws Exception {
        URI uri = Request.search(List.of("a+b%;c", "日志 1/_doc?x"), Json.object())
                .with("preference", "_shards:0")
                .to(Accesses.to("http://es/prefix"))
                .uri();
        assertEquals("/prefix/a%2Bb%25%3Bc,%E6%97%A5%E5%BF%97%201%2F_doc%3Fx/_search", uri.getRawPath());
        assertEquals("preference=_shards:0", uri.getRawQuery());
    }

    @ParameterizedTest
    @ValueSource(strings = {"_refresh", "_flush", "_forcemerge", "logs/_refresh"})
    void endpointsThatChangeAnIndexCannotBeNamed(String endpoint) {
        assertThrows(IllegalArgumentException.class, () -> Request.get(endpoint));
        assertThrows(IllegalArgumentException.class, () -> Request.get(List.of("logs"), endpoint));
    }

    @Test
    void namesNeverStandForEveryIndexOrForAnEndpoint() {
        assertThrows(IllegalArgumentException.class, () -> Request.search(List.of("_template"), Json.object()));
        assertThrows(IllegalArgumentException.class, () -> Request.count(List.of(), Json.object()));
    }

    @Property(seed = "1", tries = 100)
    void batchesKeepEveryNameAndFitARequestLine(@ForAll List<@StringLength(max = 80) String> endings) {
        List<String> names = endings.stream().map("i"::concat).toList();
        List<List<String>> batches = Request.batches(names, 30);
        assertEquals(names, batches.stream().flatMap(List::stream).toList());
        assertTrue(batches.stream()
                .allMatch(batch -> batch.size() <= 30 && Request.path(batch).length() < 3_500));
    }
}
