package io.es2doris.core.copy;

import io.es2doris.core.compare.Comparison;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.ExistingTable;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.sink.RowSink;
import io.es2doris.core.state.CopyTerms;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.state.TableShapes;
import io.es2doris.core.state.Terms;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.Model;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The terms on which one table's copy begins or goes on.
 *
 * @param plan with the columns that the table has or will have
 * @param folder of the journal
 * @param earlier that journal's state, if the copy goes on from it
 * @param versionBase of another journal that loads the same table
 */
record Admission(TablePlan plan, Terms terms, Path folder, Optional<Ledger> earlier, long versionBase) {
    /** Before the table is created: settles its columns, and refuses what the journal cannot go on with. */
    static Admission of(RunContext context, TablePlan planned, Set<String> existing, Progress progress)
            throws MigrationException {
        Job job = context.job();
        CopyRules.check(job.forIndex(planned.source().name()), planned);
        if (planned.source().mappings().stream()
                .allMatch(mapping -> Diagnostic.any(mapping.diagnostics(), ClusterCode.INDEX_CLOSED))) {
            throw CopyCode.CLOSED_INDEX_NOT_COPIED.failure(planned.source().name());
        }
        if (Files.exists(context.state().swapFlag(planned.name()))) {
            throw CopyCode.SWAP_UNDER_WAY.failure(planned.name());
        }
        Terms terms = CopyTerms.of(job, context.source(), planned);
        Path folder = context.state().journal(planned.name());
        Optional<Ledger> known = job.isOn(CopyKeys.RESTART) ? Optional.empty() : Journal.peek(folder);
        Admission first = new Admission(planned, terms, folder, known, 0);
        boolean beside = job.isOn(CopyKeys.APPEND)
                && !context.source().isLive()
                && context.sink().isReadable()
                && known.filter(ledger ->
                                ledger.hasBatches() && !ledger.address().equals(terms.address()))
                        .isPresent();
        return (beside ? first.besideItsCopy() : first).settled(context, existing.contains(planned.name()), progress);
    }

    /** For a file that is added to a table which has a copy of its own, as mended rejects are. */
    private Admission besideItsCopy() throws MigrationException {
        Ledger main = earlier.orElseThrow();
        Path own = folder.resolve("appended").resolve(terms.address().replaceAll("\\W+", "-"));
        return new Admission(plan, terms, own, Journal.peek(own), main.repairs().versionBase())
                .withColumns(TableShapes.pin(plan, main.terms().table()));
    }

    private Admission withColumns(TablePlan other) {
        return new Admission(other, terms.with(TableShapes.of(other)), folder, earlier, versionBase);
    }

    private Admission settled(RunContext context, boolean exists, Progress progress) throws MigrationException {
        Job job = context.job();
        RowSink sink = context.sink();
        if (earlier.isPresent() && goesOn(context, earlier.get(), progress)) {
            TablePlan resumed =
                    CopyTerms.resume(context.source(), plan, earlier.get().terms(), terms);
            sink.requireRows(resumed, earlier.get(), progress);
            return new Admission(resumed, terms, folder, earlier, versionBase);
        }
        Optional<ExistingTable> existing =
                job.isOn(JobKeys.ALTER) || !exists ? Optional.empty() : sink.existing(plan, progress);
        Admission held = existing.isPresent() ? heldTo(existing.get(), context, progress) : this;
        if (!job.isOn(JobKeys.ALTER)) {
            held = held.withColumns(context.withExistingChildren(held.plan, progress));
        }
        if (!job.isOn(CopyKeys.RESTART)) {
            sink.requireNoOtherCopy(plan);
        }
        // Early, so that a refused restart keeps its journal, and a refused table its definition.
        if ((job.isOn(CopyKeys.RESTART) || sink.overwritesDefinitions()) && !job.has(CopyKeys.SQL_BEFORE)) {
            held.findsOwnRows(context, progress);
        }
        return new Admission(held.plan, held.terms, folder, Optional.empty(), versionBase);
    }

    boolean goesOn(RunContext context, Ledger ledger, Progress progress) throws MigrationException {
        return ledger.hasBatches() && !context.sink().startsOver(plan, progress);
    }

    /** A table that an earlier copy made keeps its columns, whether that found no documents or its state is lost. */
    private Admission heldTo(ExistingTable existing, RunContext context, Progress progress) throws MigrationException {
        Optional<Terms> before = earlier.filter(Ledger::isComplete)
                .map(Ledger::terms)
                .filter(old ->
                        old.source().equals(terms.source()) && old.settings().equals(terms.settings()));
        if (before.isPresent()) {
            return withColumns(TableShapes.pin(plan, before.get().table()));
        }
        TablePlan fitted = TableShapes.fit(plan, existing);
        Job own = context.job().forIndex(plan.source().name());
        boolean keyedAsAsked = Stream.<Key<?>>of(TableKeys.MODEL, TableKeys.KEY_COLUMNS, TableKeys.APPEND_ONLY)
                        .noneMatch(own::has)
                || (fitted.layout().model() == plan.layout().model()
                        && fitted.layout().keys().equals(plan.layout().keys()));
        if (keyedAsAsked && fitted.has(Content.Meta.RESCUED) && isOfSource(context, fitted, progress)) {
            return withColumns(fitted);
        }
        // UNIQUE tables have not always had it, and do without.
        return plan.layout().model() == Model.UNIQUE && !fitted.has(Content.Meta.BATCH)
                ? withColumns(plan.withColumns(
                        Lists.filter(plan.columns(), column -> column.content() != Content.Meta.BATCH)))
                : this;
    }

    private boolean isOfSource(RunContext context, TablePlan table, Progress progress) throws MigrationException {
        return context.sink().isReadable()
                && new Comparison(
                                context,
                                table,
                                folder,
                                Optional.empty(),
                                Optional.empty(),
                                1,
                                Set.of(),
                                row -> false,
                                any -> true)
                        .isOfSource(progress);
    }

    /** Whether the table holds rows of these very documents. Fails if it holds others, unless the job appends. */
    boolean findsOwnRows(RunContext context, Progress progress) throws MigrationException {
        if (context.job().isOn(CopyKeys.APPEND) || !context.sink().holdsRows(plan, progress)) {
            return false;
        } else if (!isOfSource(context, plan, progress)) {
            throw CopyCode.TABLE_NOT_EMPTY.failure(
                    context.sink().name(plan.name()).toString());
        }
        return true;
    }
}
