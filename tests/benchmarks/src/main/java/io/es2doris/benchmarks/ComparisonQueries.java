package io.es2doris.benchmarks;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.es2doris.testkit.doris.Murmur;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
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
        Columns types = new Columns(typesOfTable.apply(table));
        List<KeptRows.Chunk> chunks = kept.chunks(table);
        chunks.parallelStream().filter(chunk -> chunk.checksums.length == 0).forEach(chunk -> hash(chunk, types));
        IntPredicate wanted = filter(where);
        if (items.startsWith("abs(")) {
            return sums(chunks, buckets(items), wanted);
        }
        return new Answer(types.names.size() + 1, chunks.stream().flatMap(chunk -> lines(chunk, wanted)
                .mapToObj(line -> {
                    List<@Nullable String> row = new ArrayList<>(types.texts(chunk, line));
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

    private static void hash(KeptRows.Chunk chunk, Columns columns) {
        int id = columns.names.indexOf("_id");
        int number = columns.names.indexOf("_seq_no");
        int batch = columns.names.indexOf("_batch");
        chunk.idHashes = new int[chunk.lines()];
        chunk.checksums = new int[chunk.lines()];
        try (JsonParser parser = parser(chunk, 0, chunk.lines())) {
            for (int line = 0; line < chunk.lines(); line++) {
                List<@Nullable String> row = columns.texts(parser);
                int checksum = Murmur.DORIS_SEED;
                for (int i = 0; i < row.size(); i++) {
                    if (i != number && i != batch) {
                        checksum = hash(Objects.requireNonNullElse(row.get(i), NULL), checksum);
                    }
                }
                chunk.checksums[line] = checksum;
                chunk.idHashes[line] = hash(String.valueOf(row.get(id)), Murmur.DORIS_SEED);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int hash(String text, int seed) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return Murmur.hash(bytes, 0, bytes.length, seed);
    }

    private static JsonParser parser(KeptRows.Chunk chunk, int from, int to) throws IOException {
        return JSON.createParser(chunk.block, chunk.bounds[from], chunk.bounds[to] - chunk.bounds[from]);
    }

    private static final class Columns {
        final List<String> names;
        private final List<String> types;
        private final Map<String, Integer> positions = new HashMap<>();

        Columns(Map<String, String> typesByName) {
            names = List.copyOf(typesByName.keySet());
            types = List.copyOf(typesByName.values());
            names.forEach(name -> positions.put(name, positions.size()));
        }

        List<@Nullable String> texts(KeptRows.Chunk chunk, int line) {
            try (JsonParser parser = parser(chunk, line, line + 1)) {
                return texts(parser);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** Of the next line. */
        List<@Nullable String> texts(JsonParser parser) throws IOException {
            @Nullable String[] row = new String[names.size()];
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                int position = Objects.requireNonNull(positions.get(name), name);
                parser.nextToken();
                row[position] = printed(parser.getText(), types.get(position));
            }
            return Arrays.asList(row);
        }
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
