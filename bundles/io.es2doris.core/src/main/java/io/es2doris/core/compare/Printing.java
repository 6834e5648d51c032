package io.es2doris.core.compare;

import io.es2doris.core.document.Numbers;
import io.es2doris.core.types.DorisVersion;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** The digits with which one version of Doris prints a floating-point number, by where that lies. */
record Printing(int ofFloat, int ofDouble, int inJson, int inVariant) {
    /** Enough to tell every number from its neighbours. */
    static final int ALL = 17;

    static Printing of(DorisVersion server) {
        return server.atLeast(4, 0) ? new Printing(7, 16, ALL, 16) : new Printing(ALL, ALL, 15, ALL);
    }

    /** Whether Doris's text is the double, in full or rounded to this many digits. */
    static boolean shows(double expected, BigDecimal stored, int digits) {
        double printed = Numbers.toDouble(stored);
        return printed == expected
                || (Double.isFinite(expected) && printed == Numbers.toDouble(rounded(expected, digits)));
    }

    static BigDecimal rounded(double value, int digits) {
        return new BigDecimal(value).round(new MathContext(digits, RoundingMode.HALF_EVEN));
    }
}
