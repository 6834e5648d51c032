package io.es2doris.cli;

import io.es2doris.core.api.Migration;
import io.es2doris.core.api.Resuming;
import io.es2doris.core.compare.Verification;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.DiagnosticGroup;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.run.TableOutcome;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextCode;
import io.es2doris.core.text.TextFiles;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Where a command reads and writes: results on standard output, everything else on standard error. */
final class Terminal {
    enum Verbosity {
        QUIET,
        NORMAL,
        VERBOSE
    }

    private static final int TABLES_SHOWN = 3;

    private final InputStream in;
    private final PrintWriter out;
    private final PrintWriter err;
    private final Verbosity verbosity;
    private final Map<String, String> environment;
    private final ProgressBar progress;
    /** By table, the warnings that were printed when they arose. */
    private final Map<String, Set<Diagnostic>> told = new HashMap<>();

    private boolean severalTables;
    private boolean fromRecord;

    Terminal(Console console, Verbosity verbosity) {
        in = console.in();
        out = console.out();
        err = console.err();
        environment = console.environment();
        this.verbosity = verbosity;
        progress = new ProgressBar(
                err,
                verbosity == Verbosity.QUIET
                        ? ProgressBar.Style.SILENT
                        : console.interactive() ? ProgressBar.Style.BAR : ProgressBar.Style.LINES,
                console.cancelled());
    }

    /** A bar on a terminal, an occasional line in a log; Ctrl-C cancels. */
    Progress progress() {
        return Progress.of(progress::isCancelled, this::hear);
    }

    private synchronized void hear(String table, Event event) {
        progress.report(table, event);
        if (event instanceof Event.Planned planned) {
            severalTables |= planned.tables() > 1;
        } else if (event instanceof Event.Found found) {
            reportOnce(table, Severity.WARNING.among(found.diagnostics()));
        }
    }

    private void reportOnce(String table, List<Diagnostic> diagnostics) {
        Set<Diagnostic> known = told.computeIfAbsent(table, any -> new HashSet<>());
        List<Diagnostic> news = diagnostics.stream().filter(known::add).toList();
        if (!news.isEmpty()) {
            report(severalTables ? table : "", news);
        }
    }

    /** Prints what has not been said yet, and the summary. */
    Severity conclude(RunResult<?> result) throws MigrationException {
        return conclude(result, result.summary());
    }

    /** The same, with the verdicts as JSON in place of the summary if the job says so. */
    <T extends TableOutcome> Severity conclude(Job job, RunResult<T> result, Function<T, Stream<Verification>> verdict)
            throws MigrationException {
        boolean json = job.value(JobKeys.FORMAT) == JobKeys.Format.JSON;
        return conclude(
                result,
                json
                        ? Verification.json(
                                result.tables().stream().flatMap(verdict).toList())
                        : result.summary());
    }

    private synchronized Severity conclude(RunResult<?> result, String summary) throws MigrationException {
        severalTables = result.tables().size() > 1;
        reportOnce("", result.diagnostics());
        if (severalTables && !isVerbose()) {
            reportSharedNotes(result.tables());
        }
        result.tables().forEach(table -> reportOnce(table.table().table(), table.diagnostics()));
        print(summary);
        return result.severity();
    }

    /** A note that several tables have in the same words is said once, for them all. */
    private void reportSharedNotes(List<? extends TableOutcome> tables) {
        Map<Diagnostic, Map<String, List<Diagnostic>>> byWording = new LinkedHashMap<>();
        for (TableOutcome table : tables) {
            Severity.NOTE.among(table.diagnostics()).forEach(note -> byWording
                    .computeIfAbsent(note.about(""), any -> new LinkedHashMap<>())
                    .computeIfAbsent(table.table().table(), any -> new ArrayList<>())
                    .add(note));
        }
        byWording.values().stream().filter(byTable -> byTable.size() > 1).forEach(byTable -> {
            byTable.forEach((table, notes) ->
                    told.computeIfAbsent(table, any -> new HashSet<>()).addAll(notes));
            report(
                    byTable.size() == tables.size() ? "" : Texts.list(byTable.keySet(), TABLES_SHOWN),
                    byTable.values().stream().flatMap(List::stream).toList());
        });
    }

    /** On the job's source, or else on the recorded ones. */
    <T extends TableOutcome> RunResult<T> run(Job job, Resuming.Action<T> action) throws MigrationException {
        // A rebuild plans anew.
        fromRecord = !SourceKeys.hasSource(job) && !job.isOn(CutoverKeys.ENABLED);
        return new Resuming(migration(job), environment).run(action, progress());
    }

    /** On the Doris that the job names. */
    Migration migration(Job job) {
        return Migration.of(job, JdbcTarget.of(job), stateDirectory());
    }

    /** Where journals are kept unless the job says otherwise. */
    Path stateDirectory() {
        return Migration.usualStateDirectory(environment);
    }

    String input() throws MigrationException {
        return TextFiles.read("stdin", in);
    }

    Map<String, String> environment() {
        return environment;
    }

    boolean isVerbose() {
        return verbosity == Verbosity.VERBOSE;
    }

    boolean isQuiet() {
        return verbosity == Verbosity.QUIET;
    }

    /** A result, as it is. */
    void print(String text) throws MigrationException {
        progress.clear();
        out.print(text);
        if (out.checkError()) {
            throw TextCode.FILE_UNWRITABLE.failure("stdout", "closed or full");
        }
    }

    /** For the user's eyes, as it is; not under -q. */
    void tell(String text) {
        if (!isQuiet()) {
            progress.clear();
            err.print(text);
            err.flush();
        }
    }

    /** Grouped, or one by one under -v; only errors under -q. The heading may be empty. */
    void report(String heading, List<Diagnostic> diagnostics) {
        List<Diagnostic> shown = Lists.filter(diagnostics, this::isShown);
        List<DiagnosticGroup> groups = isVerbose()
                ? shown.stream()
                        .map(found -> new DiagnosticGroup(List.of(found)))
                        .toList()
                : DiagnosticGroup.of(shown);
        progress.clear();
        for (DiagnosticGroup group : groups) {
            boolean headed = !heading.isEmpty() && !heading.equals(group.first().field());
            err.println((headed ? "[" + Texts.oneLine(heading) + "] " : "") + group.line());
        }
        err.flush();
    }

    /** The notes on a recorded table's design were printed by its first copy. */
    private boolean isShown(Diagnostic found) {
        boolean stale = fromRecord && found.severity() == Severity.NOTE && Resuming.concernsDesign(found);
        return isVerbose() || (isQuiet() ? found.isError() : !stale);
    }
}
