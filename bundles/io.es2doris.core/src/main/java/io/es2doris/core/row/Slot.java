package io.es2doris.core.row;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.plan.Content;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field that has columns, and the places where the current document gives it a value. */
final class Slot {
    enum Shape {
        /** Single values, into a scalar or ARRAY column. */
        VALUES,
        /** JSON as it was written, into a JSON, VARIANT or string column. */
        JSON,
        POINTS,
        /** A range, metric or join, over several columns. */
        PARTS
    }

    final int number;
    final Field field;
    final PathNode node;
    final List<Cell> cells;

    /** The first of them, and for most shapes the only one. */
    final Cell cell;

    final Shape shape;

    /** A document may name a field many times: with dotted keys, or in an array of objects. */
    int count;

    boolean inObjectArray;
    int[] tokens = new int[1];

    @Nullable
    String[] rests = new String[1];

    Slot(int number, Field field, PathNode node, List<Cell> cells) {
        this.number = number;
        this.field = field;
        this.node = node;
        this.cells = cells;
        FieldKind kind = field.kind();
        cell = cells.get(0);
        if (cell.part() != Content.Part.WHOLE) {
            shape = Shape.PARTS;
        } else if (kind == FieldKind.GEO_POINT || kind == FieldKind.POINT) {
            shape = Shape.POINTS;
        } else {
            boolean asText = cell.string && !cell.array && !kind.isScalar();
            shape = cell.type.isDocument() || asText ? Shape.JSON : Shape.VALUES;
        }
    }

    /** @param rest what a dotted key has after this field's own path, as "name" in "user.name" */
    void add(int token, @Nullable String rest) {
        if (count == tokens.length) {
            tokens = Arrays.copyOf(tokens, count * 2);
            rests = Arrays.copyOf(rests, count * 2);
        }
        tokens[count] = token;
        rests[count++] = rest;
    }

    void clear() {
        count = 0;
        inObjectArray = false;
    }
}
