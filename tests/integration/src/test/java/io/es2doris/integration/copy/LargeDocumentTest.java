package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.doris.DorisDouble;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Documents of 5 MB that are nearly all tokens, profiled, copied and verified by a process with a 256 MB heap. */
@Timeout(600)
class LargeDocumentTest {
    private static final int BYTES = 5_000_000;
    private static final String NUMBERS = "{\"type\": \"long\", \"index\": false, \"doc_values\": false}";

    @TempDir
    Path folder;

    @ParameterizedTest(name = "an array of {0} in each of {1} shards, flattened: {2}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            1       | 1 | false
            1       | 4 | false
            {"a":1} | 4 | false
            {"a":1} | 1 | true
            """)
    void isCopiedAndVerified(String element, int shards, boolean flattened) throws Exception {
        String field = element.startsWith("{") ? "{\"properties\": {\"a\": " + NUMBERS + "}}" : NUMBERS;
        try (Rig<DorisDouble> rig = Rig.faulty(folder)) {
            String index = SearchServer.uniqueName("large");
            rig.es.createIndexNamed(
                    index,
                    """
                    {"settings": {"number_of_shards": %d}, "mappings": {"properties": {"v": %s}}}"""
                            .formatted(shards, field));
            String source = "{\"v\":[" + (element + ",").repeat(BYTES / (element.length() + 1)) + element + "]}";
            for (int shard = 0; shard < shards; shard++) {
                rig.es.put("/" + index + "/_doc/" + idIn(rig.es, index, shard) + "?refresh", source);
            }
            rig.doris.setValueLimit(32 << 20);
            if (flattened) {
                rig.set(TableKeys.FLATTEN_FIELDS, "v");
            }
            Process copy = rig.set(SourceKeys.INDEX, index)
                    .set(CopyKeys.VALUE_LIMIT_MB, 32)
                    .startInSmallHeap();
            try {
                String output = new String(copy.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
                assertTrue(copy.waitFor() <= 1 && output.contains("equal ("), output);
                assertEquals(shards, rig.doris.count(Rig.TABLE), output);
            } finally {
                copy.destroyForcibly();
                rig.es.delete("/" + index);
            }
        }
    }

    private static int idIn(SearchServer es, String index, int shard) {
        return IntStream.iterate(0, id -> id + 1)
                .filter(id -> es.get("/" + index + "/_search_shards?routing=" + id)
                                .at("/shards/0/0/shard")
                                .asInt()
                        == shard)
                .findFirst()
                .orElseThrow();
    }
}
