package io.es2doris.core.row;

import io.es2doris.core.document.Numbers;
import io.es2doris.core.document.ScalarReader;
import io.es2doris.core.document.Tokens;
import io.es2doris.core.document.Tokens.Kind;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.row.Rescue.Reason;
import io.es2doris.core.types.DorisType.Plain;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills a scalar or ARRAY column with the values of a field, however the document nests and repeats them. */
final class ValuesWriter {
    private final Tokens tokens;
    private final Row row;
    private final RowBuffer out;
    private final ScalarWriter scalars;
    private final RowBuffer objectText = new RowBuffer(64);
    private final JsonWriter asText;

    private int values;
    private @Nullable Reason loss;

    ValuesWriter(Tokens tokens, Row row, ScalarWriter scalars) {
        this.tokens = tokens;
        this.row = row;
        this.out = row.cells;
        this.scalars = scalars;
        asText = new JsonWriter(tokens, objectText, JsonRules.TEXT, (path, node, token, reason) -> {});
    }

    /** The short way for most values: one token that its column takes nearly as it is. False if it wrote nothing. */
    boolean copy(Cell cell, FieldReading reading, int token) {
        if (cell.array) {
            return false;
        } else if (isPlain(cell, reading, token)) {
            int quote = cell.string ? 1 : 0;
            row.fill(cell, tokens.bytes(), tokens.start(token) - quote, tokens.length(token) + 2 * quote);
            return true;
        }
        row.open(cell);
        boolean copied = respell(cell, reading, token);
        if (copied) {
            row.close(cell);
        } else {
            row.abandon(cell);
        }
        return copied;
    }

    /** Writes a time or address in its usual spelling, which needs no reading. False if it wrote nothing. */
    boolean respell(Cell cell, FieldReading reading, int token) {
        return reading.isoFirst()
                ? scalars.copyTime(cell, tokens.bytes(), tokens.start(token), tokens.end(token))
                : scalars.copyQuad(cell, tokens.bytes(), tokens.start(token), tokens.end(token));
    }

    /** Null if the column holds it all. */
    @Nullable
    Reason write(Slot slot, FieldReading reading) {
        Cell cell = slot.cell;
        if (reading.kind() == FieldKind.VECTOR && slot.count == 1 && tokens.is(slot.tokens[0], Kind.STRING)) {
            List<Object> packed = PackedVectors.read(slot.field, tokens.text(slot.tokens[0]));
            if (!packed.isEmpty()) {
                return write(cell, packed);
            }
        }
        begin(cell);
        boolean listed = false;
        for (int i = 0; i < slot.count; i++) {
            listed |= tokens.is(slot.tokens[i], Kind.ARRAY);
            add(slot, cell, reading, slot.tokens[i]);
        }
        return finish(cell, listed);
    }

    /** The same for values that are already read. */
    @Nullable
    Reason write(Cell cell, List<Object> read) {
        begin(cell);
        for (Object value : read) {
            int start = next(cell);
            if (value != ScalarReader.ABSENT) {
                values++;
                note(scalars.write(cell, value));
            }
            done(cell, start);
        }
        return finish(cell, false);
    }

    private void begin(Cell cell) {
        values = 0;
        loss = null;
        row.open(cell);
        if (cell.array) {
            out.put('[');
        }
    }

    private @Nullable Reason finish(Cell cell, boolean listed) {
        // An array of just one value that did not fit is no array.
        boolean unfit = out.size() == cell.start + "[null".length() && out.array()[cell.start + 1] == 'n';
        if (cell.array && (listed || (values > 0 && !unfit))) {
            out.put(']');
            row.close(cell);
        } else if (!cell.array && values == 1 && out.size() > cell.start) {
            row.close(cell);
        } else {
            row.abandon(cell);
        }
        return !cell.array && values > 1 ? Reason.SEVERAL_VALUES : loss;
    }

    private void add(Slot slot, Cell cell, FieldReading reading, int token) {
        if (!tokens.is(token, Kind.ARRAY)) {
            int start = next(cell);
            element(slot, cell, reading, token);
            done(cell, start);
            return;
        }
        int end = tokens.after(token);
        for (int element = token + 1; element < end; element = tokens.after(element)) {
            if (tokens.is(element, Kind.ARRAY) && tokens.after(element) - element < end - token - 1 && cell.array) {
                note(tokens.isVacant(element) ? null : Reason.DETAIL);
            }
            add(slot, cell, reading, element);
        }
    }

    private int next(Cell cell) {
        return (cell.array ? out.separate() : out).size();
    }

    /** An element that gave nothing keeps its position, which may pair it with the elements of other columns. */
    private void done(Cell cell, int start) {
        if (cell.array && out.size() == start) {
            out.append("null");
        } else if (cell.array && cell.string && Characters.troubleSplitter(out.array(), start + 1, out.size() - 1)) {
            row.requireInsert();
        }
    }

    private void element(Slot slot, Cell cell, FieldReading reading, int token) {
        if (isPlain(cell, reading, token)) {
            int quote = cell.string ? 1 : 0;
            out.append(tokens.bytes(), tokens.start(token) - quote, tokens.length(token) + 2 * quote);
            values++;
            return;
        } else if (respell(cell, reading, token)) {
            values++;
            return;
        } else if (tokens.isVacant(token)) {
            return;
        }
        boolean object = tokens.is(token, Kind.OBJECT);
        if (object && slot.field.type().equals("semantic_text") && tokens.member(token, "text") >= 0) {
            // Before 8.18 the source holds the text beside its embeddings, which are not kept.
            element(slot, cell, reading, tokens.member(token, "text"));
            return;
        }
        String text = object ? objectText(slot, token) : tokens.text(token);
        Object value = object && (reading.kind().isScalar() || !cell.string)
                ? null
                : reading.values().read(text);
        if (value == ScalarReader.ABSENT) {
            return;
        }
        values++;
        int start = out.size();
        Reason reason = value == null ? Reason.MALFORMED : scalars.write(cell, value);
        if (reason == Reason.DIGITS && reading.kind() == FieldKind.VECTOR && cell.type == Plain.FLOAT) {
            return;
        }
        // In a keyword, 007 is not a spelling of 7.
        boolean respelled = reading.kind().isString() && value instanceof BigDecimal;
        note(reason == null && respelled && !out.text(start, out.size()).equals(text) ? Reason.DETAIL : reason);
    }

    /** Whether the token's bytes are already what the column needs. */
    boolean isPlain(Cell cell, FieldReading reading, int token) {
        return switch (tokens.kind(token)) {
            case STRING ->
                cell.string
                        && tokens.length(token) <= cell.maxBytes
                        && !(cell.array ? tokens.isEscaped(token) : Characters.hasNumberedEscape(tokens, token));
            case INTEGER -> tokens.length(token) <= reading.plainInteger();
            case DECIMAL ->
                tokens.isShortNumber(token, reading.plainDecimal())
                        || (cell.type == Plain.DOUBLE
                                && reading.plainDecimal() > 0
                                && Numbers.fitsDouble(tokens.text(token)));
            case TRUE, FALSE -> cell.type == Plain.BOOLEAN;
            case OBJECT, ARRAY, NULL -> false;
        };
    }

    private String objectText(Slot slot, int token) {
        objectText.clear();
        asText.write(token, JsonPosition.of(slot.node.path, slot.node, true));
        return objectText.toString();
    }

    private void note(@Nullable Reason reason) {
        loss = loss == null ? reason : loss;
    }
}
