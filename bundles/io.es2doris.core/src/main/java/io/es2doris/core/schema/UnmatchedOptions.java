package io.es2doris.core.schema;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.plan.TablePlanner;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds settings that can have no effect on the job's tables: most are misspellings. */
final class UnmatchedOptions {
    private UnmatchedOptions() {}

    static List<Diagnostic> find(Job job, List<TablePlan> tables) {
        List<Diagnostic> found = new ArrayList<>(among(job, "table", tables));
        Map<String, List<TablePlan>> bySource = tables.stream()
                .collect(Collectors.groupingBy(table -> table.source().name()));
        for (String pattern : job.names(TableKeys.NAME.forIndex(Key.ANY))) {
            Glob glob = new Glob(pattern);
            List<TablePlan> matched = glob.isLiteral()
                    ? bySource.getOrDefault(pattern, List.of())
                    : Lists.filter(tables, table -> glob.matches(table.source().name()));
            found.addAll(
                    matched.isEmpty()
                            ? List.of(JobCode.OPTION_MATCHES_NOTHING.at(pattern, "indices"))
                            : among(job.onlyFor(pattern), "indices." + pattern, matched));
        }
        return found;
    }

    private static List<Diagnostic> among(Job job, String section, List<TablePlan> tables) {
        if (job.keys().stream().noneMatch(key -> key.isIn("table") || key.isIn("indices"))) {
            return List.of();
        }
        List<Field> fields = tables.stream()
                .flatMap(table -> table.fields().stream())
                .flatMap(Field::tree)
                .toList();
        Stream<Column> derived = tables.stream()
                .flatMap(TablePlan::withItsChildren)
                .flatMap(table -> table.columns().stream())
                .filter(column -> column.part().isDerived());
        Set<String> paths = Stream.concat(
                        fields.stream().flatMap(TablePlanner::settingPaths), derived.map(Column::settingPath))
                .collect(Collectors.toSet());
        Set<String> types = fields.stream().map(Field::type).collect(Collectors.toSet());
        List<Diagnostic> found = new ArrayList<>();
        for (Key<List<String>> list :
                List.of(TableKeys.ARRAY_FIELDS, TableKeys.FLATTEN_FIELDS, TableKeys.CHILD_TABLES)) {
            job.list(list).stream()
                    .filter(name -> !paths.contains(name) && paths.stream().noneMatch(new Glob(name)::matches))
                    .forEach(name -> found.add(JobCode.OPTION_MATCHES_NOTHING.at(
                            name, section + "." + list.path().get(1))));
        }
        job.names(TableKeys.COLUMN_NAME).stream()
                .filter(name -> !paths.contains(name))
                .forEach(name -> found.add(JobCode.OPTION_MATCHES_NOTHING.at(name, section + ".columns")));
        // A known type that these indices happen not to use is no mistake.
        job.names(TableKeys.TYPE).stream()
                .filter(type -> !types.contains(type) && FieldKind.of(type) == FieldKind.OPAQUE)
                .forEach(type -> found.add(JobCode.OPTION_MATCHES_NOTHING.at(type, section + ".types")));
        return found;
    }
}
