package io.es2doris.core.plan;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.DorisType.Plain;
import io.es2doris.core.types.Feature;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Keeps a table under the number of columns and VARIANT paths at which older back ends fail every load. */
record VariantLimit(TableDraft draft) {
    /** It holds for a tablet's whole schema, not for each column. */
    static final int LIMIT = 2048;

    void apply() {
        if (draft.version.has(Feature.UNLIMITED_VARIANT_PATHS)) {
            return;
        }
        List<Column> widestFirst = draft.columns.stream()
                .filter(column -> column.type() == Plain.VARIANT)
                .sorted(Comparator.comparingLong(this::paths).reversed())
                .toList();
        long total = draft.columns.size()
                + widestFirst.stream().mapToLong(this::paths).sum();
        for (Column column : widestFirst) {
            Field field = column.field().orElseThrow();
            if (draft.job.has(TableKeys.COLUMN_TYPE.of(field.path()))
                    || draft.job.has(TableKeys.TYPE.of(field.type()))) {
                continue;
            }
            if (total > LIMIT) {
                total -= paths(column);
                draft.replace(column, column.withType(Plain.JSON));
                String paths = Texts.count(paths(column));
                draft.report(PlanCode.TOO_MANY_PATHS, field.path(), paths, Texts.count(LIMIT), draft.version);
            } else if (isOpen(field) && draft.profile.sampled() == 0) {
                draft.report(PlanCode.VARIANT_PATHS_OPEN, field.path(), draft.version, Texts.count(LIMIT));
            }
        }
    }

    private long paths(Column column) {
        Stream<Field> inside = column.field().orElseThrow().tree().filter(inner -> inner.kind() != FieldKind.COMPUTED);
        long mapped = inside.filter(inner -> inner.children().isEmpty()).count();
        return Math.max(draft.profile.field(column.path()).paths(), mapped);
    }

    static boolean isOpen(Field field) {
        return field.kind() == FieldKind.FLATTENED || field.has("enabled", "false") || field.has("dynamic", "false");
    }
}
