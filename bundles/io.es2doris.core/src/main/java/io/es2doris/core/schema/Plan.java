package io.es2doris.core.schema;

import static java.util.function.Predicate.not;

import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.Server;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.Hints;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.Child;
import io.es2doris.core.plan.Names;
import io.es2doris.core.plan.TableNames;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.plan.TablePlanner;
import io.es2doris.core.plan.Zones;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.source.Survey;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisVersion;
import io.es2doris.core.types.Feature;
import io.es2doris.core.types.Model;
import io.es2doris.core.types.PartitionUnit;
import io.es2doris.core.types.Precedent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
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
        Job job = survey.edit(given);
        DorisVersion version = job.get(JobKeys.DORIS_VERSION)
                .or(() -> server.map(Server::version))
                .orElse(DorisVersion.OLDEST);
        List<Survey.Item> items = survey.items();
        List<Job> own = Lists.map(items, item -> withHints(job, item));
        List<TableNames.Granted> names = TableNames.grant(IntStream.range(0, items.size())
                .mapToObj(i -> wish(own.get(i), items.get(i), items.size() == 1, version))
                .toList());
        OptionalInt backends = server.map(Server::liveBackends).orElse(OptionalInt.empty());
        List<TablePlan> tables = new ArrayList<>();
        Map<String, Profile> profiles = new HashMap<>();
        for (int i = 0; i < items.size(); i++) {
            Profile profile = items.get(i).profile();
            String name = names.get(i).name();
            TablePlan table =
                    TablePlanner.plan(name, items.get(i), precedent(job, items.get(i)), own.get(i), version, backends);
            tables.add(table.with(names.get(i).diagnostics())
                    .with(ChosenTypes.misfits(table, own.get(i), profile))
                    .with(SearchNote.of(own.get(i))));
            profiles.put(name, profile);
        }
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        tables.forEach(table -> taken.add(table.name()));
        tables.replaceAll(table -> table.with(Lists.map(
                Lists.filter(table.children(), child -> !taken.add(child.table().name())), Child::nameTaken)));

        List<Diagnostic> diagnostics = new ArrayList<>(survey.diagnostics());
        List<Diagnostic> unmatched = UnmatchedOptions.find(job, tables);
        if (tables.size() == 1) {
            tables.set(0, tables.get(0).with(unmatched));
        } else if (!tables.isEmpty()) {
            diagnostics.addAll(unmatched);
        }
        List<Diagnostic> blockers = new ArrayList<>();
        String name = job.text(JobKeys.TABLE_NAME);
        if (!name.isEmpty() && tables.size() > 1) {
            List<String> sources = Lists.map(items, item -> item.source().name());
            // es-ddl-converter ignores the name in a batch, so its job files may have one.
            if (job.has(JobKeys.OUTPUT_DIR)) {
                diagnostics.add(JobCode.TABLE_NAME_IGNORED.at(name));
            } else {
                blockers.add(JobCode.ONE_NAME_MANY_TABLES.at(name, tables.size(), Texts.list(sources, NAMES_SHOWN)));
            }
        }
        blockers.addAll(blockers(job, tables, version, server));
        server.ifPresent(doris -> diagnostics.addAll(doris.diagnostics()));
        server.ifPresent(doris -> diagnostics.addAll(Zones.besideServer(tables, doris.zone())));
        diagnostics.addAll(blockers);
        return new Plan(job.text(JobKeys.DATABASE), tables, diagnostics, blockers, profiles, CreateTable::script);
    }

    /** A rebuild is how a table comes by today's defaults, so it keeps only its name. */
    private static Precedent precedent(Job job, Survey.Item item) {
        Precedent table = item.precedent();
        return job.isOn(CutoverKeys.ENABLED) ? Precedent.named(table.name()) : table;
    }

    /** What the user calls the table, if the job has no other. */
    public static Optional<String> chosenName(Job own) {
        return own.get(JobKeys.TABLE_NAME).filter(given -> !given.isEmpty()).or(() -> own.get(TableKeys.NAME));
    }

    private static TableNames.Wish wish(Job job, Survey.Item item, boolean alone, DorisVersion version) {
        String source = item.source().name();
        Optional<String> chosen = alone ? chosenName(job) : job.get(TableKeys.NAME);
        String name = chosen.orElse(job.text(JobKeys.TABLE_PREFIX) + source);
        String existing = precedent(job, item).name();
        return TableNames.possible(source, name, chosen.isPresent()).contains(existing)
                ? new TableNames.Wish(source, existing, true, true)
                : new TableNames.Wish(source, name, chosen.isPresent(), Names.allowsUnicode(job, version));
    }

    private static List<Diagnostic> blockers(
            Job job, List<TablePlan> tables, DorisVersion version, Optional<Server> server) {
        List<Diagnostic> blockers = new ArrayList<>();
        String database = job.text(JobKeys.DATABASE);
        if (!database.isEmpty()
                && server.filter(doris -> doris.databases().contains(database)).isEmpty()) {
            // Unlike a table's, this name is never changed: another database may be someone else's.
            boolean unicode = version.has(Feature.UNICODE_NAMES)
                    || job.get(TableKeys.UNICODE_NAMES).orElse(false);
            if (!Names.DATABASE.accepts(database, unicode)) {
                blockers.add(JobCode.BAD_DATABASE_NAME.at(database, Names.DATABASE.legal(database, unicode)));
            } else if (server.isPresent() && !job.isOn(JobKeys.CREATE_DATABASE)) {
                blockers.add(JobCode.DATABASE_MISSING.at(database));
            }
        }
        server.ifPresent(doris -> {
            boolean known =
                    doris.diagnostics().stream().noneMatch(found -> found.code() == DorisCode.DORIS_VERSION_UNKNOWN);
            if (known && Stream.of(Feature.values()).filter(version::has).anyMatch(not(doris.version()::has))) {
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
            } else if (live == 0 && replicas > 0) {
                String tags = String.join(", ", doris.backends().orElseThrow().keySet());
                blockers.add(DorisCode.NO_DEFAULT_BACKEND.at("replication_num", tags));
            } else if (live < replicas) {
                blockers.add(DorisCode.TOO_FEW_BACKENDS.at("replication_num", replicas, live));
            }
        });
        return blockers;
    }

    public void requireUnblocked() throws MigrationException {
        MigrationException.throwAny(blockers);
    }

    List<Diagnostic> blockersOn(Job job, Server server) {
        return tables.isEmpty()
                ? blockers
                : Lists.concat(blockers, blockers(job, tables, tables.get(0).version(), Optional.of(server)));
    }

    public Plan with(List<Diagnostic> more) {
        return new Plan(database, tables, Lists.concat(diagnostics, more), blockers, profiles, dialect);
    }

    public Optional<TablePlan> tableOf(Source source) {
        return tables.stream()
                .filter(table -> table.source().name().equals(source.name()))
                .findFirst();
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

    /** Whether the source's table has ASCII in place of the other letters in its fields' names. */
    private static boolean hasRespeltNames(Precedent table) {
        return table.columns().stream().anyMatch(column -> {
            String path = column.path().replace('.', '_');
            return !Names.COLUMN.legal(path, true).equals(column.name())
                    && Names.COLUMN.legal(path, false).equals(column.name());
        });
    }

    /** One source's settings, laid over what its file says of types, comments and ids. */
    private static Job withHints(Job job, Survey.Item item) {
        Source source = item.source();
        Job own = job.forIndex(source.name());
        Job.Builder hints = new Job.Builder();
        boolean modelled = own.has(TableKeys.MODEL) || own.has(TableKeys.KEY_COLUMNS);
        if (hasRespeltNames(precedent(job, item))) {
            hints.put(TableKeys.UNICODE_NAMES, "false");
        }
        for (IndexMapping mapping : source.mappings()) {
            Map<String, String> root = mapping.root();
            Optional.ofNullable(root.get(Hints.COMMENT)).ifPresent(comment -> hints.put(TableKeys.COMMENT, comment));
            if (root.containsKey(Hints.UPSERTS) && !modelled) {
                hints.put(TableKeys.MODEL, Model.UNIQUE.name());
            }
            if (root.containsKey(Hints.UPSERTS) || root.containsKey(Hints.HAS_ID)) {
                hints.put(TableKeys.INCLUDE_ID, "true");
            }
            if (root.containsKey(Hints.UNPARTITIONED) && !own.has(TableKeys.PARTITION_FIELD)) {
                hints.put(TableKeys.PARTITION_UNIT, PartitionUnit.NONE.name());
            }
            if (root.containsKey(Hints.KEY) && !modelled) {
                hints.put(TableKeys.MODEL, Model.UNIQUE.name());
                hints.put(TableKeys.KEY_COLUMNS, root.get(Hints.KEY).lines().toList());
            }
            for (Field field : mapping.fields()) {
                field.parameter(Hints.COMMENT)
                        .ifPresent(comment -> hints.put(TableKeys.COLUMN_COMMENT.of(field.path()), comment));
                field.parameter(Hints.DORIS_TYPE)
                        .ifPresent(type -> hints.put(TableKeys.COLUMN_TYPE.of(field.path()), type));
            }
        }
        return hints.build().overlay(own);
    }
}
