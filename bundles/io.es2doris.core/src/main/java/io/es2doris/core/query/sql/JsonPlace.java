package io.es2doris.core.query.sql;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisVersion;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A path inside a VARIANT, or inside other JSON.
 *
 * @param holder the column, or the name of one object
 * @param base the path of the holder itself
 */
record JsonPlace(String holder, boolean variant, String base, List<String> steps) {
    private static final int MOST_LISTS = 4;

    static JsonPlace of(String holder, boolean variant, String base, String path) {
        if (path.substring(base.length()).matches("(?s).*[\"'\\\\*].*")) {
            throw QueryCode.QUERY_FIELD_IN_OBJECT.refusal(path, base);
        }
        List<String> steps = path.equals(base)
                ? List.of()
                : List.of(path.substring(base.length() + 1).split("\\.", -1));
        return new JsonPlace(holder, variant, base, steps);
    }

    String path() {
        return String.join(".", Lists.concat(List.of(base), steps));
    }

    JsonPlace member(String key) {
        return new JsonPlace(holder, variant, base, Lists.concat(steps, List.of(key)));
    }

    /** The objects on the way, from the holder on. */
    List<JsonPlace> outer() {
        return IntStream.range(0, steps.size())
                .mapToObj(depth -> new JsonPlace(holder, variant, base, steps.subList(0, depth)))
                .toList();
    }

    /** Its one value, as text. */
    String text() {
        return variant ? cast("STRING") : "get_json_string(" + holder + ", " + jsonPath(Set.of()) + ")";
    }

    String cast(String type) {
        String value = variant ? holder + Lists.join(steps, step -> "[" + Sql.literal(step) + "]", "") : text();
        return "CAST(" + value + " AS " + type + ")";
    }

    Condition isList() {
        return Condition.of(text(), "LIKE", "'[%]'");
    }

    /** Of an object or a list. It is cut from the whole, since Doris 4 prints a part without its escapes. */
    String json() {
        return steps.isEmpty() ? whole() : "CAST(json_extract(" + whole() + ", " + jsonPath(Set.of()) + ") AS STRING)";
    }

    private String whole() {
        return "CAST(" + holder + " AS STRING)";
    }

    /** @param lists the depths at which it goes through each element of a list */
    private String jsonPath(Set<Integer> lists) {
        return Sql.literal(IntStream.range(0, steps.size())
                .mapToObj(depth -> (lists.contains(depth) ? "[*]." : ".")
                        + (steps.get(depth).matches("[A-Za-z_]\\w*") ? steps.get(depth) : '"' + steps.get(depth) + '"'))
                .collect(Collectors.joining("", "$", "")));
    }

    /**
     * An array of all its values as text, whether a row has one, a list, or one in each of a list of objects. No cast
     * does that, so the JSON is cut into a line for each value.
     *
     * @param lists those of {@link #outer} that are lists in some rows
     */
    String texts(List<JsonPlace> lists, DorisVersion version) {
        if (lists.size() > MOST_LISTS) {
            throw QueryCode.QUERY_FIELD_IN_OBJECT.refusal(path(), base);
        }
        // Before 4 a path goes through lists by itself.
        String json = "json_extract(" + whole() + ", " + jsonPath(Set.of()) + ")";
        if (version.atLeast(4, 0)) {
            List<Set<Integer>> ways = List.of(Set.of());
            for (JsonPlace list : lists) {
                ways = Lists.concat(
                        ways, Lists.map(ways, way -> Set.copyOf(Lists.concat(way, List.of(list.steps.size())))));
            }
            json = "CAST(json_array("
                    + Lists.join(ways, way -> "json_extract(" + whole() + ", " + jsonPath(way) + ")", ", ")
                    + ") AS STRING)";
        }
        String value = "(\"(?:[^\"\\\\]|\\\\.)*\"|[^\\[\\], ]+)|.";
        String lines = "split_by_string(regexp_replace(" + json + ", " + Sql.literal(value) + ", '\\\\1\\n'), '\\n')";
        String values = Lambda.call("array_filter", Lambda.ITEM + " NOT IN ('', 'null')", lines);
        return Lambda.map(item -> "json_unquote(" + item + ")", values);
    }
}
