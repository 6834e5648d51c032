package io.es2doris.core.export.handover;

import io.es2doris.core.export.format.Expressions;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The fields of an event, as a load reads them by {@code jsonpaths}. Each is text, under a name that no column has. */
final class EventFields {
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

    private String at(List<String> steps) {
        String path = "$." + Lists.join(steps, step -> step.contains(".") ? '"' + step + '"' : step, ".");
        return names.computeIfAbsent(path, absent -> prefix + (names.size() + 1));
    }

    List<String> names() {
        return List.copyOf(names.values());
    }

    /** In ASCII, which every client can send in a header. */
    String jsonPaths() {
        return Json.ascii(names.keySet());
    }
}
