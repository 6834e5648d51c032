package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.DiagnosticGroup;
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
import io.es2doris.core.source.Survey;
import io.es2doris.core.text.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The plan of one state of the job, and what stands between it and Finish. Immutable, so made off the UI thread. */
public final class Preview {
    private static final Texts TEXTS = Texts.beside(Preview.class);

    private final Job job;
    private final Plan plan;
    private final ChosenDoris destination;
    private final Map<String, TableComparison> existing;
    private final boolean compared;
    private final Optional<Diagnostic> error;
    private final Optional<Diagnostic> comparisonFailure;

    Preview(Job job, Survey survey, ChosenDoris destination) {
        this(job, Plan.of(job, survey, destination.server()), destination, Optional.empty());
    }

    private Preview(Job job, Plan plan, ChosenDoris destination, Optional<Diagnostic> comparisonFailure) {
        this.job = job;
        this.plan = plan;
        this.destination = destination;
        this.comparisonFailure = comparisonFailure;
        compared = destination.unseen(plan).isEmpty();
        existing = destination.comparisons(plan);
        error = firstError(this::own);
    }

    /** The job that repeats this plan. */
    public Job job() {
        return job;
    }

    public Plan plan() {
        return plan;
    }

    public boolean isCompared() {
        return compared;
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

    private Optional<TableComparison> comparison(TablePlan table) {
        return Optional.ofNullable(existing.get(table.name()));
    }

    /** The table's own, those of its comparison, and those of the whole job. */
    public List<Diagnostic> diagnostics(TablePlan table) {
        return Stream.concat(own(table).stream(), plan.diagnostics().stream()).toList();
    }

    private List<Diagnostic> own(TablePlan table) {
        return Stream.concat(
                        table.diagnostics().stream(),
                        comparison(table).filter(found -> !replaces()).stream()
                                .flatMap(found -> found.diagnostics().stream()))
                .toList();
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
        return replaces() || (job.isOn(CopyKeys.ENABLED) && comparison(table).isPresent());
    }

    /** Settings of the copy that do not go together. */
    static Optional<Diagnostic> clashIn(Job job) {
        try {
            Migration.of(job).checked();
            return Optional.empty();
        } catch (MigrationException clash) {
            return Optional.of(clash.diagnostic());
        }
    }

    private boolean needsAlter(TablePlan table) {
        return !replaces()
                && comparison(table)
                        .filter(found -> found.verdict() == TableComparison.Verdict.NEEDS_ALTER)
                        .isPresent();
    }

    /** The first reason why Finish cannot run. */
    public Optional<Diagnostic> blocker() {
        return destination
                .problem()
                .or(() -> destination.refusal(Target.Access.LOAD_DATA).filter(refusal -> job.isOn(CopyKeys.ENABLED)))
                .or(() -> error)
                .or(() -> destination
                        .target()
                        .filter(target -> plan.database().isEmpty())
                        .map(target -> JobCode.NO_DATABASE.at("")));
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
        return Stream.of(adviceOnDoris(), adviceOnWarnings())
                .flatMap(Optional::stream)
                .reduce((first, second) -> first + "\n" + second);
    }

    /** In a long list of tables, their icons are out of sight. */
    private Optional<String> adviceOnWarnings() {
        List<String> warned = plan.tables().stream()
                .filter(table -> severity(table) == Severity.WARNING)
                .map(TablePlan::name)
                .toList();
        return warned.isEmpty() || plan.tables().size() == 1
                ? Optional.empty()
                : Optional.of(TEXTS.get("advice.warnings", Texts.list(warned, 3)));
    }

    private Optional<String> adviceOnDoris() {
        if (destination.target().isEmpty()) {
            return Optional.of(TEXTS.get("advice.previewOnly"));
        }
        return existing.isEmpty()
                ? Optional.empty()
                : Optional.of(TEXTS.get(
                        replaces() ? "advice.replacing" : "advice.existing",
                        Texts.list(new TreeSet<>(existing.keySet()), 3)));
    }

    public String serverText() {
        return destination.describe();
    }

    /** How the table in Doris compares, in a few sentences. */
    public String verdict(TablePlan table) {
        TableRef name = new TableRef(plan.database(), table.name());
        Optional<TableComparison> comparison = comparison(table);
        if (comparison.isPresent() && replaces()) {
            return TEXTS.get("existing.replaced", name);
        }
        if (comparison.isPresent()) {
            return Stream.concat(
                            Stream.of(TEXTS.get(verdictKey(comparison.get()), name)),
                            DiagnosticGroup.of(comparison.get().diagnostics()).stream()
                                    .map(DiagnosticGroup::message))
                    .collect(Collectors.joining("\n\n"));
        }
        if (destination.server().isEmpty()) {
            return TEXTS.get("existing.unknown");
        }
        return comparisonFailure
                .map(Diagnostic::message)
                .orElse(TEXTS.get(compared ? "existing.none" : "existing.asking", name));
    }

    private String verdictKey(TableComparison comparison) {
        return comparison.verdict() == TableComparison.Verdict.SAME && job.isOn(CopyKeys.ENABLED)
                ? "existing.copiedInto"
                : "existing." + comparison.verdict();
    }

    public String alterScript(TablePlan table) {
        return needsAlter(table) ? statements(comparison(table).orElseThrow().statements()) : "";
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
        if (replaces() && (!existing.isEmpty() || !compared)) {
            Stream<String> affected =
                    plan.tables().stream().map(TablePlan::name).filter(name -> !compared || existing.containsKey(name));
            questions.add(Confirmation.of("replace", affected.collect(Collectors.joining("\n")), plan.database()));
        }
        destination
                .target()
                .ifPresent(target -> questions.addAll(Confirmation.before(
                        job,
                        target,
                        plan.tables().stream()
                                .map(table -> new TableRef(plan.database(), table.name()).toString())
                                .toList())));
        return questions;
    }

    /** Only statements that were shown may run, so the job alters nothing where none was. */
    Job jobToRun() {
        return plan.tables().stream().anyMatch(this::needsAlter) ? job : job.without(JobKeys.ALTER);
    }

    public void saveReport(Path file, boolean withExamples) throws MigrationException {
        TextFiles.write(file, Assessment.html(job.with(JobKeys.REPORT_EXAMPLES, withExamples), plan));
    }
}
