package io.es2doris.core.signoff;

import static io.es2doris.core.export.report.Html.element;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.export.report.Html;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A pair of bars for each day, as SVG: documents, then rows. */
final class DayChart {
    /** Beyond this a bar is thinner than a pixel. */
    static final int MOST_DAYS = 366;

    private static final int WIDTH = 1100;
    private static final int LEFT = 90;
    private static final int TOP = 20;
    private static final int HEIGHT = 200;
    private static final int WIDEST_DAY = 90;
    private static final int LABEL_WIDTH = 100;
    private static final Texts TEXTS = Texts.beside(DayChart.class);

    private final List<Map.Entry<LocalDate, DayCount>> days;
    private final long most;
    private final double step;

    /** Of the latest days that have anything. */
    DayChart(SortedMap<LocalDate, DayCount> counts) {
        days = counts.entrySet().stream()
                .skip(Math.max(0, counts.size() - MOST_DAYS))
                .toList();
        most = days.stream()
                .map(Map.Entry::getValue)
                .mapToLong(day -> Math.max(day.documents(), day.rows()))
                .reduce(1, Math::max);
        step = Math.min(WIDEST_DAY, (WIDTH - LEFT - LABEL_WIDTH / 2.0) / Math.max(1, days.size()));
    }

    Html html() {
        int everyLabel = (int) Math.ceil(LABEL_WIDTH / Math.max(step, 1) - 0.2);
        return element(
                "figure",
                element(
                        "svg viewBox=\"0 0 " + WIDTH + " " + (TOP + HEIGHT + 26) + "\" role=\"img\"",
                        LongStream.of(0, most / 2, most).distinct().mapToObj(this::gridLine),
                        IntStream.range(0, days.size()).mapToObj(i -> day(i, i % everyLabel == 0))),
                element(
                        "figcaption",
                        Stream.of("documents", "rows", "differs")
                                .map(kind ->
                                        Html.of(element("i class=\"" + kind + "\""), TEXTS.get("legend." + kind)))));
    }

    private Html gridLine(long count) {
        return Html.of(
                element(tag("line x1=\"%s\" x2=\"%s\" y1=\"%.1f\" y2=\"%3$.1f\"", LEFT, WIDTH, y(count))),
                element(
                        tag("text x=\"%s\" y=\"%.1f\" text-anchor=\"end\"", LEFT - 8, y(count) + 4),
                        Texts.count(count)));
    }

    private Html day(int position, boolean labelled) {
        LocalDate day = days.get(position).getKey();
        DayCount count = days.get(position).getValue();
        double middle = LEFT + (position + 0.5) * step;
        return element(
                "g",
                element("title", count.label(day)),
                bar("documents", middle - step * 0.4, count.documents()),
                bar("rows", middle, count.rows()),
                // A few rows among millions would not show in a bar.
                element(tag("circle class=\"differs\" cx=\"%.1f\" cy=\"6\" r=\"4\"", middle))
                        .when(count.differs()),
                element(tag("text x=\"%.1f\" y=\"%s\" text-anchor=\"middle\"", middle, TOP + HEIGHT + 20), day)
                        .when(labelled));
    }

    private Html bar(String kind, double x, long count) {
        return element(tag(
                "rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"",
                kind, x, y(count), step * 0.4, TOP + HEIGHT - y(count)));
    }

    private double y(long count) {
        return TOP + HEIGHT - (double) HEIGHT * count / most;
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation's library is not ours to ship
    private static String tag(String format, Object... numbers) {
        return String.format(Locale.ROOT, format, numbers);
    }
}
