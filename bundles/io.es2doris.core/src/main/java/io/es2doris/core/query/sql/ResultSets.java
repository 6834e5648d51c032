package io.es2doris.core.query.sql;

import io.es2doris.core.text.Lists;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The rows that each statement gave. */
final class ResultSets {
    private final Map<Select, List<ResultRow>> rows = new IdentityHashMap<>();
    private final Map<Select, Map<List<Optional<String>>, List<ResultRow>>> byParent = new IdentityHashMap<>();

    ResultSets(List<Select> statements, List<List<Map<String, String>>> results) {
        for (int i = 0; i < statements.size(); i++) {
            rows.put(statements.get(i), Lists.map(results.get(i), ResultRow::new));
        }
    }

    /** Those that belong to one bucket, in order. */
    List<ResultRow> of(Select statement, List<String> parentKeys, ResultRow parent) {
        return byParent.computeIfAbsent(statement, any -> rows.getOrDefault(statement, List.of()).stream()
                        .collect(Collectors.groupingBy(row -> row.key(parentKeys))))
                .getOrDefault(parent.key(parentKeys), List.of());
    }

    ResultRow only(Select statement, List<String> parentKeys, ResultRow parent) {
        return of(statement, parentKeys, parent).stream().findFirst().orElse(parent);
    }
}
