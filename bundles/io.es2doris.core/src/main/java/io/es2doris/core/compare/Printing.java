package io.es2doris.core.compare;

import io.es2doris.core.document.Numbers;
import io.es2doris.core.types.DorisVersion;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * How one version of Doris prints floating-point numbers.
 *
 * @param shortensColumns whether a FLOAT or DOUBLE loses a digit unless it is read as JSON
 * @param inJson the digits of a number in a JSON column; likewise {@code inVariant}
 */
record Printing(boolean shortensColumns, int inJson, int inVariant) {
    /** Enough to tell every number from its neighbours. */
    static final int ALL = 17;

    static Printing of(DorisVersion server) {
        return server.atLeast(4, 0) ? new Printing(true, ALL, 16) : new Printing(false, 15, ALL);
    }

    /** @param bare whether the value is no object, and so may be held as JSON even in a VARIANT */
    int digits(boolean variant, boolean bare) {
        return variant && !bare ? inVariant : Math.min(inJson, variant ? inVariant : ALL);
    }

    static double rounded(double value, int digits) {
        return Double.isFinite(value)
                ? Numbers.toDouble(new BigDecimal(value).round(new MathContext(digits, RoundingMode.HALF_EVEN)))
                : value;
    }

    /** Whether Doris's text is the double, in full or rounded to this many digits. */
    static boolean shows(double expected, BigDecimal stored, int digits) {
        double printed = Numbers.toDouble(stored);
        return printed == expected || printed == rounded(expected, digits);
    }
}
