package io.es2doris.core.schema;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.document.Document;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.Row;
import io.es2doris.core.row.RowConverter;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Documents as a table would store them, by the conversion that the copy uses.
 *
 * @param columns the plan's, with {@code _rescued} even if the table is not planned for a copy
 * @param diagnostics what these rows rescued, and what to change
 */
public record SampleRows(List<String> columns, List<Sample> rows, List<Diagnostic> diagnostics) {
    /** @param values one for each column, empty for NULL; all empty if the document is rejected */
    public record Sample(String id, List<Optional<String>> values, Optional<Diagnostic> reject) {}

    public static SampleRows of(TablePlan planned, List<Document> documents) {
        TablePlan plan = planned.has(Content.Meta.RESCUED)
                ? planned
                : planned.withColumns(Lists.concat(planned.columns(), List.of(Content.Meta.RESCUED.column())));
        RowConverter converter = new RowConverter(plan);
        List<Sample> rows = new ArrayList<>();
        for (Document document : documents) {
            Row row = converter.convert(document);
            List<Optional<String>> values = IntStream.range(0, plan.columns().size())
                    .mapToObj(column -> Optional.ofNullable(row.reject().isEmpty() ? row.text(column) : null))
                    .toList();
            rows.add(new Sample(document.id(), values, row.reject()));
        }
        List<String> names = plan.columns().stream().map(Column::name).toList();
        return new SampleRows(names, List.copyOf(rows), converter.rescues().diagnostics());
    }
}
