package io.es2doris.core.plan;

import static io.es2doris.core.plan.TableDraft.TEXTS;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.Feature;
import io.es2doris.core.types.Model;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides whether a vector can have an ANN index. */
record VectorIndex(TableDraft draft, Model model) {
    /** A user who {@code asked} for the index vouches that every document has the vector. */
    Optional<Map<String, String>> properties(Column column, Field field, boolean asked) {
        String similarity = first(field, "similarity", "space_type", "method.space_type")
                .orElse(field.type().equals("knn_vector") ? "l2" : "cosine");
        Optional<String> dimensions = first(field, "dims", "dimension").filter(count -> count.matches("[1-9]\\d{0,4}"));
        boolean floats =
                first(field, "element_type", "data_type").orElse("float").equals("float")
                        && column.type().equals(new DorisType.Array(DorisType.Plain.FLOAT));
        String metric =
                switch (similarity) {
                    case "l2_norm", "l2" -> "l2_distance";
                    case "dot_product", "max_inner_product", "innerproduct" -> "inner_product";
                    default -> null;
                };
        String obstacle;
        if (!draft.version.has(Feature.ANN_INDEX)) {
            obstacle = TEXTS.get("vector.version", draft.version);
        } else if (model == Model.UNIQUE && !draft.version.has(Feature.ANN_INDEX_ON_UNIQUE)) {
            obstacle = TEXTS.get("vector.model", draft.version);
        } else if (metric == null) {
            obstacle = TEXTS.get("vector.similarity", similarity);
        } else if (dimensions.isEmpty() || !floats) {
            obstacle = TEXTS.get("vector.shape");
        } else if (!asked && !draft.profile.field(field.path()).missing().certainlyNone()) {
            obstacle = TEXTS.get("vector.missing");
        } else {
            draft.report(PlanCode.VECTOR_INDEXED, field.path());
            return Optional.of(Map.of("index_type", "hnsw", "metric_type", metric, "dim", dimensions.get()));
        }
        draft.report(PlanCode.VECTOR_NOT_INDEXED, field.path(), obstacle);
        return Optional.empty();
    }

    private static Optional<String> first(Field field, String... keys) {
        return Stream.of(keys).flatMap(key -> field.parameter(key).stream()).findFirst();
    }
}
