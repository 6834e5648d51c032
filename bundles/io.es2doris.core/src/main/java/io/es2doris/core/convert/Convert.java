package io.es2doris.core.convert;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.doris.Server;
import io.es2doris.core.doris.Target;
import io.es2doris.core.export.Export;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.export.hive.HiveTables;
import io.es2doris.core.export.report.Assessment;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.schema.TableCreator;
import io.es2doris.core.schema.TableResult;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.source.Selection;
import io.es2doris.core.source.Survey;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextFiles;
import io.es2doris.core.views.AliasViews;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The verb behind {@code convert} and {@code batch}: plan, write the DDL, and run it if the job says so. */
public record Convert(Job job, Survey survey, Progress progress) {

    /** Creates a plan's tables and their views, and writes no file. */
    public static Conversion createTables(RunContext context, Plan plan, Progress progress) throws MigrationException {
        context.target().require(Target.Access.CREATE_TABLES);
        List<TableResult> results =
                context.sessions().once(session -> TableCreator.run(context.job(), plan, session, progress), progress);
        List<TablePlan> ready = IntStream.range(0, results.size())
                .filter(at -> results.get(at).isReady())
                .mapToObj(plan.tables()::get)
                .toList();
        List<Diagnostic> views =
                ready.isEmpty() ? List.of() : AliasViews.create(context, plan.withTables(ready), progress);
        return new Conversion(plan.with(views), results, "", "");
    }

    public static Conversion run(RunContext context, Progress progress) throws MigrationException {
        Job job = context.job();
        boolean executes = job.isOn(JobKeys.EXECUTE) && !job.isOn(JobKeys.WARNINGS_ONLY);
        if (executes && job.value(JobKeys.DIALECT) == JobKeys.Dialect.HIVE) {
            throw ExportCode.HIVE_NOT_RUN.failure("");
        }
        refuseOverwritingInput(job);
        Convert convert = new Convert(job, context.survey(progress), progress);
        if (!executes) {
            return convert.finish(convert.writeScripts(Optional.empty()), List.of());
        }
        DorisSession session;
        try {
            session = DorisSession.open(context.target(), progress);
        } catch (MigrationException unreachable) {
            // The files are still worth having.
            Plan plan = convert.writeScripts(Optional.empty());
            return convert.finish(plan.with(List.of(unreachable.diagnostic())), List.of());
        }
        try (session) {
            return convert.execute(session);
        }
    }

    private static void refuseOverwritingInput(Job job) throws MigrationException {
        if (job.has(JobKeys.REPORT) && job.get(JobKeys.REPORT).equals(job.get(JobKeys.OUTPUT_FILE))) {
            throw JobCode.OUTPUT_IS_INPUT.failure(job.text(JobKeys.REPORT));
        }
        for (Key<Path> key : List.of(JobKeys.OUTPUT_FILE, JobKeys.REPORT)) {
            if (job.has(key)) {
                Export.refuseOverwritingInput(job, job.value(key));
            }
        }
    }

    private Conversion execute(DorisSession session) throws MigrationException {
        Plan plan = writeScripts(Optional.of(session.server()));
        List<TableResult> results = List.of();
        try {
            results = plan.blockers().isEmpty() ? TableCreator.run(job, usable(plan), session, progress) : List.of();
        } catch (MigrationException e) {
            plan = plan.with(List.of(e.diagnostic()));
        }
        return finish(plan, results);
    }

    private Plan writeScripts(Optional<Server> server) throws MigrationException {
        boolean hive = job.value(JobKeys.DIALECT) == JobKeys.Dialect.HIVE;
        Plan plan = hive ? HiveTables.plan(job, survey) : Plan.of(job, survey, server);
        for (Diagnostic blocker : plan.blockers()) {
            // The other blockers concern the server, and leave the DDL itself sound.
            if (blocker.code() == JobCode.ONE_NAME_MANY_TABLES || blocker.code() == JobCode.BAD_DATABASE_NAME) {
                throw new MigrationException(blocker);
            }
        }
        if (job.isOn(JobKeys.FAIL_FAST)) {
            plan = stoppedAtFirstError(plan);
        }
        if (writes() && job.has(JobKeys.OUTPUT_DIR)) {
            ScriptFiles.write(job, plan, usable(plan).tables(), job.value(JobKeys.OUTPUT_DIR));
        }
        if (writes()
                && job.has(JobKeys.OUTPUT_FILE)
                && !isJson()
                && !usable(plan).tables().isEmpty()) {
            TextFiles.write(job.value(JobKeys.OUTPUT_FILE), usable(plan).script());
        }
        return plan;
    }

    private Plan stoppedAtFirstError(Plan plan) {
        List<TablePlan> tables = new ArrayList<>();
        Optional<String> firstUnread = survey.diagnostics().stream()
                .filter(Diagnostic::isError)
                .map(Selection::nameAtFault)
                .min(Comparator.naturalOrder());
        boolean stopped = false;
        for (TablePlan table : plan.tables()) {
            String source = table.source().name();
            stopped |= firstUnread.filter(name -> name.compareTo(source) < 0).isPresent();
            tables.add(stopped ? table.with(List.of(JobCode.STOPPED_EARLY.at(source))) : table);
            stopped |= table.hasErrors();
        }
        return plan.withTables(tables);
    }

    private static Plan usable(Plan plan) {
        return plan.withTables(Lists.filter(
                plan.tables(),
                table -> !table.hasErrors() && !Diagnostic.any(table.diagnostics(), JobCode.STOPPED_EARLY)));
    }

    private boolean writes() {
        return !job.isOn(JobKeys.WARNINGS_ONLY);
    }

    private boolean isJson() {
        return job.value(JobKeys.FORMAT) == JobKeys.Format.JSON;
    }

    private Conversion finish(Plan plan, List<TableResult> results) throws MigrationException {
        Optional<Path> file = job.get(JobKeys.OUTPUT_FILE).filter(path -> writes());
        Optional<Path> folder = job.get(JobKeys.OUTPUT_DIR);
        String output = isJson()
                ? PlanJson.of(plan, results)
                : writes() && file.isEmpty() && folder.isEmpty() ? usable(plan).script() : "";
        if (isJson() && file.isPresent()) {
            TextFiles.write(file.get(), output);
            output = "";
        }
        String report = folder.isPresent() ? BatchReport.of(survey, new Conversion(plan, results, "", "")) : "";
        if (writes() && folder.isPresent()) {
            TextFiles.write(folder.get().resolve(BatchReport.FILE), report);
        }
        if (writes() && job.has(JobKeys.REPORT)) {
            TextFiles.write(job.value(JobKeys.REPORT), Assessment.html(job, plan));
        }
        return new Conversion(plan, results, output, report);
    }
}
