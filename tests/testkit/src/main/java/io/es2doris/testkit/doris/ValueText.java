package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V4;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints values as one version does, with the digits and escapes that it loses. */
record ValueText(DorisVersion version) {
    private static final int SHORTEST = 0;

    Map<String, @Nullable String> row(List<Column> columns, Object[] values) {
        Map<String, @Nullable String> row = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            row.put(columns.get(i).name(), values[i] == null ? null : of(values[i]));
        }
        return row;
    }

    String of(Object value) {
        if (value instanceof Boolean flag) {
            return flag ? "1" : "0";
        }
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        if (value instanceof Float number) {
            return version == V4 ? general(number, 7) : shortest(NumberOutput.toString(number, true));
        }
        if (value instanceof Double number) {
            return version == V4 ? general(number, 16) : shortest(NumberOutput.toString(number, true));
        }
        if (value instanceof List<?> elements) {
            return joined(elements.stream().map(this::element), ", ");
        }
        if (value instanceof Document document) {
            return document.variant() ? variant(document.tree()) : json(document.tree(), version == V4 ? SHORTEST : 15);
        }
        return value.toString();
    }

    /**
     * The text that a cast from ARRAY to JSON parses. Before 4 it leaves dates and addresses unquoted and the rarer
     * control characters unescaped, so that such a cast gives null.
     */
    String arrayAsJson(List<?> elements) {
        return joined(elements.stream().map(this::elementAsJson), ",");
    }

    private String elementAsJson(@Nullable Object element) {
        if (element instanceof List<?> inner) {
            return arrayAsJson(inner);
        }
        if (element == null || (element instanceof Boolean && version == V4)) {
            return String.valueOf(element);
        }
        if (element instanceof Float number) {
            return number.toString();
        }
        if (element instanceof Double number) {
            return number.toString();
        }
        if (element instanceof String text) {
            boolean unescaped =
                    version != V4 && text.chars().anyMatch(c -> c > 0 && c < ' ' && "\b\f\n\r\t".indexOf(c) < 0);
            return unescaped ? '"' + text + '"' : TextNode.valueOf(text).toString();
        }
        return version == V4 ? element(element) : of(element);
    }

    /** Nothing inside the quotes is escaped. */
    private String element(@Nullable Object element) {
        if (element == null) {
            return "null";
        }
        boolean quoted = element instanceof String || element instanceof Timestamp || element instanceof IpAddress;
        return quoted ? '"' + of(element) + '"' : of(element);
    }

    /** Only an object is split into columns, and 4 prints theirs with 16 digits. */
    private String variant(JsonNode tree) {
        return json(tree, version == V4 ? (tree.isObject() ? 16 : SHORTEST) : (tree.isObject() ? SHORTEST : 15));
    }

    private static String json(JsonNode node, int digits) {
        if (node.isArray()) {
            int inner = digits == 16 && Document.holdsObject(node) ? SHORTEST : digits;
            return joined(node.valueStream().map(element -> json(element, inner)), ",");
        }
        if (node.isObject()) {
            return node.propertyStream()
                    .map(member -> TextNode.valueOf(member.getKey()) + ":" + json(member.getValue(), digits))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        if (node.isDouble()) {
            return digits == SHORTEST
                    ? shortest(NumberOutput.toString(node.asDouble(), true))
                    : general(node.asDouble(), digits);
        }
        return node.toString();
    }

    private static String joined(Stream<String> parts, String separator) {
        return parts.collect(Collectors.joining(separator, "[", "]"));
    }

    /** C's {@code %g}. */
    private static String general(double number, int digits) {
        return Double.isFinite(number)
                ? layOut(new BigDecimal(number).round(new MathContext(digits, RoundingMode.HALF_EVEN)), digits)
                : Double.toString(number);
    }

    private static String shortest(String javaText) {
        return javaText.matches("NaN|-?Infinity") ? javaText : layOut(new BigDecimal(javaText), 16);
    }

    private static String layOut(BigDecimal number, int plainDigits) {
        BigDecimal bare = number.stripTrailingZeros();
        int exponent = bare.precision() - bare.scale() - 1;
        if (exponent >= -4 && exponent < plainDigits) {
            return bare.toPlainString();
        }
        return bare.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e%+03d".formatted(exponent);
    }
}
