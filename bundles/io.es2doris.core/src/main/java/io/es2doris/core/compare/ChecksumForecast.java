package io.es2doris.core.compare;

import io.es2doris.core.document.Numbers;
import io.es2doris.core.document.Tokens;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.RowBuffer;
import io.es2doris.core.state.Proofs;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Works out, from a line that is about to be loaded, the {@link RowChecksum} that its row must have. That spares
 * reading the document and the row again. It passes over JSON and VARIANT values, whose text only Doris knows; and a wrong
 * forecast costs only that reading. For one thread.
 */
public final class ChecksumForecast {
    private static final byte[] NULL = RowChecksum.NULL.getBytes(StandardCharsets.UTF_8);
    private static final int WHOLE_SECONDS = "2024-01-31 08:00:00".length();

    private final List<Column> columns;
    private final Printing printing;
    private final Map<String, Integer> positions = new HashMap<>();
    private final byte[][] keys;
    /** The column that came after each last time, with the first at the end. */
    private final int[] followers;

    private final boolean[] hashed;
    private final int[] starts;
    private final int[] ends;
    private final int id;
    private final Tokens tokens = new Tokens();
    private final RowBuffer texts = new RowBuffer(1024);

    ChecksumForecast(TablePlan plan, Printing printing) {
        this.printing = printing;
        columns = plan.columns();
        keys = new byte[columns.size()][];
        hashed = new boolean[columns.size()];
        for (int i = 0; i < columns.size(); i++) {
            positions.put(columns.get(i).name(), i);
            keys[i] = columns.get(i).name().getBytes(StandardCharsets.UTF_8);
            hashed[i] = !RowChecksum.BOOKKEEPING.contains(columns.get(i).content());
        }
        followers = new int[columns.size() + 1];
        starts = new int[columns.size()];
        ends = new int[columns.size()];
        id = positions.getOrDefault(Content.Meta.ID.columnName(), 0);
    }

    /** @param to the end of the line, after its brace and line break */
    public void add(long number, byte[] line, int from, int to, Proofs.Page proofs) {
        Arrays.fill(starts, -1);
        texts.clear();
        int column = columns.size();
        for (int at = from + 1; at < to - 2; at++) {
            at = tokens.scanScalar(line, at, to) + 1;
            column = columnAfter(column);
            starts[column] = texts.size();
            at = line[at] == '['
                    ? array(columns.get(column).type().scalar(), line, at, to)
                    : scalar(column, line, at, to);
            if (at < 0) {
                return;
            }
            ends[column] = texts.size();
        }
        int checksum = RowChecksum.SEED;
        for (int i = 0; i < starts.length; i++) {
            if (hashed[i]) {
                checksum = starts[i] < 0
                        ? RowChecksum.hash(NULL, 0, NULL.length, checksum)
                        : RowChecksum.hash(texts.array(), starts[i], ends[i], checksum);
            }
        }
        proofs.add(number, RowChecksum.hash(texts.array(), starts[id], ends[id], RowChecksum.SEED), checksum);
    }

    private int columnAfter(int previous) {
        byte[] likely = keys[followers[previous]];
        if (!Arrays.equals(
                likely, 0, likely.length, tokens.bytes(), tokens.start(Tokens.ROOT), tokens.end(Tokens.ROOT))) {
            followers[previous] = Objects.requireNonNull(positions.get(tokens.text(Tokens.ROOT)));
        }
        return followers[previous];
    }

    /** Returns the end of the value; negative if its text is not known. */
    private int scalar(int column, byte[] line, int from, int to) {
        int end = tokens.scanScalar(line, from, to);
        return !hashed[column] || (end >= 0 && append(columns.get(column).type())) ? end : -1;
    }

    private int array(DorisType element, byte[] line, int from, int to) {
        int at = from;
        while (line[at] != ']' && line[at + 1] != ']') {
            at = tokens.scanScalar(line, at + 1, to);
            if (at < 0) {
                return -1;
            } else if (tokens.is(Tokens.ROOT, Tokens.Kind.NULL)) {
                texts.append("null");
            } else if (element.isString()) {
                texts.append(HexFormat.of()
                        .withUpperCase()
                        .formatHex(tokens.text(Tokens.ROOT).getBytes(StandardCharsets.UTF_8)));
            } else if (!append(element)) {
                return -1;
            }
            texts.append((byte) ';');
        }
        return at + (at == from ? 2 : 1);
    }

    private boolean append(DorisType type) {
        if (type == Plain.BOOLEAN && !tokens.isNumber(Tokens.ROOT)) {
            texts.append((byte) (tokens.is(Tokens.ROOT, Tokens.Kind.TRUE) ? '1' : '0'));
        } else if (type.isFloating() || type instanceof DorisType.Decimal) {
            BigDecimal number = Numbers.read(tokens.text(Tokens.ROOT));
            return number != null && appendNumber(type, number);
        } else if (tokens.isEscaped(Tokens.ROOT)) {
            texts.append(tokens.text(Tokens.ROOT));
        } else {
            texts.append(tokens.bytes(), tokens.start(Tokens.ROOT), tokens.length(Tokens.ROOT));
        }
        if (type instanceof DorisType.DateTime time && time.fractionDigits() > 0) {
            for (int at = tokens.length(Tokens.ROOT); at <= WHOLE_SECONDS + time.fractionDigits(); at++) {
                texts.append((byte) (at == WHOLE_SECONDS ? '.' : '0'));
            }
        }
        return !type.isDocument();
    }

    /** Versions differ in how they print an exponent, so such a number is passed over. */
    private boolean appendNumber(DorisType type, BigDecimal number) {
        if (type instanceof DorisType.Decimal decimal) {
            texts.append(number.setScale(Math.max(number.scale(), decimal.scale()), RoundingMode.UNNECESSARY)
                    .toPlainString());
            return true;
        }
        float single = Numbers.toFloat(number);
        String shortest = type == Plain.DOUBLE
                ? Numbers.text(Numbers.toDouble(number))
                : printing.shortensColumns() ? Numbers.text((double) single) : Numbers.text(single);
        BigDecimal bare =
                Objects.requireNonNullElse(Numbers.read(shortest), number).stripTrailingZeros();
        int exponent = bare.precision() - bare.scale() - 1;
        texts.append(bare.toPlainString());
        return exponent >= -4 && exponent < 15;
    }
}
