package io.es2doris.core.convert;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.plan.Layout;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.schema.TableResult;
import io.es2doris.core.text.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A plan as {@code --format json} prints it. */
public final class PlanJson {
    private PlanJson() {}

    public static String of(Plan plan, List<TableResult> results) {
        ObjectNode root = Json.object();
        ArrayNode tables = root.putArray("tables");
        Map<String, TableResult> byName = results.stream()
                .collect(Collectors.toMap(result -> result.table().table(), result -> result));
        for (TablePlan table : plan.tables()) {
            table(tables.addObject(), plan, table, Optional.ofNullable(byName.get(table.name())));
        }
        diagnostics(root, plan.diagnostics());
        return root.toPrettyString() + "\n";
    }

    private static void table(ObjectNode node, Plan plan, TablePlan table, Optional<TableResult> result) {
        Layout layout = table.layout();
        node.put("name", table.name());
        table.source().indices().forEach(node.putArray("sources")::add);
        node.put("model", lower(layout.model()));
        layout.keys().forEach(node.putArray("keys")::add);
        node.putNull("partition");
        layout.partition()
                .ifPresent(by ->
                        node.putObject("partition").put("column", by.column()).put("unit", lower(by.unit())));
        node.put("ddl", table.hasErrors() ? "" : plan.script(table));
        ArrayNode columns = node.putArray("columns");
        table.columns().forEach(column -> columns.addObject()
                .put("name", column.name())
                .put("type", column.type().sql())
                .put("nullable", column.nullable())
                .put("field", column.field().map(Field::path).orElse(null)));
        table.children().forEach(child -> node.withArray("children")
                .addObject()
                .put("name", child.table().name())
                .put("field", child.path()));
        diagnostics(node, table.diagnostics());
        result.filter(applied -> !table.hasErrors()).ifPresent(applied -> {
            node.put("result", lower(applied.status()));
            applied.statements().forEach(node.putArray("alter")::add);
            diagnostics(node, applied.diagnostics());
        });
    }

    /** Adds them to the owner's list, which is there even if empty. */
    public static void diagnostics(ObjectNode owner, List<Diagnostic> diagnostics) {
        ArrayNode list = owner.withArrayProperty("diagnostics");
        diagnostics.forEach(found -> list.addObject()
                .put("severity", found.severity().label())
                .put("code", found.code().name())
                .put("field", found.field())
                .put("cause", found.cause())
                .put("fix", found.fix()));
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
