package io.es2doris.core.cutover;

import io.es2doris.core.copy.TableCopier;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.ExistingTable;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.types.Model;
import java.util.List;
import java.util.Optional;

/** Holds a verified table against the live one: it can equal its source, and still take rows away from readers. */
record RowLoss(RunContext context, TableRef table, ExistingTable live, TableCopier rebuilt) {
    /** Throws what forbids the swap, and returns what only needs saying. */
    Optional<Diagnostic> check(long collapsed, Progress progress) throws MigrationException {
        String name = table.toString();
        long before = context.sessions().count(table, "", progress);
        if (before == 0) {
            return Optional.empty();
        }
        boolean accepted = context.job().isOn(CutoverKeys.ACCEPT_REJECTS);
        if (!accepted) {
            requireNoneLeftOut(name, collapsed);
        }
        long after = context.sessions().count(rebuilt.result().table(), "", progress);
        if (after >= before) {
            return Optional.empty();
        } else if (!accepted && Diagnostic.any(rebuilt.result().diagnostics(), SourceCode.WRITES_NOT_SEARCHABLE)) {
            throw CutoverCode.STAGING_INCOMPLETE.failure(name, Texts.count(after), Texts.count(before));
        } else if (after == 0) {
            throw CutoverCode.STAGING_EMPTY.failure(name);
        }
        return Optional.of(CutoverCode.STAGING_SMALLER.at(name, Texts.count(after), Texts.count(before)));
    }

    private void requireNoneLeftOut(String name, long collapsed) throws MigrationException {
        long rejected = rebuilt.result().rejected();
        long known = rejected == 0
                ? 0
                : context.state()
                        .ledger(table.table())
                        .map(ledger -> ledger.tally().rejected())
                        .orElse(0L);
        if (rejected > known) {
            throw CutoverCode.STAGING_REJECTS.failure(name, Texts.count(rejected), Texts.count(known));
        }
        List<String> keys = rebuilt.plan().layout().keys();
        boolean mergedAlready = live.kind().equals(Model.UNIQUE.name()) && keys.containsAll(live.keys());
        if (collapsed > 0 && !mergedAlready) {
            throw CutoverCode.STAGING_COLLAPSES.failure(name, Texts.count(collapsed), String.join(", ", keys));
        }
    }
}
