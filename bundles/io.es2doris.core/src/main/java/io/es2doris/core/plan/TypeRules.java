package io.es2doris.core.plan;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.document.DateReader;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.plan.Content.Part;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The columns that each kind of field takes, and their types, from the mapping alone. */
final class TypeRules {
    static final DorisType LONGEST_VARCHAR = new DorisType.Varchar(DorisType.Varchar.MAX_BYTES);
    /** Elasticsearch refuses a longer document id. */
    static final DorisType ID = new DorisType.Varchar(512);

    private static final Map<String, Part> METRICS =
            Map.of("min", Part.MIN, "max", Part.MAX, "sum", Part.SUM, "value_count", Part.COUNT);

    /** Types with nothing like them in Doris, and what to say of each. Any other such type is unknown. */
    private static final Map<String, PlanCode> OPAQUE_TYPES = new HashMap<>();

    static {
        Stream.of(
                        "geo_shape",
                        "shape",
                        "xy_shape",
                        "percolator",
                        "completion",
                        "sparse_vector",
                        "rank_features",
                        "rank_vectors",
                        "semantic_text",
                        "semantic")
                .forEach(type -> OPAQUE_TYPES.put(type, PlanCode.SEARCH_ONLY_TYPE));
        Stream.of("histogram", "exponential_histogram", "tdigest", "attachment")
                .forEach(type -> OPAQUE_TYPES.put(type, PlanCode.KEPT_AS_WRITTEN));
    }

    private final DorisType ipType;
    private final boolean ignoresLongKeywords;

    TypeRules(PlanRequest request) {
        ipType = request.options().ipType();
        ignoresLongKeywords = request.source().mappings().stream()
                .map(IndexMapping::settings)
                .anyMatch(settings ->
                        settings.containsKey("mapping.ignore_above") || "logsdb".equals(settings.get("mode")));
    }

    static List<Part> parts(Field field) {
        return switch (field.kind()) {
            case RANGE -> List.of(Part.LOWER_BOUND, Part.UPPER_BOUND);
            case JOIN -> List.of(Part.RELATION, Part.PARENT_ID);
            case AGGREGATE_METRIC -> {
                List<Part> listed = Stream.of(
                                field.parameter("metrics").orElse("").split(",", -1))
                        .filter(METRICS::containsKey)
                        .map(METRICS::get)
                        .distinct()
                        .sorted()
                        .toList();
                yield listed.isEmpty() ? List.of(Part.MIN, Part.MAX, Part.SUM, Part.COUNT) : listed;
            }
            default -> List.of(Part.WHOLE);
        };
    }

    DorisType type(Field field, Part part) {
        return switch (field.kind()) {
            case BYTE -> Plain.TINYINT;
            case SHORT -> Plain.SMALLINT;
            case INTEGER -> Plain.INT;
            case LONG -> Plain.BIGINT;
            case UNSIGNED_LONG -> Plain.LARGEINT;
            case BOOLEAN -> Plain.BOOLEAN;
            // _source keeps every digit, whatever the index rounds to.
            case FLOATING -> Plain.DOUBLE;
            case SCALED_FLOAT -> scaled(field);
            case KEYWORD -> isBounded(field) ? LONGEST_VARCHAR : Plain.STRING;
            case TEXT -> Plain.TEXT;
            case WILDCARD, BINARY, DIGESTED -> Plain.STRING;
            case DATE -> DateReader.isDateOnly(field) ? Plain.DATE : new DorisType.DateTime(3);
            case DATE_NANOS -> new DorisType.DateTime(DorisType.DateTime.MAX_DIGITS);
            case IP -> ipType;
            case RANGE ->
                field.bound().kind() == FieldKind.IP ? new DorisType.Varchar(64) : type(field.bound(), Part.WHOLE);
            case AGGREGATE_METRIC -> part == Part.COUNT ? Plain.BIGINT : Plain.DOUBLE;
            case OBJECT, FLATTENED, NESTED, GEO_POINT, POINT -> Plain.VARIANT;
            case VECTOR -> new DorisType.Array(Plain.FLOAT);
            case JOIN -> part == Part.PARENT_ID ? ID : LONGEST_VARCHAR;
            case COMPUTED, OPAQUE -> Plain.JSON;
        };
    }

    /** What the user should know of a field that takes these columns. */
    static Optional<Diagnostic> remark(Field field, DorisType type) {
        String path = field.path();
        return Optional.ofNullable(
                switch (field.kind()) {
                    case NESTED -> PlanCode.NESTED_AS_VARIANT.at(path);
                    case GEO_POINT -> PlanCode.POINT_AS_VARIANT.at(path, "{lat, lon}");
                    case POINT -> PlanCode.POINT_AS_VARIANT.at(path, "{x, y}");
                    case JOIN -> PlanCode.JOIN_AS_COLUMNS.at(path);
                    case RANGE -> PlanCode.RANGE_AS_COLUMNS.at(path);
                    case DATE_NANOS -> PlanCode.NANOSECONDS_CUT.at(path);
                    case DIGESTED -> PlanCode.KEPT_AS_WRITTEN.at(path, field.type(), type.sql());
                    case OPAQUE ->
                        field.type().equals(Field.MIXED)
                                ? null
                                : OPAQUE_TYPES
                                        .getOrDefault(field.type(), PlanCode.UNKNOWN_TYPE)
                                        .at(path, field.type(), type.sql());
                    default -> null;
                });
    }

    /** Lucene refuses a term over 32,766 bytes, but only if it sees it: {@code ignore_above} lets any length through. */
    private boolean isBounded(Field field) {
        boolean unseen = field.has("index", "false") && field.has("doc_values", "false");
        boolean ignored = field.parameters().containsKey("ignore_above")
                || (ignoresLongKeywords && field.type().equals("keyword"));
        return !unseen
                && !ignored
                && !field.has(Field.RUNTIME, "true")
                && !field.parameters().containsKey(Field.WIDENED_FROM);
    }

    private static DorisType scaled(Field field) {
        try {
            BigDecimal factor = new BigDecimal(field.parameter("scaling_factor").orElse("")).stripTrailingZeros();
            // The scaled value is a long, so more than 18 digits after the point would leave none before it.
            return factor.unscaledValue().equals(BigInteger.ONE) && factor.scale() <= 0 && factor.scale() >= -18
                    ? new DorisType.Decimal(DorisType.Decimal.MAX_PRECISION, -factor.scale())
                    : Plain.DOUBLE;
        } catch (NumberFormatException noFactor) {
            return Plain.DOUBLE;
        }
    }
}
