package io.es2doris.core.export.engine;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.SourceJson;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.DorisType;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What both engines lose, and no job can prevent. */
final class CommonLosses {
    private static final Set<Content.Meta> UNREADABLE =
            EnumSet.of(Content.Meta.ROUTING, Content.Meta.TYPE, Content.Meta.PARENT);

    private final TablePlan table;
    private final Set<Diagnostic> losses = new LinkedHashSet<>();

    private CommonLosses(TablePlan table) {
        this.table = table;
    }

    /** @param stoppers the planner's findings that mean a value which this engine cannot keep */
    static List<Diagnostic> of(TablePlan table, Profile profile, Set<PlanCode> stoppers) {
        CommonLosses found = new CommonLosses(table);
        found.ofPlan(stoppers);
        found.ofSample(profile);
        return List.copyOf(found.losses);
    }

    static Diagnostic caveat(TablePlan table, Profile profile) {
        return (profile.documents().isEmpty() && profile.sampled() == 0
                        ? EngineCode.ENGINE_UNPROFILED
                        : EngineCode.ENGINE_SAMPLE_ONLY)
                .at(table.source().name());
    }

    private void ofPlan(Set<PlanCode> stoppers) {
        table.source().members().stream()
                .flatMap(member -> member.aliases().stream())
                .forEach(alias -> losses.add(EngineCode.ENGINE_IGNORES_ALIAS.at(alias)));
        UNREADABLE.stream()
                .filter(table::has)
                .forEach(meta -> losses.add(EngineCode.ENGINE_DROPS_IDENTITY.at(meta.columnName())));
        for (Diagnostic planned : table.diagnostics()) {
            if (planned.code() == PlanCode.UNMAPPED_KEYS) {
                losses.add(EngineCode.ENGINE_DROPS_UNMAPPED.at(planned.field()));
            } else if (planned.code() instanceof PlanCode code && stoppers.contains(code)) {
                losses.add(EngineCode.ENGINE_STOPS.at(planned.field(), code.name()));
            }
        }
        table.columns().stream()
                .flatMap(column -> column.field().stream())
                .flatMap(Field::tree)
                .filter(field -> table.skipped().contains(field.path()))
                .forEach(field -> losses.add(EngineCode.ENGINE_COPIES_SKIPPED.at(field.path())));
        table.fields().stream()
                .filter(field -> field.path().contains(".")
                        && field.kind() != FieldKind.COMPUTED
                        && !table.skipped().contains(field.path()))
                .forEach(field -> losses.add(EngineCode.ENGINE_DROPS_DOTTED.at(field.path())));
    }

    private void ofSample(Profile profile) {
        Set<String> variants = table.columns().stream()
                .filter(column -> column.type() == DorisType.Plain.VARIANT
                        && !table.version().atLeast(4, 0))
                .map(Column::path)
                .collect(Collectors.toSet());
        Set<String> booleans = table.fields().stream()
                .flatMap(Field::tree)
                .filter(field -> field.kind() == FieldKind.BOOLEAN)
                .map(Field::path)
                .collect(Collectors.toSet());
        for (Document document : profile.sample()) {
            try {
                for (Map.Entry<String, JsonNode> member :
                        SourceJson.tree(document).properties()) {
                    String key = member.getKey();
                    if (key.contains(".") && !table.skipped().contains(key)) {
                        losses.add(EngineCode.ENGINE_DROPS_DOTTED.at(key));
                    } else if (variants.contains(key) && changes(key, member.getValue(), booleans)) {
                        losses.add(EngineCode.ENGINE_VARIANT_CHANGES.at(key, table.version()));
                    }
                }
            } catch (IOException e) {
                // The profiler keeps only documents that it has read.
                throw new UncheckedIOException(e);
            }
        }
    }

    /** A mapped boolean is not changed by being 1: its mapping says how to read it. */
    private static boolean changes(String path, JsonNode value, Set<String> booleans) {
        if (value.isContainerNode()) {
            return value.isArray()
                    ? value.valueStream().anyMatch(item -> changes(path, item, booleans))
                    : value.propertyStream()
                            .anyMatch(member -> changes(path + "." + member.getKey(), member.getValue(), booleans));
        }
        return value.isBoolean() ? !booleans.contains(path) : value.isIntegralNumber() && !value.canConvertToLong();
    }
}
