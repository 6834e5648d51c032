package io.es2doris.core.wizard;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.schema.Plan;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongFunction;

/** One table of a copy at a glance. A figure that the profile does not have is empty. */
public record TableSummary(String table, String source, String key, String documents, String size) {
    public static List<TableSummary> of(Plan plan) {
        return plan.tables().stream()
                .map(table -> new TableSummary(
                        new TableRef(plan.database(), table.name()).toString(),
                        Texts.list(table.source().indices(), 2),
                        table.layout().model() + " ("
                                + String.join(", ", table.layout().keys()) + ")",
                        text(plan.profile(table).documents(), Texts::count),
                        text(plan.profile(table).bytes(), Texts::bytes)))
                .toList();
    }

    static String text(OptionalLong figure, LongFunction<String> form) {
        return figure.isPresent() ? form.apply(figure.getAsLong()) : "";
    }
}
