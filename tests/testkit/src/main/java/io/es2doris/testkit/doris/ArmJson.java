package io.es2doris.testkit.doris;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the JSON reader of a back end without AVX2 makes of a value before 4: it parses numbers and prints them again. */
final class ArmJson {
    private static final Pattern NUMBER = Pattern.compile("(-?)(\\d+)(?:\\.(\\d+))?(?:[eE]([-+]?\\d{1,4}))?");
    private static final long EXACT = (1L << 53) - 1;

    private ArmJson() {}

    /** The value at which the parser stands. */
    static String text(JsonParser parser) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = Document.JSON.createGenerator(text)) {
            for (int depth = 0; ; parser.nextToken()) {
                JsonToken token = parser.currentToken();
                if (token.isNumeric()) {
                    out.writeNumber(number(parser.getText()));
                } else {
                    out.copyCurrentEvent(parser);
                }
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (depth == 0) {
                    break;
                }
            }
        }
        return text.toString();
    }

    /** Digits gather in a long and then in a double, which one division scales: each step may round. */
    private static String number(String written) {
        Matcher parts = NUMBER.matcher(written);
        if (!parts.matches()
                || (written.matches("-?\\d+")
                        && new BigInteger(written).bitLength() <= (written.startsWith("-") ? 63 : 64))) {
            return written;
        }
        BigInteger digits = new BigInteger(parts.group(2));
        int exponent = parts.group(4) == null ? 0 : Integer.parseInt(parts.group(4));
        String fraction = Objects.requireNonNullElse(parts.group(3), "");
        int at = 0;
        for (; at < fraction.length() && digits.compareTo(BigInteger.valueOf(EXACT)) <= 0; at++) {
            digits = digits.multiply(BigInteger.TEN).add(BigInteger.valueOf(fraction.charAt(at) - '0'));
        }
        exponent -= at;
        double scale = Double.parseDouble("1e" + Math.abs(exponent));
        double value = exponent < 0 ? digits.doubleValue() / scale : digits.doubleValue() * scale;
        return parts.group(1) + new ValueText(DorisVersion.V2_1).of(value);
    }
}
