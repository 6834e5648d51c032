package io.es2doris.core.plan;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** Warns where the documents that Elasticsearch returns are not what the mapping suggests. */
record SourceRules(TableDraft draft) {
    private static final int FIELDS_SHOWN = 10;

    /** As {@code index.version.created} spells it. */
    private static final long VERSION_9_2 = 9_035_000;

    void check() {
        Source source = draft.source;
        if (draft.columns.isEmpty() && !(draft.forCopy && source.kind() != Source.Kind.FILE)) {
            draft.report(PlanCode.NO_FIELDS, source.name());
        }
        for (IndexMapping mapping : source.mappings()) {
            Map<String, String> root = mapping.root();
            if (draft.forCopy
                    && !draft.job.has(SourceKeys.DOCS)
                    && !mapping.recovered().isEmpty()) {
                checkRecovered(mapping);
            } else {
                checkPruned(mapping);
            }
            if (mapping.keepsSource() && isSynthetic(mapping)) {
                draft.report(PlanCode.SOURCE_SYNTHETIC, mapping.name());
            }
            mapping.allFields()
                    .filter(field -> isRebuilt(field, mapping) && !isSkipped(field.path()))
                    .forEach(field -> draft.report(PlanCode.VECTOR_REBUILT, field.path()));
            Stream.of(CopyKeys.QUERY, CopyKeys.TIME_FIELD, CopyKeys.CATCH_UP_FIELD)
                    .filter(key ->
                            mapping.isSourceOnly() && !draft.job.text(key).isBlank())
                    .forEach(key -> draft.report(PlanCode.SOURCE_ONLY_UNSEARCHABLE, mapping.name(), key));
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

    private void checkPruned(IndexMapping mapping) {
        if (!mapping.keepsSource()) {
            draft.report(draft.forCopy ? PlanCode.SOURCE_NEEDED : PlanCode.SOURCE_DISABLED, mapping.name());
        }
        for (String rule : List.of("includes", "excludes")) {
            String paths = mapping.root().getOrDefault("_source." + rule, "");
            if (!paths.isEmpty() && !(rule.equals("includes") && paths.equals("*"))) {
                draft.report(PlanCode.SOURCE_PRUNED, mapping.name(), rule + " " + paths);
            }
        }
    }

    private void checkRecovered(IndexMapping mapping) {
        Set<String> recovered = mapping.recovered().keySet();
        List<String> wanted = Lists.filter(Lists.map(mapping.prunedFields(), Field::path), path -> !isSkipped(path));
        List<String> read = Lists.filter(wanted, recovered::contains);
        List<String> lost = Lists.filter(wanted, path -> !recovered.contains(path));
        if (!read.isEmpty()) {
            draft.report(PlanCode.SOURCE_RECOVERED, mapping.name(), Texts.list(read, FIELDS_SHOWN));
        }
        if (!lost.isEmpty()) {
            draft.report(
                    mapping.keepsSource() ? PlanCode.SOURCE_PRUNED : PlanCode.FIELDS_UNREADABLE,
                    mapping.name(),
                    Texts.list(lost, FIELDS_SHOWN));
        }
    }

    private boolean isSkipped(String path) {
        return draft.skipped.stream().anyMatch(skipped -> Field.isWithin(path, skipped));
    }

    /** A cosine vector is indexed at unit length, and multiplied back wherever {@code _source} does not keep it. */
    private static boolean isRebuilt(Field field, IndexMapping mapping) {
        if (!field.type().equals("dense_vector")
                || !field.has("similarity", "cosine")
                || !field.parameter("element_type").orElse("float").contains("float")) {
            return false;
        }
        String usual = String.valueOf(NumberUtils.toLong(mapping.settings().get("version.created")) >= VERSION_9_2);
        return Boolean.parseBoolean(mapping.settings().getOrDefault("mapping.exclude_source_vectors", usual))
                || isSynthetic(mapping)
                || mapping.recovered().containsKey(field.path());
    }

    private static boolean isSynthetic(IndexMapping mapping) {
        boolean implied = Set.of("time_series", "logsdb", "columnar", "logsdb_columnar")
                        .contains(mapping.settings().getOrDefault("mode", ""))
                && mapping.sourceMode().isEmpty();
        return implied
                || mapping.sourceMode().matches("(?i)synthetic|columnar_stored")
                || "true".equals(mapping.settings().get("derived_source.enabled"));
    }
}
