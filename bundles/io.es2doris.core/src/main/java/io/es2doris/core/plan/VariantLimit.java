package io.es2doris.core.plan;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.types.DorisType.Plain;
import io.es2doris.core.types.Feature;
import java.util.Map;
import java.util.TreeMap;

/** Keeps a table under the number of columns and VARIANT paths at which older back ends fail every load. */
final class VariantLimit {
    /** It holds for a tablet's whole schema, not for each column. */
    static final int LIMIT = 2048;

    private VariantLimit() {}

    static void apply(TableDraft draft) {
        if (draft.version.has(Feature.UNLIMITED_VARIANT_PATHS)) {
            return;
        }
        Map<Integer, Integer> paths = new TreeMap<>();
        for (int i = 0; i < draft.columns.size(); i++) {
            if (draft.columns.get(i).type() == Plain.VARIANT) {
                paths.put(i, paths(draft, draft.columns.get(i).field().orElseThrow()));
            }
        }
        long total = draft.columns.size()
                + paths.values().stream().mapToLong(count -> count).sum();
        for (Map.Entry<Integer, Integer> widest : paths.entrySet().stream()
                .sorted(Map.Entry.<Integer, Integer>comparingByValue().reversed())
                .toList()) {
            Column column = draft.columns.get(widest.getKey());
            Field field = column.field().orElseThrow();
            if (draft.options.column(field.path()).type().isPresent()
                    || draft.options.types().containsKey(field.type())) {
                continue;
            }
            if (total > LIMIT) {
                total -= widest.getValue();
                draft.columns.set(widest.getKey(), column.withType(Plain.JSON));
                draft.report(
                        PlanCode.TOO_MANY_PATHS,
                        field.path(),
                        Texts.count(widest.getValue()),
                        Texts.count(LIMIT),
                        draft.version);
            } else if (isOpen(field) && draft.profile.sampled() == 0) {
                draft.report(PlanCode.VARIANT_PATHS_OPEN, field.path(), draft.version, Texts.count(LIMIT));
            }
        }
    }

    private static int paths(TableDraft draft, Field field) {
        int seen = draft.profile.field(field.path()).paths();
        int mapped = (int) field.tree()
                .filter(inner -> inner.children().isEmpty() && inner.kind() != FieldKind.COMPUTED)
                .count();
        return Math.max(seen, mapped);
    }

    private static boolean isOpen(Field field) {
        return field.kind() == FieldKind.FLATTENED || field.has("enabled", "false") || field.has("dynamic", "false");
    }
}
