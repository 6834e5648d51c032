package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.schema.SampleRows;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Rows, such as a table's sampled documents as they would be stored, cut down to what a grid can show.
 *
 * @param columns those in which some row has a value, up to a limit
 */
public record SampleView(List<String> columns, List<Line> rows, String remark) {
    private static final Texts TEXTS = Texts.beside(SampleView.class);
    private static final int MOST_COLUMNS = 80;
    private static final int WIDEST_COLUMN = 32;
    private static final int LONGEST_CELL = 200;

    /** @param values by column, without those that are NULL */
    public record Line(String id, Optional<Diagnostic> reject, Map<String, String> values) {
        public String cell(String column) {
            String text = values.getOrDefault(column, reject.isPresent() ? "" : "NULL");
            return text.length() > LONGEST_CELL
                    ? text.substring(0, text.offsetByCodePoints(0, LONGEST_CELL / 2)) + "…"
                    : text;
        }

        /** Every value in full, or why the document is rejected. */
        public String details() {
            Stream<String> lines = values.keySet().stream().map(column -> column + ": " + values.get(column));
            return reject.map(Diagnostic::message).orElse(lines.collect(Collectors.joining("\n")));
        }
    }

    public static SampleView of(TablePlan table, Profile profile) {
        if (profile.sample().isEmpty() || table.hasErrors()) {
            return new SampleView(List.of(), List.of(), TEXTS.get(table.hasErrors() ? "sample.errors" : "sample.none"));
        }
        SampleRows stored = SampleRows.of(table, profile.sample());
        List<Line> rows =
                stored.rows().stream().map(row -> line(stored.columns(), row)).toList();
        return of(stored.columns(), rows, TEXTS.get("sample.shown", rows.size(), MOST_COLUMNS));
    }

    static SampleView of(List<String> columns, List<Line> rows, String remark) {
        List<String> shown = columns.stream()
                .filter(column -> !column.equals(Content.Meta.ID.columnName()))
                .filter(column -> rows.stream().anyMatch(row -> row.values.containsKey(column)))
                .limit(MOST_COLUMNS)
                .toList();
        return new SampleView(shown, rows, remark);
    }

    private static Line line(List<String> columns, SampleRows.Sample sample) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int at = 0; at < columns.size(); at++) {
            String column = columns.get(at);
            sample.values().get(at).ifPresent(value -> values.put(column, value));
        }
        return new Line(sample.id(), sample.reject(), values);
    }

    /** In characters. */
    public int width(String column) {
        int longest = rows.stream().mapToInt(row -> row.cell(column).length()).reduce(0, Math::max);
        return Math.min(WIDEST_COLUMN, longest + 5);
    }
}
