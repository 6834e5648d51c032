package io.es2doris.core.row;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.document.Tokens;
import io.es2doris.core.document.Tokens.Kind;
import io.es2doris.core.plan.Content;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The row of the document that was converted last, and its three written forms. The next conversion reuses it. */
public final class Row {
    /** A file spells out the NULLs of a table up to this wide; in a wider one they would be most of the file. */
    private static final int MAX_COLUMNS_SPELLED = 256;

    private static final int MOST_ELEMENTS = 9_000;

    private final List<Cell> columns;
    private final @Nullable Cell batchColumn;
    /** The filled cells as members of a JSON object, each followed by a comma. */
    final RowBuffer cells = new RowBuffer(1024);

    private final List<Cell> filled = new ArrayList<>();
    private final Tokens value = new Tokens();
    private @Nullable Diagnostic reject;
    private boolean needsInsert;

    private boolean hasTextLoad;
    private long lastBatch;
    private byte[] batchValue = new byte[0];

    Row(List<Cell> columns) {
        this.columns = columns;
        batchColumn = columns.stream()
                .filter(cell -> cell.column.content() == Content.Meta.BATCH)
                .findFirst()
                .orElse(null);
    }

    /** Why no row can hold the document. If present, there is nothing to append. */
    public Optional<Diagnostic> reject() {
        return Optional.ofNullable(reject);
    }

    /** Whether Stream Load would damage a string array in it, so that it must go by INSERT. */
    public boolean needsInsert() {
        return needsInsert;
    }

    /** Whether it has a value in {@code _rescued}, which is filled last. */
    public boolean rescued() {
        return !filled.isEmpty() && filled.get(filled.size() - 1).column.content() == Content.Meta.RESCUED;
    }

    /** The value of the plan's column at this position, as JSON; null for NULL. */
    public @Nullable String json(int column) {
        Cell cell = columns.get(column);
        return cell.isEmpty() ? null : cells.text(cell.start, cell.end);
    }

    /** The same as a person reads it: a string, date or address has no quotes. */
    public @Nullable String text(int column) {
        Cell cell = columns.get(column);
        if (cell.isEmpty() || cell.document || cell.array) {
            return json(column);
        }
        value.scanScalar(cells.array(), cell.start, cell.end);
        return value.text(Tokens.ROOT);
    }

    /** One line of a Stream Load's body. Doris takes a missing key for NULL. */
    public void appendLoadLine(RowBuffer out, long batch) {
        out.put('{');
        if (!hasTextLoad) {
            out.append(cells.array(), 0, cells.size());
        } else {
            for (Cell cell : filled) {
                out.append(cell.label);
                if (cell.loadedAsText) {
                    out.quoted(cells.array(), cell.start, cell.end).put(',');
                } else {
                    out.append(cells.array(), cell.start, cell.end + 1 - cell.start);
                }
            }
        }
        if (batchColumn != null) {
            out.append(batchColumn.label).append(batchValue(batchColumn, batch));
        } else if (cells.size() == 0) {
            // Doris filters out a line with no key.
            out.append(columns.get(0).label).append("null");
        } else {
            out.truncate(out.size() - 1);
        }
        out.put('}').put('\n');
    }

    /** One line of a file: every value as plain JSON, in the order of the columns. */
    public void appendFileLine(RowBuffer out, long batch) {
        out.put('{');
        for (Cell cell : columns) {
            if (cell == batchColumn) {
                out.separate().append(cell.label).append(batchValue(cell, batch));
            } else if (!cell.isEmpty()) {
                out.separate().append(cell.label).append(cells.array(), cell.start, cell.end - cell.start);
            } else if (columns.size() <= MAX_COLUMNS_SPELLED) {
                out.separate().append(cell.label).append("null");
            }
        }
        out.put('}').put('\n');
    }

    /** The values of every column, in order and in parentheses, on one line, for an INSERT. */
    public void appendTuple(RowBuffer out, long batch) {
        char before = '(';
        for (Cell cell : columns) {
            out.put(before);
            before = ',';
            if (cell == batchColumn) {
                out.append(cell.string ? Sql.literal(Long.toString(batch)) : Long.toString(batch));
            } else if (cell.isEmpty()) {
                out.put('N').put('U').put('L').put('L');
            } else if (cell.type.isDocument()) {
                out.append(Sql.literal(cells.text(cell.start, cell.end)));
            } else if (cell.array) {
                appendArray(out, cell);
            } else {
                appendLiteral(out, cell, cell.start);
            }
        }
        out.put(')');
    }

    /** An expression of more than 10,000 parts is refused, so a long array is joined from pieces. */
    private void appendArray(RowBuffer out, Cell cell) {
        int start = out.size();
        int count = 0;
        out.put('[');
        for (int at = cell.start + 1; at < cell.end - 1; count++) {
            if (count > 0) {
                out.append(count % MOST_ELEMENTS == 0 ? "],[" : ",");
            }
            at = appendLiteral(out, cell, at) + 1;
        }
        out.put(']');
        if (count > MOST_ELEMENTS) {
            String pieces = out.text(start, out.size());
            out.truncate(start);
            out.append("array_concat(" + pieces + ")");
        }
    }

    /**
     * Returns the end of the value that starts there. Only integers go bare: Doris gives other bare numbers a DECIMAL type
     * first, which can round them.
     */
    private int appendLiteral(RowBuffer out, Cell cell, int start) {
        int end = value.scanScalar(cells.array(), start, cell.end);
        if (value.is(Tokens.ROOT, Kind.NULL)) {
            out.append("NULL");
        } else if (value.is(Tokens.ROOT, Kind.STRING) || (value.isNumber(Tokens.ROOT) && !cell.type.isInteger())) {
            appendQuoted(out, value, Tokens.ROOT);
        } else {
            out.append(cells.array(), start, end - start);
        }
        return end;
    }

    /** Whatever else SQL must escape, JSON has escaped too. */
    private static void appendQuoted(RowBuffer out, Tokens json, int token) {
        byte[] bytes = json.bytes();
        boolean plain = !json.isEscaped(token);
        for (int at = json.start(token), end = json.end(token); plain && at < end; at++) {
            plain = bytes[at] != '\'';
        }
        if (plain) {
            out.put('\'').append(bytes, json.start(token), json.length(token)).put('\'');
        } else {
            out.append(Sql.literal(json.text(token)));
        }
    }

    private byte[] batchValue(Cell cell, long batch) {
        if (batch != lastBatch || batchValue.length == 0) {
            lastBatch = batch;
            batchValue = (cell.string ? "\"" + batch + "\"" : Long.toString(batch)).getBytes(StandardCharsets.UTF_8);
        }
        return batchValue;
    }

    void clear() {
        for (int i = 0; i < filled.size(); i++) {
            filled.get(i).start = Cell.EMPTY;
        }
        filled.clear();
        cells.clear();
        reject = null;
        needsInsert = false;

        hasTextLoad = false;
    }

    /** What is appended to {@link #cells} from now on is this cell's value, until it is closed or abandoned. */
    void open(Cell cell) {
        cell.start = cells.append(cell.label).size();
    }

    void close(Cell cell) {
        cell.end = cells.size();
        cells.put(',');
        filled.add(cell);
        hasTextLoad |= cell.loadedAsText;
    }

    /** Opens, writes and closes a scalar column's cell at once. */
    void fill(Cell cell, byte[] json, int from, int length) {
        cell.start = cells.size() + cell.label.length;
        cell.end = cell.start + length;
        cells.member(cell.label, json, from, length);
        hasTextLoad |= cell.loadedAsText;
        filled.add(cell);
    }

    /** Whether the open cell holds nothing but nulls and empty containers. */
    boolean isVacant(Cell cell) {
        byte[] json = cells.array();
        for (int at = cell.start; at < cells.size(); at++) {
            if ("{}[],".indexOf(json[at]) < 0) {
                at = value.scanScalar(json, at, cells.size());
                boolean key = at < cells.size() && json[at] == ':';
                if (!key && !value.is(Tokens.ROOT, Kind.NULL)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** For a JSON or VARIANT column, whose limit binds both the text and its binary form. */
    boolean closeUnlessTooLong(Cell cell) {
        boolean fits = BinaryJson.fits(cells.array(), cell.start, cells.size(), cell);
        if (fits) {
            close(cell);
        } else {
            abandon(cell);
        }
        return fits;
    }

    void abandon(Cell cell) {
        cells.truncate(cell.start - cell.label.length);
        cell.start = Cell.EMPTY;
    }

    void requireInsert() {
        needsInsert = true;
    }

    /** The first cause stands. */
    void reject(Diagnostic cause) {
        reject = reject == null ? cause : reject;
    }
}
