package io.es2doris.core.export.handover;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.export.format.Expressions;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The fields of an event, as a load reads them by {@code jsonpaths}. Each is text, under a name that no column has. */
final class EventFields {
    private static final String WHOLE = "$.";

    private final Map<String, String> names = new LinkedHashMap<>();
    private final String prefix;

    EventFields(TablePlan table) {
        String free = "f";
        for (Column column : table.columns().stream()
                .sorted(Comparator.comparing(Column::name))
                .toList()) {
            free = column.name().matches("(?i)" + free + "\\d+") ? free + "_" : free;
        }
        prefix = free;
    }

    /** As Elasticsearch does, it takes {@code "a.b"} for {@code {"a":{"b":…}}}. */
    String text(String path) {
        List<String> steps = List.of(path.split("\\.", -1));
        return steps.size() == 1 ? at(steps) : Expressions.firstOf(List.of(at(steps), at(List.of(path))));
    }

    /** Doris has no way to write some keys in a path. */
    static boolean isReadable(String path) {
        return path.matches("[^\\[\\]\"'\\\\*$]+");
    }

    /** The whole event. Before Doris 4, asking for it can end a back end. */
    String whole() {
        return named(WHOLE);
    }

    /** The event as JSON, without the fields that have been read and without these. */
    String rest(Collection<String> unwanted) {
        Set<String> known = new LinkedHashSet<>(names.keySet());
        known.remove(WHOLE);
        for (String path : Lists.filter(unwanted, EventFields::isReadable)) {
            known.add(jsonPath(List.of(path.split("\\.", -1))));
            known.add(jsonPath(List.of(path)));
        }
        // Unlike a load, SQL wants quotes around every key that is not a plain word.
        return "CAST(json_remove(" + whole() + ", " + Lists.join(known, path -> Sql.literal(quoted(path)), ", ")
                + ") AS STRING)";
    }

    private static String quoted(String jsonPath) {
        return jsonPath.replaceAll("\\.(?:\"([^\"]*)\"|([^.]*))", ".\"$1$2\"");
    }

    private String at(List<String> steps) {
        return named(jsonPath(steps));
    }

    private static String jsonPath(List<String> steps) {
        return "$." + Lists.join(steps, step -> step.contains(".") ? '"' + step + '"' : step, ".");
    }

    private String named(String jsonPath) {
        return names.computeIfAbsent(jsonPath, absent -> prefix + (names.size() + 1));
    }

    List<String> names() {
        return List.copyOf(names.values());
    }

    /** In ASCII, which every client can send in a header. */
    String jsonPaths() {
        return Json.ascii(names.keySet());
    }
}
