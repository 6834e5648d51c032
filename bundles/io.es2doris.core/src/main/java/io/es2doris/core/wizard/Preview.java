package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.TableComparison;
import io.es2doris.core.doris.Target;
import io.es2doris.core.export.report.Assessment;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The plan of one state of the job, and what stands between it and Finish. Immutable, so made off the UI thread.
 *
 * @param replaced the sources whose tables are to be rebuilt and swapped
 * @param existing how the tables that are known to exist compare, by name
 */
public record Preview(
        Job job,
        Plan plan,
        Set<String> replaced,
        ChosenDoris destination,
        Map<String, TableComparison> existing,
        boolean isCompared,
        Optional<Diagnostic> comparisonFailure) {
    private static final Texts TEXTS = Texts.beside(Preview.class);

    Preview(Job job, Plan plan, Set<String> replaced, ChosenDoris doris, Optional<Diagnostic> failure) {
        this(
                job,
                plan,
                replaced,
                doris,
                doris.comparisons(plan),
                doris.unseen(plan).isEmpty(),
                failure);
    }

    /** The same, after asking Doris about the tables that exist. */
    public Preview compared(Progress progress) {
        try {
            destination.compare(job, plan, progress);
            return new Preview(job, plan, replaced, destination, Optional.empty());
        } catch (MigrationException failure) {
            return new Preview(job, plan, replaced, destination, Optional.of(failure.diagnostic()));
        }
    }

    /** With a table that exists and is to stay. */
    private Optional<TableComparison> binding(TablePlan table) {
        return Optional.ofNullable(existing.get(table.name())).filter(found -> !replaces(table));
    }

    /** The table's own, those of its comparison, and those of the whole job. */
    public List<Notice> notices(TablePlan table) {
        return Notice.all(Lists.concat(own(table), plan.diagnostics()));
    }

    List<Diagnostic> own(TablePlan table) {
        Optional<List<Diagnostic>> compared = binding(table).map(TableComparison::diagnostics);
        return Lists.concat(table.diagnostics(), compared.orElse(List.of()));
    }

    public Severity severity(TablePlan table) {
        Severity worst = Severity.worstOf(own(table));
        return worst == Severity.NOTE && needsAlter(table) ? Severity.WARNING : worst;
    }

    /** Whether the table that exists is to be replaced, so that it does not matter what it can hold. */
    public boolean replaces(TablePlan table) {
        return offersReplacing(table) && replaced.contains(table.source().name());
    }

    /** Replacing needs documents to fill the new table with. */
    public boolean offersReplacing(TablePlan table) {
        return job.isOn(CopyKeys.ENABLED)
                && (existing.containsKey(table.name())
                        || (!isCompared && replaced.contains(table.source().name())));
    }

    List<String> tablesToReplace() {
        return names(this::replaces);
    }

    boolean needsAlter(TablePlan table) {
        return binding(table).map(TableComparison::verdict).equals(Optional.of(TableComparison.Verdict.NEEDS_ALTER));
    }

    /** The first reason why Finish cannot run. */
    public Optional<Diagnostic> blocker() {
        boolean unnamed = destination.target().isPresent() && plan.database().isEmpty();
        return destination
                .problem(Target.Access.CREATE_TABLES)
                .or(() -> destination.problem(Target.Access.LOAD_DATA).filter(refusal -> job.isOn(CopyKeys.ENABLED)))
                .or(() -> firstError(this::own))
                .or(() -> unnamed ? Optional.of(JobCode.NO_DATABASE.at("")) : Optional.empty());
    }

    private Optional<Diagnostic> firstError(Function<TablePlan, List<Diagnostic>> ofTable) {
        return all(ofTable).filter(Diagnostic::isError).findFirst();
    }

    /** The job's, then each table's under its name. */
    Stream<Diagnostic> all(Function<TablePlan, List<Diagnostic>> ofTable) {
        Stream<Diagnostic> inTables = plan.tables().stream()
                .flatMap(table -> ofTable.apply(table).stream().map(found -> naming(table, found)));
        return Stream.concat(plan.diagnostics().stream(), inTables);
    }

    private Diagnostic naming(TablePlan table, Diagnostic found) {
        return plan.tables().size() == 1 || found.field().equals(table.name())
                ? found
                : found.about(table.name() + (found.field().isEmpty() ? "" : ", " + found.field()));
    }

    /** The DDL of all tables. A table with an error has none, and is not left out silently. */
    public String script() throws MigrationException {
        if (plan.tables().stream().anyMatch(TablePlan::hasErrors)) {
            throw new MigrationException(firstError(TablePlan::diagnostics).orElseThrow());
        }
        return plan.script();
    }

    /** What to know that is no error. */
    public List<Notice> advice() {
        List<Notice> advice = new ArrayList<>();
        // In a long list of tables, their icons are out of sight.
        List<String> warned = names(table -> severity(table) == Severity.WARNING);
        if (!warned.isEmpty() && plan.tables().size() > 1) {
            advice.add(Notice.warning(TEXTS.get("advice.warnings", Texts.list(warned, 3))));
        }
        List<String> staying = names(table -> binding(table).isPresent());
        if (destination.target().isEmpty()) {
            advice.add(Notice.note(TEXTS.get("advice.previewOnly")));
        } else if (!tablesToReplace().isEmpty()) {
            advice.add(Notice.note(TEXTS.get("advice.replacing", Texts.list(tablesToReplace(), 3))));
        } else if (!staying.isEmpty()) {
            advice.add(Notice.note(TEXTS.get("advice.existing", Texts.list(staying, 3))));
        }
        return advice;
    }

    private List<String> names(Predicate<TablePlan> wanted) {
        return plan.tables().stream().filter(wanted).map(TablePlan::name).toList();
    }

    /** How the table in Doris compares, in a few sentences. */
    public List<Notice> verdict(TablePlan table) {
        TableRef name = new TableRef(plan.database(), table.name());
        TableComparison found = existing.get(table.name());
        if (replaces(table)) {
            return List.of(Notice.note(TEXTS.get("existing.replaced", name)));
        } else if (found != null) {
            boolean copiedInto = found.verdict() == TableComparison.Verdict.SAME && job.isOn(CopyKeys.ENABLED);
            String verdict = TEXTS.get(copiedInto ? "existing.copiedInto" : "existing." + found.verdict(), name);
            return Lists.concat(List.of(Notice.note(verdict)), Notice.all(found.diagnostics()));
        }
        String state = destination.server().isEmpty() ? "unknown" : isCompared ? "none" : "asking";
        return List.of(comparisonFailure.map(Notice::of).orElse(Notice.note(TEXTS.get("existing." + state, name))));
    }

    public String alterScript(TablePlan table) {
        return needsAlter(table)
                ? Confirmation.script(binding(table).orElseThrow().statements())
                : "";
    }

    /** What to ask before Finish runs this. */
    public List<Confirmation> confirmations() {
        List<Confirmation> questions = new ArrayList<>();
        String alters = Lists.join(plan.tables(), this::alterScript, "");
        if (job.isOn(JobKeys.ALTER) && !alters.isEmpty()) {
            questions.add(Confirmation.of("alter", alters));
        }
        if (!tablesToReplace().isEmpty()) {
            questions.add(Confirmation.of("replace", String.join("\n", tablesToReplace()), plan.database()));
        }
        List<String> tables = Lists.map(plan.tables(), table -> new TableRef(plan.database(), table.name()).toString());
        destination.target().ifPresent(target -> questions.addAll(Confirmation.before(job, target, tables)));
        return questions;
    }

    /** Only statements that were shown may run, so the job alters nothing where none was. */
    Migration migration() {
        Job agreed = names(this::needsAlter).isEmpty() ? job.without(JobKeys.ALTER) : job;
        return destination.migration().orElseThrow().with(agreed).showing(plan);
    }

    public void saveReport(Path file, boolean withExamples) throws MigrationException {
        TextFiles.write(file, Assessment.html(job.with(JobKeys.REPORT_EXAMPLES, withExamples), plan));
    }
}
