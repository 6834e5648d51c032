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
final class PointsWriter {
    private final Tokens tokens;
    private final Row row;
    private final ValuesWriter values;
    private @Nullable Reason loss;

    PointsWriter(Tokens tokens, Row row, ValuesWriter values) {
        this.tokens = tokens;
        this.row = row;
        this.values = values;
    }

    /** Null if the column holds it all. */
    @Nullable
    Reason write(Slot slot) {
        FieldKind kind = slot.field.kind();
        List<Point> points = new ArrayList<>(1);
        for (int i = 0; i < slot.count; i++) {
            int token = slot.token(i);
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
        loss = null;
        List<Object> texts = new ArrayList<>(1);
        for (Point point : points) {
            texts.add(json(point, kind));
        }
        Reason reason = fill(slot.cell, points, texts);
        return reason == null ? loss : reason;
    }

    private @Nullable Reason fill(Cell cell, List<Point> points, List<Object> texts) {
        Object whole = texts.size() == 1 ? texts.get(0) : texts;
        if (cell.type.isDocument()) {
            row.open(cell);
            row.cells().append(whole.toString());
            return row.closeUnlessTooLong(cell) ? null : Reason.TOO_LONG;
        } else if (cell.string) {
            return values.write(cell, cell.array ? texts : List.of(whole));
        }
        return points.size() > 1
                ? Reason.SEVERAL_VALUES
                : values.write(cell, List.of(points.get(0).x(), points.get(0).y()));
    }

    private String json(Point point, FieldKind kind) {
        if (point.partial()) {
            loss = Reason.DETAIL;
        }
        return kind == FieldKind.GEO_POINT
                ? "{\"lat\":" + coordinate(point.y()) + ",\"lon\":" + coordinate(point.x()) + "}"
                : "{\"x\":" + coordinate(point.x()) + ",\"y\":" + coordinate(point.y()) + "}";
    }

    /** Always with a point: a VARIANT path that meets both integers and doubles loses its type and its index. */
    private String coordinate(BigDecimal value) {
        if (value.precision() <= JsonRules.SAFE_DIGITS && value.scale() >= 0 && value.scale() <= 20) {
            return value.scale() == 0 ? value + ".0" : value.toPlainString();
        } else if (!Numbers.fitsDouble(value)) {
            loss = Reason.JSON_NUMBER;
        }
        double nearest = Numbers.toDouble(value);
        return Double.isFinite(nearest) ? Numbers.text(nearest) : "null";
    }
}
