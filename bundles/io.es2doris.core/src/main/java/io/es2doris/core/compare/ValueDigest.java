package io.es2doris.core.compare;

import io.es2doris.core.document.Numbers;
import io.es2doris.core.document.Tokens;
import io.es2doris.core.document.Tokens.Kind;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.Optional;

/**
 * A hash of a value that is the same for the usual ways in which a row and Doris spell it, so that a comparison need
 * not keep the values. Where two digests differ, {@link RowComparison} has the last word. For one thread.
 */
final class ValueDigest {
    /** Of NULL, and of what a VARIANT does not tell from it. */
    static final long NOTHING = 0;

    private static final long TEXT = 1;
    private static final long NUMBER = 2;
    private static final long ARRAY = 3;
    private static final long OBJECT = 4;
    private static final long WORD = 5;
    /** Below it, a whole double prints as an integer on every version. */
    private static final double WHOLE = 1e15;

    /** @param countsBooleans whether Doris is expected to hold them as 1 and 0 */
    private record Reading(boolean variant, boolean countsBooleans, int digits) {
        /** A VARIANT keeps an array of objects as JSON. */
        Reading asJson() {
            return new Reading(variant, false, digits);
        }
    }

    private final Printing printing;
    private final Tokens tokens = new Tokens();

    ValueDigest(Printing printing) {
        this.printing = printing;
    }

    static long mix(long before, long more) {
        long bits = (before ^ (before >>> 29)) * 0xBF58476D1CE4E5B9L + more + 1;
        return (bits ^ (bits >>> 32)) * 0x94D049BB133111EBL;
    }

    private static long mix(long before, String text) {
        long hash = before;
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash, text.charAt(i));
        }
        return hash;
    }

    /** @param printed whether it is Doris's text, and not the row's */
    long of(DorisType type, String text, boolean printed) {
        if (type.isDocument()) {
            byte[] json = (printed ? JsonComparison.escaped(text) : text).getBytes(StandardCharsets.UTF_8);
            boolean variant = type.isVariant();
            int digits = printed ? Printing.ALL : printing.digits(variant, !text.startsWith("{"));
            // A string that is the whole value may be printed without its quotes.
            return tokens.scan(json, 0, json.length)
                    ? json(Tokens.ROOT, new Reading(variant, variant && !printed, digits))
                    : mix(TEXT, text);
        } else if (type instanceof DorisType.Array array) {
            long digest = ARRAY;
            Iterator<Optional<String>> elements =
                    printed ? RowComparison.printed(array.element(), text) : RowComparison.written(text, tokens);
            while (elements.hasNext()) {
                digest = mix(
                        digest,
                        elements.next()
                                .map(value -> scalar(array.element(), value))
                                .orElse(NOTHING));
            }
            return digest;
        }
        return scalar(type, text);
    }

    private static long scalar(DorisType type, String text) {
        BigDecimal number = type.isFloating() ? Numbers.read(text) : null;
        if (number == null) {
            return mix(TEXT, ScalarComparison.canonical(type, text));
        }
        return mix(
                NUMBER,
                Double.doubleToLongBits(type == Plain.FLOAT ? Numbers.toFloat(number) : Numbers.toDouble(number)));
    }

    private long json(int token, Reading reading) {
        if (reading.variant && tokens.isVacant(token)) {
            return NOTHING;
        }
        return switch (tokens.kind(token)) {
            case OBJECT -> mix(OBJECT, members(OBJECT, token, reading));
            case ARRAY -> {
                long digest = ARRAY;
                for (int element = token + 1; element < tokens.after(token); element = tokens.after(element)) {
                    digest = mix(digest, json(element, tokens.is(element, Kind.OBJECT) ? reading.asJson() : reading));
                }
                yield digest;
            }
            case STRING -> mix(TEXT, tokens.text(token));
            case INTEGER -> mix(NUMBER, tokens.text(token));
            case DECIMAL -> decimal(tokens.text(token), reading.digits);
            case TRUE, FALSE, NULL ->
                reading.countsBooleans
                        ? mix(NUMBER, tokens.is(token, Kind.TRUE) ? "1" : "0")
                        : mix(WORD, tokens.text(token));
        };
    }

    /** In any order. A VARIANT does not tell a dotted key from a path. */
    private long members(long path, int object, Reading reading) {
        long sum = 0;
        for (int key = object + 1; key < tokens.after(object); key = tokens.after(key + 1)) {
            long own = mix(mix(path, '.'), tokens.text(key));
            if (reading.variant && tokens.is(key + 1, Kind.OBJECT)) {
                sum += members(own, key + 1, reading);
            } else if (!reading.variant || !tokens.isVacant(key + 1)) {
                sum += mix(mix(own, -2), json(key + 1, reading));
            }
        }
        return sum;
    }

    private static long decimal(String text, int digits) {
        BigDecimal number = Numbers.read(text);
        if (number == null) {
            return mix(WORD, text);
        }
        double value = number.precision() <= Math.min(digits, 15) || digits == Printing.ALL
                ? Numbers.toDouble(number)
                : Printing.rounded(Numbers.toDouble(number), digits);
        return value == Math.rint(value) && Math.abs(value) < WHOLE
                ? mix(NUMBER, Long.toString((long) value))
                : mix(mix(NUMBER, -2), Double.doubleToLongBits(value));
    }
}
