package io.es2doris.benchmarks;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.es2doris.testkit.doris.Murmur;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers a comparison's queries from the kept lines, for a table of the plain types that logs have. It works each row's
 * checksum out once, where Doris would do so for every query.
 */
final class ComparisonQueries {
    private static final Pattern QUERY =
            Pattern.compile("SELECT /\\*.*?\\*/ (.*) FROM `[^`]+`\\.`([^`]+)`(?: WHERE (.*?))?( GROUP BY 1)?");
    private static final Pattern BUCKETS = Pattern.compile("% (\\d+)\\)");
    private static final JsonFactory JSON = new JsonFactory();
    private static final String NULL = "es2doris:null";

    /** @param rows as text, with null for NULL */
    record Answer(int columns, Stream<List<@Nullable String>> rows) {}

    private final KeptRows kept;
    private final Function<String, Map<String, String>> typesOfTable;

    /** @param typesOfTable gives its columns in order */
    ComparisonQueries(KeptRows kept, Function<String, Map<String, String>> typesOfTable) {
        this.kept = kept;
        this.typesOfTable = typesOfTable;
    }

    /** None for a query that is not a comparison's. */
    Optional<Answer> answer(String sql) {
        Matcher query = QUERY.matcher(sql);
        if (!query.matches() || kept.chunks(query.group(2)).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(answer(query.group(1), query.group(2), Objects.requireNonNullElse(query.group(3), "")));
    }

    private Answer answer(String items, String table, String where) {
        String count = String.valueOf(kept.count(table));
        if (items.startsWith("COUNT(*)") || items.startsWith("SUM(IF(")) {
            // Every log has every field.
            int columns = items.split("SUM\\(IF", -1).length - (items.startsWith("SUM") ? 1 : 0);
            return new Answer(columns, Stream.of(Collections.<@Nullable String>nCopies(columns, count)));
        }
        Map<String, String> types = typesOfTable.apply(table);
        List<KeptRows.Chunk> chunks = kept.chunks(table);
        chunks.parallelStream().filter(chunk -> chunk.checksums.length == 0).forEach(chunk -> hash(chunk, types));
        IntPredicate wanted = filter(where);
        if (items.startsWith("abs(")) {
            return sums(chunks, buckets(items), wanted);
        }
        return new Answer(types.size() + 1, chunks.stream().flatMap(chunk -> lines(chunk, wanted)
                .mapToObj(line -> {
                    List<@Nullable String> row = texts(chunk, line, types);
                    row.add(String.valueOf(chunk.checksums[line]));
                    return row;
                })));
    }

    private static int buckets(String sql) {
        return Integer.parseInt(
                BUCKETS.matcher(sql).results().findFirst().orElseThrow().group(1));
    }

    private static IntPredicate filter(String where) {
        if (where.isEmpty()) {
            return any -> true;
        }
        List<String> listed = List.of(
                where.replaceFirst(".* IN \\((.*)\\)", "$1").replace("'", "").split(", ", -1));
        if (where.startsWith("`_id`")) {
            return listed.stream().map(id -> hash(id, Murmur.DORIS_SEED)).collect(Collectors.toSet())::contains;
        }
        int buckets = buckets(where);
        BitSet chosen = new BitSet();
        listed.forEach(bucket -> chosen.set(Integer.parseInt(bucket)));
        return idHash -> chosen.get(Math.abs(idHash % buckets));
    }

    private static IntStream lines(KeptRows.Chunk chunk, IntPredicate wanted) {
        return IntStream.range(0, chunk.lines())
                .filter(line -> !chunk.removed.get(line) && wanted.test(chunk.idHashes[line]));
    }

    private static Answer sums(List<KeptRows.Chunk> chunks, int buckets, IntPredicate wanted) {
        int[] rows = new int[buckets];
        long[] sums = new long[buckets];
        chunks.forEach(chunk -> lines(chunk, wanted).forEach(line -> {
            int bucket = Math.abs(chunk.idHashes[line] % buckets);
            rows[bucket]++;
            sums[bucket] += chunk.checksums[line];
        }));
        return new Answer(
                3,
                IntStream.range(0, buckets)
                        .filter(bucket -> rows[bucket] > 0)
                        .mapToObj(bucket -> List.<@Nullable String>of(
                                String.valueOf(bucket), String.valueOf(rows[bucket]), String.valueOf(sums[bucket]))));
    }

    private static void hash(KeptRows.Chunk chunk, Map<String, String> types) {
        List<String> names = List.copyOf(types.keySet());
        chunk.idHashes = new int[chunk.lines()];
        chunk.checksums = new int[chunk.lines()];
        for (int line = 0; line < chunk.lines(); line++) {
            List<@Nullable String> row = texts(chunk, line, types);
            int checksum = Murmur.DORIS_SEED;
            for (int i = 0; i < names.size(); i++) {
                if (!names.get(i).equals("_seq_no") && !names.get(i).equals("_batch")) {
                    checksum = hash(Objects.requireNonNullElse(row.get(i), NULL), checksum);
                }
            }
            chunk.checksums[line] = checksum;
            chunk.idHashes[line] = hash(String.valueOf(row.get(names.indexOf("_id"))), Murmur.DORIS_SEED);
        }
    }

    private static int hash(String text, int seed) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return Murmur.hash(bytes, 0, bytes.length, seed);
    }

    private static List<@Nullable String> texts(KeptRows.Chunk chunk, int line, Map<String, String> types) {
        Map<String, String> values = new HashMap<>();
        try (JsonParser parser =
                JSON.createParser(chunk.block, chunk.bounds[line], chunk.bounds[line + 1] - chunk.bounds[line])) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                values.put(name, parser.getText());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<@Nullable String> row = new ArrayList<>();
        types.forEach((name, type) ->
                row.add(values.containsKey(name) ? printed(values.getOrDefault(name, ""), type) : null));
        return row;
    }

    private static String printed(String value, String type) {
        return switch (type) {
            case "boolean" -> value.equals("true") ? "1" : "0";
            case "double" -> value.endsWith(".0") ? value.substring(0, value.length() - 2) : value;
            case "datetime(3)" -> value + "2024-01-31 08:00:00.000".substring(value.length());
            case "ipv6" -> value.contains(":") ? value : "::ffff:" + value;
            default -> value;
        };
    }
}
