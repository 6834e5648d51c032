package io.es2doris.core.wizard;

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
import io.es2doris.core.settings.CutoverKeys;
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
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The plan of one state of the job, and what stands between it and Finish. Immutable, so made off the UI thread.
 *
 * @param existing how the tables that are known to exist compare, by name
 */
public record Preview(
        Job job,
        Plan plan,
        ChosenDoris destination,
        Map<String, TableComparison> existing,
        boolean isCompared,
        Optional<Diagnostic> comparisonFailure) {
    private static final Texts TEXTS = Texts.beside(Preview.class);

    Preview(Job job, Plan plan, ChosenDoris doris, Optional<Diagnostic> failure) {
        this(job, plan, doris, doris.comparisons(plan), doris.unseen(plan).isEmpty(), failure);
    }

    /** The same, after asking Doris about the tables that exist. */
    public Preview compared(Progress progress) {
        try {
            destination.compare(job, plan, progress);
            return new Preview(job, plan, destination, Optional.empty());
        } catch (MigrationException failure) {
            return new Preview(job, plan, destination, Optional.of(failure.diagnostic()));
        }
    }

    /** With a table that exists and is to stay. */
    private Optional<TableComparison> binding(TablePlan table) {
        return Optional.ofNullable(existing.get(table.name())).filter(found -> !replaces());
    }

    /** The table's own, those of its comparison, and those of the whole job. */
    public List<Diagnostic> diagnostics(TablePlan table) {
        return Lists.concat(own(table), plan.diagnostics());
    }

    private List<Diagnostic> own(TablePlan table) {
        Optional<List<Diagnostic>> compared = binding(table).map(TableComparison::diagnostics);
        return Lists.concat(table.diagnostics(), compared.orElse(List.of()));
    }

    public Severity severity(TablePlan table) {
        Severity worst = Severity.worstOf(own(table));
        return worst == Severity.NOTE && needsAlter(table) ? Severity.WARNING : worst;
    }

    /** Whether the tables that exist are to be replaced, so that it does not matter what they can hold. */
    private boolean replaces() {
        return job.isOn(CutoverKeys.ENABLED);
    }

    /** Replacing needs documents to fill the new table with. */
    public boolean offersReplacing(TablePlan table) {
        return replaces() || (job.isOn(CopyKeys.ENABLED) && existing.containsKey(table.name()));
    }

    private boolean needsAlter(TablePlan table) {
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
        Stream<Diagnostic> inTables = plan.tables().stream()
                .flatMap(table -> ofTable.apply(table).stream().map(found -> naming(table, found)));
        return Stream.concat(plan.diagnostics().stream(), inTables)
                .filter(Diagnostic::isError)
                .findFirst();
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

    /** Whether one who skips the preview should be shown it all the same. */
    public boolean deservesALook() {
        return !existing.isEmpty() || comparisonFailure.isPresent();
    }

    /** Something to know that is no error. */
    public Optional<String> advice() {
        List<String> advice = new ArrayList<>();
        if (destination.target().isEmpty()) {
            advice.add(TEXTS.get("advice.previewOnly"));
        } else if (!existing.isEmpty()) {
            String tables = Texts.list(new TreeSet<>(existing.keySet()), 3);
            advice.add(TEXTS.get(replaces() ? "advice.replacing" : "advice.existing", tables));
        }
        // In a long list of tables, their icons are out of sight.
        List<String> warned = names(table -> severity(table) == Severity.WARNING);
        if (!warned.isEmpty() && plan.tables().size() > 1) {
            advice.add(TEXTS.get("advice.warnings", Texts.list(warned, 3)));
        }
        return advice.stream().reduce((first, second) -> first + "\n" + second);
    }

    private List<String> names(Predicate<TablePlan> wanted) {
        return plan.tables().stream().filter(wanted).map(TablePlan::name).toList();
    }

    /** How the table in Doris compares, in a few sentences. */
    public String verdict(TablePlan table) {
        TableRef name = new TableRef(plan.database(), table.name());
        TableComparison found = existing.get(table.name());
        if (found != null && replaces()) {
            return TEXTS.get("existing.replaced", name);
        } else if (found != null) {
            boolean copiedInto = found.verdict() == TableComparison.Verdict.SAME && job.isOn(CopyKeys.ENABLED);
            String verdict = TEXTS.get(copiedInto ? "existing.copiedInto" : "existing." + found.verdict(), name);
            return RunReport.details(verdict, found.diagnostics());
        }
        String state = destination.server().isEmpty() ? "unknown" : isCompared ? "none" : "asking";
        return comparisonFailure.map(Diagnostic::message).orElse(TEXTS.get("existing." + state, name));
    }

    public String alterScript(TablePlan table) {
        return needsAlter(table) ? statements(binding(table).orElseThrow().statements()) : "";
    }

    static String statements(List<String> statements) {
        return statements.stream().map(sql -> sql + ";\n").collect(Collectors.joining());
    }

    /** What to ask before Finish runs this. */
    public List<Confirmation> confirmations() {
        List<Confirmation> questions = new ArrayList<>();
        String alters = plan.tables().stream().map(this::alterScript).collect(Collectors.joining());
        if (job.isOn(JobKeys.ALTER) && !alters.isEmpty()) {
            questions.add(Confirmation.of("alter", alters));
        }
        List<String> affected = names(table -> !isCompared || existing.containsKey(table.name()));
        if (replaces() && !affected.isEmpty()) {
            questions.add(Confirmation.of("replace", String.join("\n", affected), plan.database()));
        }
        List<String> tables = plan.tables().stream()
                .map(table -> new TableRef(plan.database(), table.name()).toString())
                .toList();
        destination.target().ifPresent(target -> questions.addAll(Confirmation.before(job, target, tables)));
        return questions;
    }

    /** Only statements that were shown may run, so the job alters nothing where none was. */
    public Run run() {
        Job agreed = names(this::needsAlter).isEmpty() ? job.without(JobKeys.ALTER) : job;
        return Run.of(destination.migration().orElseThrow().with(agreed).showing(plan));
    }

    public void saveReport(Path file, boolean withExamples) throws MigrationException {
        TextFiles.write(file, Assessment.html(job.with(JobKeys.REPORT_EXAMPLES, withExamples), plan));
    }
}
