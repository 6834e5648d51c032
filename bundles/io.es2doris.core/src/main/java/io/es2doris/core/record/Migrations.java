package io.es2doris.core.record;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.Server;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Part;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.state.TableShapes;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One database's record, for those who read it. What only the state directory knows is taken over first. */
public final class Migrations {
    private final RecordTable table;
    private final CopyState state;
    final RecordContents contents;

    public Migrations(RunContext context, Progress progress) throws MigrationException {
        JobKeys.requireDatabase(context.job());
        table = new RecordTable(context.sessions(), context.job().text(JobKeys.DATABASE));
        state = context.state();
        contents = RecordContents.read(table, progress);
        Takeover.run(table, context.target(), state, contents, progress);
    }

    public Overview overview() {
        long now = table.sessions().retries().clock().millis();
        return new Overview(new Statuses(contents, state, now).all(), contents.diagnostics);
    }

    /** By table, the last verdict of each day since its migration began, with its parts added up. */
    public Map<String, SortedMap<LocalDate, Check>> history(Progress progress) throws MigrationException {
        Map<String, TableEntry> entries = new HashMap<>();
        contents.entries.values().stream().collect(Collectors.groupingBy(TableEntry::table)).values().stream()
                .flatMap(parts -> Statuses.latestDivision(parts).stream())
                .forEach(entry -> entries.put(entry.series(), entry));
        Map<String, SortedMap<LocalDate, Check>> history = new HashMap<>();
        for (RecordRow row :
                contents.verdicts.isEmpty() ? List.<RecordRow>of() : table.read(Set.of(RecordRow.Kind.DAY), progress)) {
            TableEntry entry = entries.get(row.name().replaceFirst("^\\S* ", ""));
            if (entry != null) {
                row.read(Check.class)
                        .filter(check -> check.at()
                                >= entry.runs().get(entry.runs().size() - 1).began())
                        .ifPresent(check -> history.computeIfAbsent(entry.table(), any -> new TreeMap<>())
                                .merge(check.day(), check, Check::plus));
            }
        }
        return history;
    }

    /** A recorded table's plan, without its source. Nothing if the record lacks its mapping. */
    public Optional<TablePlan> plan(String name, Server server, Progress progress) throws MigrationException {
        Job settings =
                overview().of(table.database(), List.of(name)).tables().get(0).settings();
        return mapping(name, progress).flatMap(recorded -> recorded.plan(name, settings, server));
    }

    /** With the columns that its copy wrote, if that is recorded. */
    public TablePlan asCopied(TablePlan plan, Progress progress) throws MigrationException {
        Optional<RecordedMapping> recorded = mapping(plan.name(), progress);
        return recorded.isPresent() ? TableShapes.pin(plan, recorded.get().table()) : state.asCopied(plan);
    }

    private Optional<RecordedMapping> mapping(String name, Progress progress) throws MigrationException {
        Optional<String> id = idOf(name);
        return id.isEmpty() || !contents.exists()
                ? Optional.empty()
                : table.read(RecordRow.Kind.MAPPING, List.of(id.get()), progress).stream()
                        .findFirst()
                        .flatMap(row -> row.read(RecordedMapping.class));
    }

    /** Of a recorded table. What was proven of one table says nothing of another that takes its name. */
    private Optional<String> idOf(String name) {
        return contents.entries.values().stream()
                .filter(entry -> entry.table().equals(name))
                .map(entry -> String.valueOf(entry.tableId()))
                .findFirst();
    }

    /**
     * Keeps those of recorded tables, each in the place of the last of its shape. Returns why it could not.
     *
     * @param checks by table and shape
     */
    public List<Diagnostic> keep(Map<List<String>, SearchCheck> checks, Progress progress) {
        List<RecordRow> rows = new ArrayList<>();
        checks.forEach((key, check) -> idOf(key.get(0))
                .ifPresent(id -> rows.add(RecordRow.Kind.SEARCH.row(id + " " + Trust.digest(key.get(1)), check))));
        return write(rows, progress);
    }

    /** By table. */
    public Map<String, List<SearchCheck>> searches(Progress progress) throws MigrationException {
        Map<String, String> names = new HashMap<>();
        contents.entries.values().forEach(entry -> names.put(String.valueOf(entry.tableId()), entry.table()));
        Map<String, List<SearchCheck>> checks = new TreeMap<>();
        for (RecordRow row : names.isEmpty() || !contents.exists()
                ? List.<RecordRow>of()
                : table.read(Set.of(RecordRow.Kind.SEARCH), progress)) {
            String name = names.get(row.name().replaceFirst(" .*", ""));
            if (name != null) {
                row.read(SearchCheck.class).ifPresent(checks.computeIfAbsent(name, any -> new ArrayList<>())::add);
            }
        }
        return checks;
    }

    /** Fails if a run is loading one of them. */
    public void requireFree(List<String> tables) throws MigrationException {
        Map<String, Lease> held = contents.rivalsOf("", Part.WHOLE);
        for (String name : tables) {
            Lease lease = held.get(name);
            if (lease != null) {
                throw new MigrationException(Tenure.heldBy(new TableRef(table.database(), name), lease));
            }
        }
    }

    /** Returns why it could not. */
    List<Diagnostic> write(List<RecordRow> rows, Progress progress) {
        try {
            table.write(rows, progress);
            return List.of();
        } catch (MigrationException e) {
            return List.of(RecordCode.RECORD_BEHIND.at(
                    table.name().toString(), e.diagnostic().cause()));
        }
    }

    /** When the table was handed over to its own writers, if it has been. */
    Optional<Long> finishedAt(String name) {
        return contents.entry(name, Part.WHOLE)
                .map(TableEntry::lastRun)
                .filter(run -> run.state() == MigrationStatus.State.FINISHED)
                .map(RunNote::ended);
    }

    /** Brings their journals to where this run looks for them, if it is their migration's. Returns what was damaged. */
    public List<Diagnostic> recall(List<TablePlan> tables, Progress progress) throws MigrationException {
        List<String> own = new ArrayList<>();
        for (TablePlan planned : tables) {
            contents.entry(planned, state.job()).ifPresent(entry -> own.add(planned.name()));
        }
        return recallForSwap(own, progress);
    }

    /** The same whatever the job, with the tables' builds. */
    public List<Diagnostic> recallForSwap(List<String> tables, Progress progress) throws MigrationException {
        for (String name : tables) {
            Rebuild rebuild = contents.rebuilds.get(name);
            if (rebuild != null) {
                rebuild.restoreBeside(state.journal(name));
            }
        }
        Part part = CopyKeys.part(state.job());
        return Journals.recall(
                table,
                state,
                tables.stream()
                        .flatMap(name -> contents.entry(name, part).stream())
                        .toList(),
                progress);
    }

    /** @param tables none for all that are not finished */
    public List<Resumption> resume(List<String> tables, Map<String, String> environment) throws MigrationException {
        return new RecordedJobs(contents, state, environment).resume(Set.copyOf(tables));
    }
}
