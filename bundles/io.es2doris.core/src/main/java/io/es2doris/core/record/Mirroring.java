package io.es2doris.core.record;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.state.CopyState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A run that mirrors the deletes of the tables that were recorded so, unless its job says either way.
 *
 * @param plan with a warning on each table where that is recorded, but not by this state directory's user
 */
record Mirroring(Job job, Plan plan) {
    static Mirroring of(Plan plan, RecordContents contents, CopyState state) throws MigrationException {
        Trust trust = new Trust(state);
        Job.Builder agreed = new Job.Builder();
        List<TablePlan> tables = new ArrayList<>();
        for (TablePlan table : plan.tables()) {
            String source = table.source().name();
            Optional<TableEntry> mirroring = contents.entry(table, state.job())
                    .filter(entry -> entry.mirrorsDeletes()
                            && !state.job().forIndex(source).has(CopyKeys.MIRROR_DELETES));
            if (mirroring
                    .filter(entry -> trust.covers(Trust.Matter.MIRRORING, entry.key(), entry.origin()))
                    .isPresent()) {
                agreed.put(CopyKeys.MIRROR_DELETES.forIndex(source), "true");
                tables.add(table);
            } else {
                tables.add(table.with(mirroring.map(any -> RecordCode.MIRROR_NOT_AGREED.at(table.name())).stream()
                        .toList()));
            }
        }
        return new Mirroring(state.job().overlay(agreed.build()), plan.withTables(tables));
    }
}
