package io.es2doris.core.row;

import io.es2doris.core.document.Numbers;
import io.es2doris.core.document.Points;
import io.es2doris.core.document.Points.Point;
import io.es2doris.core.document.Tokens;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.row.Rescue.Reason;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes points in one spelling: {@code {lat, lon}} or {@code {x, y}}; in an array of numbers, x then y. */
record PointsWriter(Tokens tokens, Row row, ValuesWriter values) {
    /** Null if the column holds it all. */
    @Nullable
    Reason write(Slot slot) {
        FieldKind kind = slot.field.kind();
        List<Point> points = new ArrayList<>(1);
        for (int i = 0; i < slot.count; i++) {
            int token = slot.tokens[i];
            Optional<List<Point>> read =
                    tokens.isVacant(token) ? Optional.of(List.of()) : Points.read(tokens.tree(token), kind);
            if (read.isEmpty()) {
                return Reason.MALFORMED;
            }
            points.addAll(read.get());
        }
        if (points.isEmpty()) {
            return null;
        }
        List<Object> texts =
                points.stream().<Object>map(point -> json(point, kind)).toList();
        Reason reason = fill(slot.cell, points, texts);
        for (Point point : points) {
            boolean exact = Numbers.fitsDouble(point.x()) && Numbers.fitsDouble(point.y());
            reason = reason != null ? reason : !exact ? Reason.JSON_NUMBER : point.partial() ? Reason.DETAIL : null;
        }
        return reason;
    }

    private @Nullable Reason fill(Cell cell, List<Point> points, List<Object> texts) {
        Object whole = texts.size() == 1 ? texts.get(0) : texts;
        if (cell.type.isDocument()) {
            row.open(cell);
            row.cells.append(whole.toString());
            return row.closeUnlessTooLong(cell) ? null : Reason.TOO_LONG;
        } else if (cell.string) {
            return values.write(cell, cell.array ? texts : List.of(whole));
        }
        return points.size() > 1
                ? Reason.SEVERAL_VALUES
                : values.write(cell, List.of(points.get(0).x(), points.get(0).y()));
    }

    private static String json(Point point, FieldKind kind) {
        return kind == FieldKind.GEO_POINT
                ? "{\"lat\":" + coordinate(point.y()) + ",\"lon\":" + coordinate(point.x()) + "}"
                : "{\"x\":" + coordinate(point.x()) + ",\"y\":" + coordinate(point.y()) + "}";
    }

    /** Always with a point: a VARIANT path that meets both integers and doubles loses its type and its index. */
    private static String coordinate(BigDecimal value) {
        if (value.precision() <= JsonRules.SAFE_DIGITS && value.scale() >= 0 && value.scale() <= 20) {
            return value.scale() == 0 ? value + ".0" : value.toPlainString();
        }
        double nearest = Numbers.toDouble(value);
        return Double.isFinite(nearest) ? Numbers.text(nearest) : "null";
    }
}
