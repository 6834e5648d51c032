package io.es2doris.core.cutover;

import io.es2doris.core.compare.ColumnChecksums;
import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalEntry;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.text.Lists;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Changes what Doris cannot alter in place, by swapping in a twin that was filled from the table itself. A sequence column
 * is one such thing: Doris lets its hidden column be dropped, and then keeps two rows for one key.
 */
record Twin(RunContext context, TablePlan planned, Progress progress) {
    /** In a build's settings, where no cut-over takes them for its own. */
    private static final String HANDING_OVER = "finish";

    private static final String REOPENING = "reopen";
    private static final int NAMES_SHOWN = 5;

    private LiveTable site() {
        return new LiveTable(context, planned.name());
    }

    /** Whether a finish got as far as its swap, after which the table can take no copy. */
    boolean hasBeenHandedOver() throws MigrationException {
        try (Builds builds = site().builds()) {
            Optional<Build> last = builds.latest(build -> build.phase() != Build.Phase.ABANDONED);
            if (last.isEmpty() || !last.get().settings().equals(HANDING_OVER)) {
                return false;
            }
            Build build = site().recover(builds, last.get(), progress);
            // One that never had a sequence column takes a last copy as well as ever.
            return site().swap(build).isLive(progress)
                    && shown().filter(now -> !now.forCopy().equals(now)).isPresent();
        }
    }

    /** Returns the table that was put aside, if one had to be. */
    Optional<TableRef> handOver(Consumer<Diagnostic> findings) throws MigrationException {
        TablePlan table = context.state().asCopied(planned);
        ShownDefinition now = shown().orElseThrow(
                        () -> CutoverCode.NOT_EQUAL_YET.failure(site().name().toString(), Verdict.NOT_CHECKED.label()));
        return replace(table, now, now.forOwnWriters(table), HANDING_OVER, findings);
    }

    void reopen(Consumer<Diagnostic> findings) throws MigrationException {
        Optional<ShownDefinition> now = shown();
        boolean finished = Diagnostic.any(planned.diagnostics(), CutoverCode.TABLE_REOPENED);
        if (now.isEmpty() || (!finished && now.get().forCopy().equals(now.get()))) {
            return;
        }
        context.sink().guard().claim(List.of(planned), progress);
        replace(context.state().asCopied(planned), now.get(), now.get().forCopy(), REOPENING, findings);
        try (Journal journal = Journal.open(context.state().journal(planned.name()), false)) {
            if (!journal.isNew()) {
                // Its own writers' rows are no difference.
                journal.commit(new JournalEntry.Ran(Ledger.APPENDED));
            }
        }
    }

    private Optional<ShownDefinition> shown() throws MigrationException {
        return context.sink().existing(planned, progress).map(table -> new ShownDefinition(table.definition()));
    }

    private Optional<TableRef> replace(
            TablePlan table, ShownDefinition now, ShownDefinition wanted, String purpose, Consumer<Diagnostic> findings)
            throws MigrationException {
        if (wanted.equals(now)) {
            return Optional.empty();
        }
        String name = site().name().toString();
        try (Builds builds = site().builds()) {
            Build build = builds.begin(purpose, List.of());
            Map<String, Long> sums;
            try {
                site().swap(build).requirePrivilege(progress);
                fill(context.table(build.staging()), wanted, build.mark());
                sums = requireSame(table, build);
                context.sink().guard().requireHeld(planned, progress);
            } catch (MigrationException e) {
                builds.save(build, Build.Phase.ABANDONED);
                if (site().swap(build).describe(build.staging(), Progress.NONE).isPresent()) {
                    findings.accept(CutoverCode.STAGING_LEFT.at(
                            context.table(build.staging()).toString()));
                }
                throw e;
            }
            builds.save(site().swapIn(builds, build, progress), Build.Phase.DONE);
            // The twin has the same rows, so the journal is as true of it.
            site().swap(build).moveJournal(build.kept(), build.table());
            TableRef kept = context.table(build.kept());
            findings.accept(CutoverCode.OLD_TABLE_KEPT.at(name, kept, planned.name()));
            if (!sums(table.named(build.kept()), Progress.NONE).equals(sums)) {
                findings.accept(CutoverCode.WRITTEN_DURING_SWAP.at(name, kept));
            }
            return Optional.of(kept);
        }
    }

    /** A partition at a time, which bounds the memory that Doris needs. */
    private void fill(TableRef twin, ShownDefinition definition, String mark) throws MigrationException {
        List<String> pieces = definition.partitions().isEmpty()
                ? List.of("")
                : Lists.map(definition.partitions(), name -> " PARTITION (" + Sql.name(name) + ")");
        progress.begin(Step.FILL_TWIN, planned.name(), pieces.size());
        try (DorisSession session = DorisSession.open(context.target(), progress.withoutSteps())) {
            session.queryIfAllowed(CreateTable.UNICODE_SWITCH);
            session.execute(definition.create(twin, mark));
            for (String piece : pieces) {
                session.insertAtLength("INSERT INTO " + twin.sql() + " SELECT * FROM "
                        + site().name().sql() + piece);
                progress.advance(1);
            }
        }
    }

    private Map<String, Long> requireSame(TablePlan table, Build build) throws MigrationException {
        TablePlan twin = table.named(build.staging());
        Map<String, Long> copied = sums(twin, progress);
        Map<String, Long> original = sums(table, progress);
        List<String> differing =
                Lists.filter(original.keySet(), column -> !Objects.equals(original.get(column), copied.get(column)));
        if (site().swap(build)
                .describe(twin.name(), progress)
                .filter(shown -> shown.definition().contains(build.mark()))
                .isEmpty()) {
            // Without its mark, nobody could tell afterwards whether it had been swapped in.
            differing = List.of(Content.Meta.ID.columnName());
        }
        if (!differing.isEmpty()) {
            throw CutoverCode.TWIN_DIFFERS.failure(
                    site().name().toString(), context.table(twin.name()), Texts.list(differing, NAMES_SHOWN));
        }
        return original;
    }

    /** The number of rows, and a checksum for each column. */
    private Map<String, Long> sums(TablePlan table, Progress until) throws MigrationException {
        Map<String, Long> sums = new LinkedHashMap<>(
                Map.of("COUNT(*)", context.sessions().count(context.table(table.name()), "", until)));
        Iterator<Long> checksums = ColumnChecksums.of(
                        context, table, Lists.map(table.columns(), Optional::of), " WHERE 1 = 1", until)
                .iterator();
        table.columns().forEach(column -> sums.put(column.name(), checksums.next()));
        return sums;
    }
}
