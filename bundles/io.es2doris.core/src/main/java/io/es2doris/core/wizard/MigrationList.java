package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.api.Resuming;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.Target;
import io.es2doris.core.record.MigrationStatus;
import io.es2doris.core.record.Overview;
import io.es2doris.core.row.RowCode;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One database's migrations: its record as last read, and the runs of this session. Any thread may use it. */
public final class MigrationList {
    private static final Texts TEXTS = Texts.beside(MigrationList.class);

    /**
     * A run in the background.
     *
     * @param stopped the tables for which the user has stopped it
     * @param before the record as it was when the run began
     */
    record Activity(
            Operation operation,
            Job consent,
            Set<String> tables,
            Set<String> stopped,
            ProgressBoard board,
            Map<String, MigrationStatus> before) {
        boolean isNews(String table, Diagnostic found) {
            return MigrationList.isNews(before, table, found);
        }

        /** Whether the host's list of tables may be out of date after it. */
        boolean makesTables() {
            return operation.swapsTables() || !before.keySet().containsAll(tablesOf(this));
        }
    }

    private final Migration doris;
    private final List<Activity> running = new ArrayList<>();
    private final Map<String, LastRun> outcomes = new HashMap<>();
    /** The wizard's job for each table that has not yet been made by it. */
    private final Map<String, Migration> origins = new HashMap<>();

    private final Object reading = new Object();
    private Map<String, MigrationStatus> statuses = Map.of();
    private List<Diagnostic> ofRecord = List.of();
    private List<Diagnostic> ofLastRun = List.of();
    private boolean read;

    /** @param doris with a job that names only the database */
    MigrationList(Migration doris) {
        this.doris = doris;
    }

    Migration doris() {
        return doris;
    }

    public Target target() {
        return doris.target();
    }

    public String database() {
        return doris.job().text(JobKeys.DATABASE);
    }

    /** Reads the record again. If that fails, the rows stay, and {@link #notices} says that they may be old. */
    public void refresh(Progress progress) {
        // One at a time, or an older answer could overwrite a newer one.
        synchronized (reading) {
            try {
                show(doris.status(progress));
            } catch (MigrationException failure) {
                synchronized (this) {
                    ofRecord = List.of(failure.diagnostic());
                }
            }
        }
    }

    private synchronized void show(Overview overview) {
        statuses = overview.tables().stream().collect(Collectors.toMap(MigrationStatus::table, status -> status));
        ofRecord = overview.diagnostics();
        read = true;
        outcomes.replaceAll((table, last) -> last.recorded().isPresent()
                ? last
                : new LastRun(last.operation(), last.consent(), last.line(), Optional.of(runsOf(table))));
        for (String table : List.copyOf(outcomes.keySet())) {
            LastRun last = Objects.requireNonNull(outcomes.get(table));
            if (!last.recorded().orElseThrow().equals(runsOf(table))
                    && runningOn(Set.of(table)).isEmpty()) {
                outcomes.remove(table);
                origins.remove(table);
            }
        }
    }

    private List<String> runsOf(String table) {
        return Stream.ofNullable(statuses.get(table))
                .flatMap(status -> status.runs().stream())
                .map(run -> run.id() + run.state())
                .toList();
    }

    public synchronized boolean isRead() {
        return read;
    }

    /** False only if the record has been read, and lacks it. */
    public synchronized boolean mayHave(String table) {
        return !read || statuses.containsKey(table);
    }

    /** Whether a run is at work, here or elsewhere, so that the record keeps changing. */
    public synchronized boolean isLive() {
        return isBusy()
                || statuses.values().stream().anyMatch(status -> status.state().isRunning());
    }

    synchronized boolean isRecorded(String table) {
        return statuses.containsKey(table);
    }

    synchronized boolean isBusy() {
        return !running.isEmpty();
    }

    /** @param filter part of a table's name, source, state or verdict */
    public synchronized List<MigrationRow> rows(String filter) {
        Map<String, ProgressBoard> boards = new HashMap<>();
        running.forEach(run -> tablesOf(run).forEach(table -> boards.put(table, run.board)));
        Set<String> tables = new TreeSet<>(statuses.keySet());
        Stream.of(boards, outcomes).forEach(known -> tables.addAll(known.keySet()));
        String wanted = filter.strip().toLowerCase(Locale.ROOT);
        return tables.stream()
                .map(table -> row(table, Optional.ofNullable(boards.get(table))))
                .filter(row -> row.matches(wanted))
                .toList();
    }

    /** Following meets new tables, and a task knows none until it has planned. */
    private static Set<String> tablesOf(Activity run) {
        run.tables.addAll(run.board.tables());
        return run.tables;
    }

    private MigrationRow row(String table, Optional<ProgressBoard> live) {
        Optional<MigrationStatus> status = Optional.ofNullable(statuses.get(table));
        Job job = status.map(MigrationStatus::settings)
                .or(() -> origin(table).map(Migration::job))
                .orElse(Job.EMPTY);
        return new MigrationRow(table, job, status, live, Optional.ofNullable(outcomes.get(table)));
    }

    /** Of the database as a whole. */
    public synchronized List<Notice> notices() {
        return Notice.all(Lists.concat(ofRecord, ofLastRun));
    }

    /** With many tables most are out of sight, so those that need a look are counted. */
    public static String totals(List<MigrationRow> rows) {
        Map<Severity, Long> counts =
                rows.stream().collect(Collectors.groupingBy(MigrationRow::severity, Collectors.counting()));
        return TEXTS.get(
                "list.totals",
                Texts.count(rows.size()),
                Texts.count(rows.stream()
                        .filter(row -> row.isRunningHere()
                                || row.is(status -> status.state().isRunning()))
                        .count()),
                Texts.count(counts.getOrDefault(Severity.ERROR, 0L)),
                Texts.count(counts.getOrDefault(Severity.WARNING, 0L)));
    }

    synchronized Optional<Migration> origin(String table) {
        return Optional.ofNullable(origins.get(table));
    }

    synchronized void comeFrom(Migration wizard, List<String> tables) {
        tables.forEach(outcomes::remove);
        tables.forEach(table -> origins.put(table, wizard));
    }

    synchronized Activity begin(
            Operation operation, Job consent, List<String> tables, BiConsumer<String, Diagnostic> warned) {
        Map<String, MigrationStatus> before = statuses;
        ProgressBoard board = new ProgressBoard((table, found) -> isNews(before, table, found), warned);
        Activity run = new Activity(
                operation, consent, new ConcurrentSkipListSet<>(tables), new ConcurrentSkipListSet<>(), board, before);
        running.add(run);
        return run;
    }

    /** A warning on a table's design was on the wizard's pages, and a field that is rescued has its count in the row. */
    private static boolean isNews(Map<String, MigrationStatus> before, String table, Diagnostic found) {
        Code code = found.code();

        boolean rescuedBefore = code instanceof RowCode
                && code.name().startsWith("RESCUED")
                && before.containsKey(table)
                && before.get(table).rescued().containsKey(found.field());
        return code != GeneralCode.CANCELLED && (found.isError() || !(Resuming.concernsDesign(found) || rescuedBefore));
    }

    synchronized List<Activity> runningOn(Set<String> tables) {
        return Lists.filter(running, run -> tables.stream().anyMatch(run.tables::contains));
    }

    /**
     * The record is read before the run is shown as ended, so that no row shows its state of before.
     *
     * @return the tables that were stopped only because they shared the run with others
     */
    List<String> end(Activity run, RunReport report, boolean mayConnect) {
        synchronized (reading) {
            synchronized (this) {
                for (RunReport.Line line : report.lines()) {
                    outcomes.put(line.table(), new LastRun(run.operation, run.consent, line, Optional.empty()));
                    if (line.done() && run.operation != Operation.CREATE) {
                        origins.remove(line.table());
                    }
                }
                ofLastRun = report.general();
            }
            if (mayConnect) {
                refresh(Progress.NONE);
            }
        }
        synchronized (this) {
            running.removeIf(other -> other.board.equals(run.board));
        }
        return Lists.filter(run.tables, table -> !run.stopped.isEmpty() && !run.stopped.contains(table));
    }
}
