package io.es2doris.core.plan;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Warns where the documents that Elasticsearch returns are not what the mapping suggests. */
record SourceRules(TableDraft draft) {
    void check() {
        Source source = draft.source;
        if (draft.columns.isEmpty() && !(draft.forCopy && source.kind() != Source.Kind.FILE)) {
            draft.report(PlanCode.NO_FIELDS, source.name());
        }
        for (IndexMapping mapping : source.mappings()) {
            Map<String, String> root = mapping.root();
            if (!mapping.keepsSource() || "disabled".equalsIgnoreCase(sourceMode(mapping))) {
                draft.report(draft.forCopy ? PlanCode.SOURCE_NEEDED : PlanCode.SOURCE_DISABLED, mapping.name());
            } else if (isSynthetic(mapping)) {
                draft.report(PlanCode.SOURCE_SYNTHETIC, mapping.name());
            }
            for (String rule : List.of("includes", "excludes")) {
                String paths = root.getOrDefault("_source." + rule, "");
                if (!paths.isEmpty() && !(rule.equals("includes") && paths.equals("*"))) {
                    draft.report(PlanCode.SOURCE_PRUNED, mapping.name(), rule + " " + paths);
                }
            }
            if (!mapping.arrayHints().isEmpty()) {
                Set<String> paths = mapping.allFields().map(Field::path).collect(Collectors.toSet());
                mapping.arrayHints().stream()
                        .filter(hint -> !paths.contains(hint))
                        .forEach(hint -> draft.report(PlanCode.ARRAY_HINT_UNMATCHED, hint));
            }
            for (String setting : List.of("dynamic", "enabled")) {
                if ("false".equalsIgnoreCase(root.get(setting))) {
                    draft.report(PlanCode.DYNAMIC_OFF, mapping.name(), setting + ": false");
                }
            }
            if (source.kind() == Source.Kind.FILE
                    && root.containsKey("dynamic_templates")
                    && !draft.columns.isEmpty()) {
                draft.report(PlanCode.DYNAMIC_TEMPLATES, mapping.name());
            }
        }
    }

    private static String sourceMode(IndexMapping mapping) {
        return mapping.settings()
                .getOrDefault("mapping.source.mode", mapping.root().getOrDefault("_source.mode", ""));
    }

    private static boolean isSynthetic(IndexMapping mapping) {
        boolean implied =
                Set.of("time_series", "logsdb").contains(mapping.settings().getOrDefault("mode", ""))
                        && sourceMode(mapping).isEmpty();
        return implied
                || sourceMode(mapping).equalsIgnoreCase("synthetic")
                || "true".equals(mapping.settings().get("derived_source.enabled"));
    }
}
