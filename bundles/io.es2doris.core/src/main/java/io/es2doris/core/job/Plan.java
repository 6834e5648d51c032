package io.es2doris.core.job;

import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.Server;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.DorisVersion;
import io.es2doris.core.plan.Feature;
import io.es2doris.core.plan.Names;
import io.es2doris.core.plan.PlanRequest;
import io.es2doris.core.plan.TableNames;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.plan.TablePlanner;
import io.es2doris.core.profile.Profile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The tables of a job. Making one does no I/O, so a front can make it again at each edit.
 *
 * @param database empty if none is named
 * @param diagnostics those of the job as a whole; each table has its own
 * @param blockers the errors among them that forbid running any statement
 * @param dialect gives the script of a table in a database
 */
public record Plan(
        String database,
        List<TablePlan> tables,
        List<Diagnostic> diagnostics,
        List<Diagnostic> blockers,
        Map<String, Profile> profiles,
        BiFunction<TablePlan, String, String> dialect) {
    private static final int NAMES_SHOWN = 5;

    public Plan {
        tables = List.copyOf(tables);
        diagnostics = List.copyOf(diagnostics);
        blockers = List.copyOf(blockers);
        profiles = Map.copyOf(profiles);
    }

    public static Plan of(Job given, Survey survey, Optional<Server> server) {
        Job job = ExportDictionary.edited(given, survey.edits());
        DorisVersion version = job.get(JobKeys.DORIS_VERSION)
                .or(() -> server.map(Server::version))
                .orElse(DorisVersion.OLDEST);
        List<Survey.Item> items = survey.items();
        List<Job> own = items.stream()
                .map(item -> ExportSources.withHints(job.forIndex(item.source().name()), item.source()))
                .toList();
        List<TableNames.Granted> names = TableNames.grant(IntStream.range(0, items.size())
                .mapToObj(i -> wish(own.get(i), items.get(i).source(), items.size() == 1, version))
                .toList());
        List<TablePlan> tables = new ArrayList<>();
        Map<String, Profile> profiles = new HashMap<>();
        for (int i = 0; i < items.size(); i++) {
            Survey.Item item = items.get(i);
            PlanRequest request = new PlanRequest(
                    names.get(i).name(),
                    item.source(),
                    item.profile(),
                    TableKeys.options(own.get(i)),
                    version,
                    server.map(Server::liveBackends).orElse(OptionalInt.empty()),
                    job.isOn(CopyKeys.ENABLED));
            TablePlan table = TablePlanner.plan(request).with(names.get(i).diagnostics());
            tables.add(table.with(ChosenTypes.misfits(table, request.options(), item.profile())));
            profiles.put(request.tableName(), item.profile());
        }

        List<Diagnostic> diagnostics = new ArrayList<>(survey.diagnostics());
        List<Diagnostic> unmatched = UnmatchedOptions.find(job, tables);
        if (tables.size() == 1) {
            tables.set(0, tables.get(0).with(unmatched));
        } else if (!tables.isEmpty()) {
            diagnostics.addAll(unmatched);
        }
        // es-ddl-converter ignores the name in a batch, so its job files may have one.
        boolean ignoresName =
                job.has(JobKeys.OUTPUT_DIR) && !job.text(JobKeys.TABLE_NAME).isEmpty() && tables.size() > 1;
        if (ignoresName) {
            diagnostics.add(JobCode.TABLE_NAME_IGNORED.at(job.text(JobKeys.TABLE_NAME)));
        }
        List<Diagnostic> blockers =
                blockers(ignoresName ? job.without(JobKeys.TABLE_NAME) : job, tables, version, server);
        server.ifPresent(doris -> diagnostics.addAll(doris.diagnostics()));
        diagnostics.addAll(blockers);
        return new Plan(job.text(JobKeys.DATABASE), tables, diagnostics, blockers, profiles, CreateTable::script);
    }

    private static TableNames.Wish wish(Job job, Source source, boolean alone, DorisVersion version) {
        String name = job.get(JobKeys.TABLE_NAME)
                .filter(given -> alone && !given.isEmpty())
                .or(() -> job.get(TableKeys.NAME))
                .orElse(job.text(JobKeys.TABLE_PREFIX) + source.name());
        return new TableNames.Wish(
                source.name(), name, job.isOn(TableKeys.UNICODE_NAMES) || version.has(Feature.UNICODE_NAMES));
    }

    private static List<Diagnostic> blockers(
            Job job, List<TablePlan> tables, DorisVersion version, Optional<Server> server) {
        List<Diagnostic> blockers = new ArrayList<>();
        if (!job.text(JobKeys.TABLE_NAME).isEmpty() && tables.size() > 1) {
            blockers.add(JobCode.ONE_NAME_MANY_TABLES.at(
                    job.text(JobKeys.TABLE_NAME),
                    tables.size(),
                    Texts.list(
                            tables.stream().map(table -> table.source().name()).toList(), NAMES_SHOWN)));
        }
        String database = job.text(JobKeys.DATABASE);
        if (!database.isEmpty()
                && server.filter(doris -> doris.databases().contains(database)).isEmpty()) {
            // Unlike a table's, this name is never changed: another database may be someone else's.
            boolean unicode = version.has(Feature.UNICODE_NAMES) || job.isOn(TableKeys.UNICODE_NAMES);
            if (!Names.DATABASE.accepts(database, unicode)) {
                blockers.add(JobCode.BAD_DATABASE_NAME.at(database, Names.DATABASE.legal(database, unicode)));
            } else if (server.isPresent() && !job.get(JobKeys.CREATE_DATABASE).orElse(true)) {
                blockers.add(JobCode.DATABASE_MISSING.at(database));
            }
        }
        server.ifPresent(doris -> {
            if (doris.diagnostics().stream().noneMatch(found -> found.code() == DorisCode.DORIS_VERSION_UNKNOWN)
                    && Stream.of(Feature.values())
                            .anyMatch(feature ->
                                    version.has(feature) && !doris.version().has(feature))) {
                blockers.add(JobCode.VERSION_AHEAD_OF_SERVER.at("", version, doris.version()));
            }
            // Doris itself notices too few back ends only when a load makes a table's first partition.
            int replicas = tables.stream()
                    .mapToInt(table -> Integer.parseInt(table.properties().getOrDefault("replication_num", "0")))
                    .max()
                    .orElse(0);
            int live = doris.liveBackends().orElse(replicas);
            if (doris.isKnownToBeDown() && !tables.isEmpty()) {
                blockers.add(DorisCode.NO_LIVE_BACKEND.at(""));
            } else if (live < replicas) {
                blockers.add(
                        live == 0
                                ? DorisCode.NO_DEFAULT_BACKEND.at(
                                        "replication_num",
                                        String.join(
                                                ", ",
                                                doris.backends().orElseThrow().keySet()))
                                : JobCode.TOO_FEW_BACKENDS.at("replication_num", replicas, live));
            }
        });
        return blockers;
    }

    List<Diagnostic> blockersOn(Job job, Server server) {
        return Stream.concat(
                        blockers.stream(),
                        tables.stream()
                                .limit(1)
                                .flatMap(first -> blockers(
                                        job.without(JobKeys.TABLE_NAME), tables, first.version(), Optional.of(server))
                                        .stream()))
                .toList();
    }

    Plan with(Diagnostic another) {
        return new Plan(
                database,
                tables,
                Stream.concat(diagnostics.stream(), Stream.of(another)).toList(),
                blockers,
                profiles,
                dialect);
    }

    public Profile profile(TablePlan table) {
        return profiles.getOrDefault(table.name(), Profile.NONE);
    }

    public String script(TablePlan table) {
        return dialect.apply(table, database);
    }

    /** The DDL of every table that has no error. */
    public String script() {
        return tables.stream()
                .filter(table -> !table.hasErrors())
                .map(this::script)
                .collect(Collectors.joining("\n"));
    }

    public List<Diagnostic> allDiagnostics() {
        return Stream.concat(diagnostics.stream(), tables.stream().flatMap(table -> table.diagnostics().stream()))
                .toList();
    }

    public boolean hasErrors() {
        return Severity.worstOf(allDiagnostics()) == Severity.ERROR;
    }

    /** The same job with other tables, such as some of these or a staging table. */
    public Plan withTables(List<TablePlan> others) {
        return new Plan(database, others, diagnostics, blockers, profiles, dialect);
    }
}
