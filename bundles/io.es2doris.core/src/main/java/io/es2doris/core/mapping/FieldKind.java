package io.es2doris.core.mapping;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Elasticsearch and OpenSearch types, grouped by what their values look like in {@code _source}. */
public enum FieldKind {
    BYTE("byte"),
    SHORT("short"),
    INTEGER("integer"),
    LONG("long"),
    UNSIGNED_LONG("unsigned_long"),
    BOOLEAN("boolean"),
    FLOATING("double", "float", "half_float", "rank_feature"),
    SCALED_FLOAT("scaled_float"),
    KEYWORD("keyword", "constant_keyword", "version", "counted_keyword", "icu_collation_keyword"),
    TEXT("text", "match_only_text", "search_as_you_type", "annotated_text", "pattern_text", "semantic_text"),
    WILDCARD("wildcard"),
    BINARY("binary"),
    /** Indexed as a number worked out from a text; {@code _source} has the text. */
    DIGESTED("token_count", "murmur3"),
    DATE("date"),
    DATE_NANOS("date_nanos"),
    IP("ip"),
    RANGE("integer_range", "long_range", "float_range", "double_range", "date_range", "ip_range"),
    AGGREGATE_METRIC("aggregate_metric_double"),
    OBJECT("object", "passthrough"),
    FLATTENED("flattened", "flat_object"),
    NESTED("nested"),
    GEO_POINT("geo_point"),
    POINT("point", "xy_point"),
    VECTOR("dense_vector", "knn_vector"),
    JOIN("join"),
    /** Never in {@code _source}: an alias, or a field that a script computes. */
    COMPUTED("alias", Field.SCRIPTED),
    /** Any JSON, kept as written: shapes, percolator queries, types that clash, and types unknown to us. */
    OPAQUE;

    private static final Map<String, FieldKind> BY_TYPE = new HashMap<>();

    static {
        for (FieldKind kind : values()) {
            kind.types.forEach(type -> BY_TYPE.put(type, kind));
        }
    }

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> types;

    FieldKind(String... types) {
        this.types = List.of(types);
    }

    public static FieldKind of(String type) {
        return BY_TYPE.getOrDefault(type, OPAQUE);
    }

    public boolean isInteger() {
        return compareTo(UNSIGNED_LONG) <= 0;
    }

    /** False for a number beyond the range of this kind of integer. Each kind is twice as wide as the one before. */
    public boolean holds(BigDecimal number) {
        if (!isInteger() || number.precision() - number.scale() < 3) {
            return true;
        }
        if (number.precision() - number.scale() > 20) {
            return false;
        }
        BigInteger whole = number.toBigInteger();
        return this == UNSIGNED_LONG
                ? whole.signum() >= 0 && whole.bitLength() <= Long.SIZE
                : whole.bitLength() < Byte.SIZE << ordinal();
    }

    public boolean isNumber() {
        return isInteger() || this == FLOATING || this == SCALED_FLOAT;
    }

    public boolean isDate() {
        return this == DATE || this == DATE_NANOS;
    }

    public boolean isString() {
        return this == KEYWORD || this == TEXT || this == WILDCARD || this == BINARY || this == DIGESTED;
    }

    /** One value is one JSON string, number or boolean. */
    public boolean isScalar() {
        return isNumber() || isDate() || isString() || this == BOOLEAN || this == IP;
    }
}
