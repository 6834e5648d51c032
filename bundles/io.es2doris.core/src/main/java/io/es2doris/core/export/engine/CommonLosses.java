package io.es2doris.core.export.engine;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.SourceJson;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.export.format.ExportFindings;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;

/** What both engines lose, and no job can prevent. */
final class CommonLosses {
    private CommonLosses() {}

    /** @param stoppers the planner's findings that mean a value which this engine cannot keep */
    static void find(TablePlan table, Profile profile, Set<Code> stoppers, ExportFindings findings) {
        boolean unseen = profile.documents().isEmpty() && profile.sampled() == 0;
        findings.add((unseen ? ExportCode.ENGINE_UNPROFILED : ExportCode.ENGINE_SAMPLE_ONLY)
                .at(table.source().name()));
        for (Source.Member member : table.source().members()) {
            member.aliases().forEach(alias -> findings.lose(ExportCode.ENGINE_IGNORES_ALIAS.at(alias)));
        }
        EnumSet.of(Content.Meta.ROUTING, Content.Meta.TYPE, Content.Meta.PARENT).stream()
                .filter(table::has)
                .forEach(meta -> findings.lose(ExportCode.ENGINE_DROPS_IDENTITY.at(meta.columnName())));
        for (Diagnostic planned : table.diagnostics()) {
            if (planned.code() == PlanCode.UNMAPPED_KEYS) {
                findings.lose(ExportCode.ENGINE_DROPS_UNMAPPED.at(planned.field()));
            } else if (stoppers.contains(planned.code())) {
                findings.lose(ExportCode.ENGINE_STOPS.at(planned.field(), planned.code()));
            }
        }
        table.columns().stream()
                .flatMap(column -> column.field().stream().flatMap(Field::tree))
                .filter(field -> table.skipped().contains(field.path()))
                .forEach(field -> findings.lose(ExportCode.ENGINE_COPIES_SKIPPED.at(field.path())));
        table.fields().stream()
                .filter(field -> field.kind() != FieldKind.COMPUTED && isDotted(table, field.path()))
                .forEach(field -> findings.lose(ExportCode.ENGINE_DROPS_DOTTED.at(field.path())));
        if (table.readsLocalTimes()) {
            findings.lose(ExportCode.ENGINE_IGNORES_ZONE.at(table.name(), table.sourceZone()));
        }
        inSample(table, profile, findings);
    }

    private static boolean isDotted(TablePlan table, String key) {
        return key.contains(".") && !table.skipped().contains(key);
    }

    private static void inSample(TablePlan table, Profile profile, ExportFindings findings) {
        Set<String> variants = table.columns().stream()
                .filter(column -> column.type().isVariant() && !table.version().atLeast(4, 0))
                .map(Column::path)
                .collect(Collectors.toSet());
        Set<String> booleans = table.fields().stream()
                .flatMap(Field::tree)
                .filter(field -> field.kind() == FieldKind.BOOLEAN)
                .map(Field::path)
                .collect(Collectors.toSet());
        for (Document document : profile.sample()) {
            try {
                SourceJson.tree(document).forEachEntry((key, value) -> {
                    if (isDotted(table, key)) {
                        findings.lose(ExportCode.ENGINE_DROPS_DOTTED.at(key));
                    } else if (variants.contains(key) && changes(key, value, booleans)) {
                        findings.lose(ExportCode.ENGINE_VARIANT_CHANGES.at(key, table.version()));
                    }
                });
            } catch (IOException e) {
                // The profiler keeps only documents that it has read.
                throw new UncheckedIOException(e);
            }
        }
    }

    /** A mapped boolean is not changed by being 1: its mapping says how to read it. */
    private static boolean changes(String path, JsonNode value, Set<String> booleans) {
        if (value.isArray()) {
            return value.valueStream().anyMatch(item -> changes(path, item, booleans));
        } else if (value.isObject()) {
            return Json.keys(value).stream().anyMatch(key -> changes(path + "." + key, value.path(key), booleans));
        }
        return value.isBoolean() ? !booleans.contains(path) : value.isIntegralNumber() && !value.canConvertToLong();
    }
}
