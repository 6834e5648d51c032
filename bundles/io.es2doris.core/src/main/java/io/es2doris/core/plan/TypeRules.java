package io.es2doris.core.plan;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.document.DateReader;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.plan.Content.Part;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** The columns that each kind of field takes, and their types, from the mapping alone. */
final class TypeRules {
    static final DorisType LONGEST_VARCHAR = new DorisType.Varchar(DorisType.Varchar.MAX_BYTES);
    /** Elasticsearch refuses a longer document id. */
    static final DorisType ID = new DorisType.Varchar(512);

    private final DorisType ipType;
    private final boolean ignoresLongKeywords;

    TypeRules(TableDraft draft) {
        ipType = draft.job.value(TableKeys.IP_TYPE);
        ignoresLongKeywords = draft.source.mappings().stream()
                .map(IndexMapping::settings)
                .anyMatch(settings ->
                        settings.containsKey("mapping.ignore_above") || "logsdb".equals(settings.get("mode")));
    }

    static List<Part> parts(Field field) {
        return switch (field.kind()) {
            case RANGE -> List.of(Part.LOWER_BOUND, Part.UPPER_BOUND);
            case JOIN -> List.of(Part.RELATION, Part.PARENT_ID);
            case AGGREGATE_METRIC -> {
                String metrics = field.parameter("metrics").orElse("");
                List<Part> all = List.of(Part.MIN, Part.MAX, Part.SUM, Part.COUNT);
                List<Part> listed =
                        Lists.filter(all, part -> metrics.contains(part.suffix().substring(1)));
                yield listed.isEmpty() ? all : listed;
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
                    case TEXT -> field.type().equals("semantic_text") ? PlanCode.SEMANTIC_SEARCH_LOST.at(path) : null;
                    case DIGESTED -> PlanCode.KEPT_AS_WRITTEN.at(path, field.type(), type.sql());
                    case OPAQUE ->
                        field.type().equals(Field.MIXED) ? null : opaque(field).at(path, field.type(), type.sql());
                    default -> null;
                });
    }

    /** What to say of a type with nothing like it in Doris. */
    private static PlanCode opaque(Field field) {
        return switch (field.type()) {
            case "geo_shape", "shape", "xy_shape", "percolator", "completion" -> PlanCode.SEARCH_ONLY_TYPE;
            case "sparse_vector", "rank_features", "rank_vectors", "semantic" -> PlanCode.SEARCH_ONLY_TYPE;
            case "histogram", "exponential_histogram", "tdigest", "attachment" -> PlanCode.KEPT_AS_WRITTEN;
            default -> PlanCode.UNKNOWN_TYPE;
        };
    }

    /** Lucene refuses a term over 32,766 bytes, but only if it sees it: {@code ignore_above} lets any length through. */
    private boolean isBounded(Field field) {
        boolean unseen = field.has("index", "false") && field.has("doc_values", "false");
        boolean ignored = field.parameters().containsKey("ignore_above")
                || (ignoresLongKeywords && field.type().equals("keyword"));
        boolean unchecked =
                field.has(Field.RUNTIME, "true") || field.parameters().containsKey(Field.WIDENED_FROM);
        return !unseen && !ignored && !unchecked;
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
