package io.es2doris.core.document;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the values of a range field as two inclusive bounds. */
public final class RangeReader {
    /**
     * @param lower as a {@link ScalarReader} gives it; {@link ScalarReader#ABSENT} if there is none
     * @param exact false if a bound is exclusive and has no neighbour to stand for it, as with a real number
     */
    public record Range(Object lower, Object upper, boolean exact) {}

    private static final List<String> BOUNDS = List.of("gte", "gt", "lte", "lt");
    private static final Pattern NETWORK = Pattern.compile("([^/]+)/(\\d{1,3})");

    private final FieldKind kind;
    private final ScalarReader bounds;

    public RangeReader(Field field, IndexMapping mapping) {
        kind = field.bound().kind();
        bounds = ScalarReader.of(field.bound(), mapping);
    }

    /** Null if the value is no range. */
    public @Nullable Range read(JsonNode value) {
        if (value.isTextual() && kind == FieldKind.IP) {
            return network(value.asText());
        } else if (!value.isObject() || !value.propertyStream().allMatch(RangeReader::isBound)) {
            return null;
        }
        boolean above = value.hasNonNull("gt");
        boolean below = value.hasNonNull("lt");
        if ((above && value.hasNonNull("gte")) || (below && value.hasNonNull("lte"))) {
            return null;
        }
        Object lower = bound(value.path(above ? "gt" : "gte"), above ? 1 : 0);
        Object upper = bound(value.path(below ? "lt" : "lte"), below ? -1 : 0);
        boolean exact = kind != FieldKind.FLOATING || !(above || below);
        return lower == null || upper == null ? null : new Range(lower, upper, exact);
    }

    private static boolean isBound(Map.Entry<String, JsonNode> member) {
        return BOUNDS.contains(member.getKey()) && member.getValue().isValueNode();
    }

    private @Nullable Object bound(JsonNode written, int inward) {
        if (written.isMissingNode() || written.isNull()) {
            return ScalarReader.ABSENT;
        }
        Object value = kind.isDate() ? date(written.asText()) : bounds.read(written.asText());
        if (inward == 0) {
            return value;
        } else if (value instanceof BigDecimal number && kind.isInteger()) {
            return number.add(BigDecimal.valueOf(inward));
        } else if (value instanceof Instant instant) {
            return instant.plusMillis(inward);
        }
        return value instanceof IpAddress address ? address.step(inward) : value;
    }

    /** A date, perhaps followed by arithmetic such as {@code ||+1M/d}. */
    private @Nullable Object date(String text) {
        int bars = text.indexOf("||");
        Object anchor = bounds.read(bars < 0 ? text : text.substring(0, bars));
        if (bars < 0 || !(anchor instanceof Instant start)) {
            return anchor;
        }
        return DateMath.apply(start.atZone(ZoneOffset.UTC), text.substring(bars + 2))
                .map(ZonedDateTime::toInstant)
                .orElse(null);
    }

    private static @Nullable Range network(String text) {
        Matcher network = NETWORK.matcher(text);
        IpAddress address = network.matches() ? IpAddress.read(network.group(1)) : null;
        if (address == null) {
            return null;
        }
        int prefix = Integer.parseInt(network.group(2)) + (text.indexOf(':') < 0 ? 96 : 0);
        if (prefix > 128) {
            return null;
        }
        IpAddress first = address.edge(prefix, false);
        return new Range(first, address.edge(prefix, true), first.equals(address));
    }
}
