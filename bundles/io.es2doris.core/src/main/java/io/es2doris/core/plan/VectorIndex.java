package io.es2doris.core.plan;

import static io.es2doris.core.plan.TableDraft.TEXTS;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.Feature;
import io.es2doris.core.types.Model;
import java.util.Map;
import java.util.Optional;

/** Decides whether a vector can have an ANN index. A user who {@code asked} for it vouches that every document has one. */
record VectorIndex(TableDraft draft, Model model) {
    private static final String INNER_PRODUCT = "inner_product";

    /** Whether all that keeps it from an index is that Doris has none for cosines. */
    boolean needsUnitLength(Column column, Field field, boolean asked) {
        return field.similarity().matches("cosine|cosinesimil")
                && obstacle(column, field, INNER_PRODUCT, asked).isEmpty();
    }

    Optional<Map<String, String>> properties(Column column, Field field, boolean asked) {
        boolean unit = column.part() == Content.Part.UNIT;
        String metric =
                switch (field.similarity()) {
                    case "l2_norm", "l2" -> "l2_distance";
                    case "dot_product", "max_inner_product", "innerproduct" -> INNER_PRODUCT;
                    default -> unit ? INNER_PRODUCT : "";
                };
        Optional<String> obstacle = obstacle(column, field, metric, asked);
        if (obstacle.isPresent()) {
            draft.report(PlanCode.VECTOR_NOT_INDEXED, field.path(), obstacle.get());
            return Optional.empty();
        }
        draft.report(unit ? PlanCode.VECTOR_IN_UNIT_LENGTH : PlanCode.VECTOR_INDEXED, field.path(), column.name());
        return Optional.of(Map.of(
                "index_type",
                "hnsw",
                "metric_type",
                metric,
                "dim",
                field.dimensions().orElse("")));
    }

    private Optional<String> obstacle(Column column, Field field, String metric, boolean asked) {
        boolean floats = field.parameter("element_type")
                        .or(() -> field.parameter("data_type"))
                        .orElse("float")
                        .equals("float")
                && column.type().equals(new DorisType.Array(DorisType.Plain.FLOAT));
        String obstacle = null;
        if (!draft.version.has(Feature.ANN_INDEX)) {
            obstacle = TEXTS.get("vector.version", draft.version);
        } else if (model == Model.UNIQUE && !draft.version.has(Feature.ANN_INDEX_ON_UNIQUE)) {
            obstacle = TEXTS.get("vector.model", draft.version);
        } else if (!field.dimensions().orElse("").matches("[1-9]\\d{0,4}") || !floats) {
            obstacle = TEXTS.get("vector.shape");
        } else if (!asked && !draft.profile.field(field.path()).missing().certainlyNone()) {
            obstacle = TEXTS.get("vector.missing");
        } else if (metric.isEmpty()) {
            obstacle = TEXTS.get("vector.similarity", field.similarity());
        }
        return Optional.ofNullable(obstacle);
    }
}
