package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V2_1;
import static io.es2doris.testkit.doris.DorisVersion.V4;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.testkit.doris.ColumnType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Converts values as one version does in one time zone. A value that does not convert becomes null. Integers and
 * decimals are {@link BigDecimal}s and arrays are lists.
 */
record Casts(DorisVersion version, ZoneId zone) {
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d+");
    private static final Pattern FRACTION = Pattern.compile("[+-]?\\d+\\.\\d*");
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,4})?");

    @Nullable
    Object parse(String text, ColumnType type) {
        return switch (type.kind()) {
            case CHAR, VARCHAR, STRING -> text;
            case BOOLEAN -> bool(text.trim().toLowerCase(Locale.ROOT));
            case TINYINT, SMALLINT, INT, BIGINT, LARGEINT -> integer(text.trim(), type);
            case FLOAT, DOUBLE -> floating(text.trim(), type);
            case DECIMAL -> NUMBER.matcher(text.trim()).matches() ? decimal(new BigDecimal(text.trim()), type) : null;
            case DATE -> Timestamp.parse(text.trim(), Timestamp.DATE, zone);
            case DATETIME ->
                version == V4 && text.matches("\\d{10}") ? null : Timestamp.parse(text.trim(), type.scale(), zone);
            case IPV4, IPV6 -> IpAddress.parse(text, type.is(Kind.IPV6));
            case JSON -> Document.json(text, version);
            case VARIANT -> variant(text, type);
            case ARRAY -> array(text, type.element());
            case MAP, STRUCT, TIMESTAMPTZ -> throw SqlError.notModelled("values of type " + type);
        };
    }

    /** Refuses the pairs of types that the planner refuses. */
    void checkPossible(ColumnType from, ColumnType to) {
        boolean fromArray =
                from.is(Kind.ARRAY) && !to.is(Kind.ARRAY) && !to.isDocument() && !(to.isText() && version == V4);
        boolean toArray = to.is(Kind.ARRAY) && !from.is(Kind.ARRAY) && !from.isText() && !from.isDocument();
        boolean toJson = version == V4 && to.is(Kind.JSON) && (from.isTime() || from.is(Kind.IPV4, Kind.IPV6));
        SqlError.refuseIf(
                fromArray || toArray || toJson, "can not cast from origin type %s to target type=%s", from, to);
    }

    /** SQL's CAST. */
    @Nullable
    Object cast(@Nullable Object value, ColumnType type) {
        if (value == null) {
            return null;
        }
        if (value instanceof List<?> elements && type.is(Kind.ARRAY)) {
            return elements.stream()
                    .map(element -> cast(element, type.element()))
                    .toList();
        }
        if (value instanceof List<?> elements && type.isDocument()) {
            return parse(new ValueText(version).arrayAsJson(elements), type);
        }
        if (value instanceof Document document && !type.isText()) {
            return fromDocument(document, type);
        }
        if (value instanceof Float || value instanceof Double) {
            double number = ((Number) value).doubleValue();
            if (type.is(Kind.JSON)) {
                return Document.json(value.toString(), version);
            }
            if (type.isFloating() || (type.isInteger() && Double.isFinite(number))) {
                return type.isFloating()
                        ? floating(Double.toString(number), type)
                        : fitted(new BigDecimal(number), type);
            }
        }
        if (value instanceof BigDecimal number && (type.isInteger() || type.is(Kind.BOOLEAN))) {
            return type.isInteger() ? fitted(number, type) : (Object) (number.signum() != 0);
        }
        if (value instanceof Document document
                && document.variant()
                && document.tree().isTextual()) {
            return document.tree().asText();
        }
        return parse(new ValueText(version).of(value), type);
    }

    private @Nullable Object fromDocument(Document document, ColumnType type) {
        JsonNode tree = document.tree();
        if (type.isDocument()) {
            // Before 4, only a cast to a string reassembles a VARIANT's sub-columns.
            boolean lost = document.variant() && type.is(Kind.JSON) && tree.isObject() && version != V4;
            return lost ? null : parse(tree.toString(), type);
        }
        if (tree.isArray() && type.is(Kind.ARRAY)) {
            return tree.valueStream()
                    .map(element -> cast(new Document(element, false), type.element()))
                    .toList();
        }
        return tree.isValueNode() && !tree.isNull() ? parse(tree.asText(), type) : null;
    }

    private Document variant(String text, ColumnType type) {
        return Document.variant(type.members().isEmpty() ? text : Document.typed(text, type.members()), version);
    }

    private @Nullable Boolean bool(String text) {
        return switch (text) {
            case "1", "true" -> Boolean.TRUE;
            case "0", "false" -> Boolean.FALSE;
            case "yes", "on", "t" -> version == V4 ? Boolean.TRUE : null;
            case "no", "off", "f" -> version == V4 ? Boolean.FALSE : null;
            default -> null;
        };
    }

    private @Nullable BigDecimal integer(String text, ColumnType type) {
        boolean readable = INTEGER.matcher(text).matches()
                || (version != V2_1 && FRACTION.matcher(text).matches());
        return readable ? fitted(new BigDecimal(text), type) : null;
    }

    private static @Nullable BigDecimal fitted(BigDecimal number, ColumnType type) {
        if (type.isInteger()) {
            BigInteger whole = number.toBigInteger();
            return whole.bitLength() < type.bits() ? new BigDecimal(whole) : null;
        }
        BigDecimal rounded = number.setScale(type.scale(), RoundingMode.HALF_UP);
        return rounded.precision() <= type.size() ? rounded : null;
    }

    /** 2.1 stores the largest value that fits in place of one that does not. */
    private @Nullable BigDecimal decimal(BigDecimal number, ColumnType type) {
        BigDecimal largest = new BigDecimal("9".repeat(type.size())).movePointLeft(type.scale());
        return fitted(version == V2_1 ? number.min(largest).max(largest.negate()) : number, type);
    }

    private @Nullable Number floating(String text, ColumnType type) {
        if (!NUMBER.matcher(text).matches() && !text.matches("NaN|-?Infinity")) {
            return null;
        }
        Number number = type.is(Kind.FLOAT) ? (Number) Float.valueOf(text) : (Number) Double.valueOf(text);
        return version == V4 || Double.isFinite(number.doubleValue()) ? number : null;
    }

    private @Nullable List<?> array(String text, ColumnType element) {
        List<String> pieces = ArrayText.split(text);
        if (pieces == null) {
            return null;
        }
        return pieces.stream()
                .map(piece -> piece.equals("null")
                        ? null
                        : element.isText() ? ArrayText.string(piece) : parse(ArrayText.unquoted(piece), element))
                .toList();
    }
}
