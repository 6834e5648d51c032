package io.es2doris.core.compare;

import io.es2doris.core.document.IpAddress;
import io.es2doris.core.document.Numbers;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import java.math.BigDecimal;

/** Tells a value's different spellings from a different value. */
final class ScalarComparison {

    private ScalarComparison() {}

    static boolean same(DorisType type, String expected, String stored) {
        if (expected.equals(stored)) {
            return true;
        } else if (!type.isFloating()) {
            return canonical(type, expected).equals(canonical(type, stored));
        }
        BigDecimal wanted = Numbers.read(expected);
        BigDecimal found = Numbers.read(stored);
        if (wanted == null || found == null) {
            return false;
        } else if (type == Plain.DOUBLE) {
            return Numbers.toDouble(wanted) == Numbers.toDouble(found);
        }
        float printed = Numbers.toFloat(found);
        // An INSERT may round twice, through a double.
        return printed == Numbers.toFloat(wanted) || printed == (float) Numbers.toDouble(wanted);
    }

    private static boolean isPlainInteger(String text) {
        for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.startsWith("0") && !text.startsWith("-0");
    }

    /** One spelling for each value of a type that is not floating. */
    static String canonical(DorisType type, String text) {
        if (type == Plain.BOOLEAN) {
            return text.equals("true") ? "1" : text.equals("false") ? "0" : text;
        } else if (type == Plain.IPV4 || type == Plain.IPV6) {
            IpAddress address = IpAddress.read(text);
            return address == null ? text : address.toString();
        } else if (type instanceof DorisType.DateTime) {
            int end = text.length();
            while (text.indexOf('.') >= 0 && text.charAt(end - 1) == '0') {
                end--;
            }
            return text.substring(0, text.startsWith(".", end - 1) ? end - 1 : end);
        }
        BigDecimal number = type instanceof DorisType.Decimal || (type.isInteger() && !isPlainInteger(text))
                ? Numbers.read(text)
                : null;
        return number == null ? text : number.stripTrailingZeros().toPlainString();
    }
}
