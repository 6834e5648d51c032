package io.es2doris.core.cutover;

import io.es2doris.core.compare.Comparison;
import io.es2doris.core.compare.History;
import io.es2doris.core.compare.LostRows;
import io.es2doris.core.compare.Tally;
import io.es2doris.core.compare.Verification;
import io.es2doris.core.copy.TableCopier;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.ExistingTable;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.repair.Consent;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.state.RepairState;
import io.es2doris.core.types.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Holds a proven table against the live one: it can equal its source, and still take rows away from readers. */
record RowLoss(RunContext context, TablePlan planned, ExistingTable existing, TableCopier rebuilt) {
    /** Carries history over, throws what forbids the swap, and returns what only needs saying. */
    List<Diagnostic> check(Verification proof, Progress progress) throws MigrationException {
        TableRef table = context.table(planned.name());
        long before = context.sessions().count(table, "", progress);
        if (before == 0) {
            return List.of();
        }
        Job job = context.job().forIndex(planned.source().name());
        boolean accepted = job.isOn(CutoverKeys.ACCEPT_REJECTS) || job.isOn(CopyKeys.ACCEPT_REMOVAL);
        if (!accepted) {
            requireNoneLeftOut(table, proof);
        }
        Comparison live = Comparison.reading(context, planned, progress);
        List<Diagnostic> remarks = new ArrayList<>();
        LostRows lost;
        if (live.table().has(Content.Meta.ID)) {
            History history = live.history(progress);
            CarriedRows carried = new CarriedRows(context, live.table(), rebuilt.plan());
            List<Diagnostic> damage = carried.carry(history.indices(), progress);
            if (!accepted && !damage.isEmpty()) {
                throw CutoverCode.STAGING_LOSES_HISTORY.failure(
                        table.toString(), damage.get(0).cause());
            }
            remarks.addAll(damage);
            remarks.addAll(carried.searchLimits(history.indices()));
            rebuilt.adopt(history.indices().stream()
                    .collect(Collectors.toMap(index -> index, index -> new RepairState.Departure("", 0, 0))));
            lost = LostRows.of(live, history, rebuilt.plan(), progress);
        } else {
            long fewer = Math.max(0, before - proof.rows());
            lost = new LostRows(fewer, fewer, List.of());
        }
        if (context.sessions().count(proof.table(), "", progress) == 0) {
            throw CutoverCode.STAGING_EMPTY.failure(table.toString());
        } else if (lost.count() > 0) {
            boolean asked = lost.foreign() == 0 && Consent.of(job, true).coversDeleting(lost.count(), before);
            Object[] figures = {Texts.count(lost.count()), Texts.count(before), String.join(", ", lost.examples())};
            if (!accepted && !asked) {
                throw CutoverCode.STAGING_LOSES_ROWS.failure(table.toString(), figures);
            }
            remarks.add(CutoverCode.STAGING_SMALLER.at(table.toString(), figures));
        }
        return remarks;
    }

    private void requireNoneLeftOut(TableRef table, Verification proof) throws MigrationException {
        long rejected = Math.max(proof.rejected(), rebuilt.result().rejected());
        long known = rejected == 0
                ? 0
                : context.state()
                        .ledger(table.table())
                        .map(ledger -> ledger.tally().rejected())
                        .orElse(0L);
        if (rejected > known) {
            throw CutoverCode.STAGING_REJECTS.failure(table.toString(), Texts.count(rejected), Texts.count(known));
        }
        List<String> keys = rebuilt.plan().layout().keys();
        boolean mergedAlready = existing.kind().equals(Model.UNIQUE.name()) && keys.containsAll(existing.keys());
        if (proof.count(Tally.COLLAPSED) > 0 && !mergedAlready) {
            throw CutoverCode.STAGING_COLLAPSES.failure(
                    table.toString(), Texts.count(proof.count(Tally.COLLAPSED)), String.join(", ", keys));
        }
    }
}
