package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.schema.SampleRows;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A table's sampled documents as they would be stored, cut down to what a grid can show.
 *
 * @param columns those in which some row has a value, up to a limit
 */
public record SampleView(List<String> columns, List<Line> rows, String remark) {
    private static final Texts TEXTS = Texts.beside(SampleView.class);
    private static final int MOST_COLUMNS = 80;
    private static final int WIDEST_COLUMN = 32;
    private static final int LONGEST_CELL = 200;

    /** @param details every value in full, or why the document is rejected */
    public record Line(String id, boolean rejected, List<String> cells, String details) {}

    public static SampleView of(TablePlan table, Profile profile) {
        if (profile.sample().isEmpty() || table.hasErrors()) {
            return new SampleView(List.of(), List.of(), TEXTS.get(table.hasErrors() ? "sample.errors" : "sample.none"));
        }
        SampleRows stored = SampleRows.of(table, profile.sample());
        List<Integer> shown = IntStream.range(0, stored.columns().size())
                .filter(column -> stored.rows().stream()
                        .anyMatch(row -> row.values().get(column).isPresent()))
                .filter(column -> !stored.columns().get(column).equals(Content.Meta.ID.columnName()))
                .limit(MOST_COLUMNS)
                .boxed()
                .toList();
        return new SampleView(
                shown.stream().map(stored.columns()::get).toList(),
                stored.rows().stream().map(row -> row(stored, row, shown)).toList(),
                TEXTS.get("sample.shown", stored.rows().size(), MOST_COLUMNS));
    }

    private static Line row(SampleRows stored, SampleRows.Sample sample, List<Integer> shown) {
        List<String> cells = shown.stream()
                .map(column ->
                        sample.values().get(column).orElse(sample.reject().isPresent() ? "" : "NULL"))
                .map(text -> text.length() > LONGEST_CELL
                        ? text.substring(0, text.offsetByCodePoints(0, LONGEST_CELL / 2)) + "…"
                        : text)
                .toList();
        String values = IntStream.range(0, stored.columns().size())
                .mapToObj(column -> sample.values()
                        .get(column)
                        .map(value -> stored.columns().get(column) + ": " + value))
                .flatMap(Optional::stream)
                .collect(Collectors.joining("\n"));
        return new Line(
                sample.id(),
                sample.reject().isPresent(),
                cells,
                sample.reject().map(Diagnostic::message).orElse(values));
    }

    /** In characters. */
    public int width(int column) {
        return Math.min(
                WIDEST_COLUMN,
                rows.stream()
                                .mapToInt(row -> row.cells.get(column).length())
                                .max()
                                .orElse(0)
                        + 5);
    }
}
