package io.es2doris.core.export;

import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.Server;
import io.es2doris.core.export.datax.Retarget;
import io.es2doris.core.export.engine.CatalogScript;
import io.es2doris.core.export.engine.SeaTunnelJob;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.export.format.ExportFindings;
import io.es2doris.core.export.format.ExportTarget;
import io.es2doris.core.export.handover.Feeds;
import io.es2doris.core.export.handover.LogstashFeed;
import io.es2doris.core.export.handover.Retention;
import io.es2doris.core.export.hive.HiveTables;
import io.es2doris.core.imports.ToolFiles;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.FileCatalog;
import io.es2doris.core.mapping.datax.DataxCode;
import io.es2doris.core.mapping.datax.DataxJob;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.ExportKeys.Kind;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.source.Survey;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A job's plan in another tool's format, made but not yet written. */
public final class Export {

    private static final int FIELDS_SHOWN = 8;

    private interface TableText {
        String of(TablePlan table) throws MigrationException;
    }

    private final Job job;
    private final Kind kind;
    private final Plan plan;
    private final ExportFindings findings = new ExportFindings(new LinkedHashSet<>(), new LinkedHashSet<>());
    /** The main file's content, under "", then each companion's under the end of its name. */
    private final Map<String, byte[]> files = new LinkedHashMap<>();

    private Export(Job job, Kind kind, Plan plan) {
        this.job = job;
        this.kind = kind;
        this.plan = plan;
    }

    public static boolean offers(Job job, Kind kind) {
        return switch (kind) {
            case DICTIONARY, HIVE, LOGSTASH, FILEBEAT, VECTOR, ROUTINE_LOAD -> true;
            case RETENTION -> SourceKeys.namesCluster(job) || job.has(ExportKeys.POLICY_FILE);
            case SEATUNNEL, CATALOG -> SourceKeys.namesCluster(job) && !job.has(SourceKeys.TEMPLATE);
            case DATAX -> isDatax(job);
        };
    }

    /** Whether it is for a table that a copy has made. */
    public static boolean followsCopy(Kind kind) {
        return kind.isFeed() || kind == Kind.RETENTION;
    }

    private static boolean isDatax(Job job) {
        try {
            return ToolFiles.datax(job).isPresent();
        } catch (MigrationException unreadable) {
            return false;
        }
    }

    /** Reads the job's source first. Only so can a feed or a retention ask the cluster for its pipelines and policies. */
    public static Export of(RunContext context, Kind kind, Progress progress) throws MigrationException {
        requireOffered(context.job(), kind);
        Plan plan = plan(
                context.job(), context.with(forPlanning(context.job(), kind)).survey(progress), Optional.empty(), kind);
        List<TablePlan> tables = new ArrayList<>();
        for (TablePlan table : plan.tables()) {
            // What follows a copy must fit the table that it made, whatever today's documents suggest.
            tables.add(followsCopy(kind) ? context.state().asCopied(table) : table);
        }
        return of(context.job(), plan.withTables(tables), kind, context.source().catalog(), progress);
    }

    public static Export of(Job job, Survey survey, Optional<Server> server, Kind kind) throws MigrationException {
        requireOffered(job, kind);
        return of(
                job,
                plan(job, survey, server, kind),
                kind,
                FileCatalog.ofMappings(List.of(), List.of()),
                Progress.NONE);
    }

    /** An engine or a feed fills the very table that a copy would, so that verify and a later copy know it. */
    private static Job forPlanning(Job job, Kind kind) throws MigrationException {
        return switch (kind) {
            case DICTIONARY, HIVE, DATAX -> job;
            // Neither can work out the columns that a copy adds for searching.
            case SEATUNNEL, CATALOG ->
                job.with(CopyKeys.ENABLED, true).overriddenBy(Job.EMPTY.with(TableKeys.SEARCH_FIELDS, List.of()));
            default -> job.with(CopyKeys.ENABLED, true);
        };
    }

    private static Plan plan(Job job, Survey survey, Optional<Server> server, Kind kind) throws MigrationException {
        return kind == Kind.HIVE ? HiveTables.plan(job, survey) : Plan.of(forPlanning(job, kind), survey, server);
    }

    private static Export of(Job job, Plan plan, Kind kind, Catalog catalog, Progress progress)
            throws MigrationException {
        List<TablePlan> tables = Lists.filter(plan.tables(), table -> kind == Kind.DICTIONARY || !table.hasErrors());
        MigrationException.throwAny(plan.blockers());
        if (tables.isEmpty()) {
            MigrationException.throwAny(plan.allDiagnostics());
            throw ExportCode.EXPORT_HAS_NO_TABLE.failure("");
        }
        Export export = new Export(job, kind, plan.withTables(tables));
        // Whoever feeds a table has long seen the reasons for its design.
        boolean designs = !followsCopy(kind);
        Lists.filter(plan.allDiagnostics(), found -> designs || found.isError()).forEach(export.findings::add);
        tables.stream()
                .flatMap(table -> table.children().stream())
                .map(child -> ExportCode.EXPORT_LACKS_CHILD_TABLE.at(
                        child.path(), child.table().name()))
                // No copy follows a feed or a retention, to bring the child up to its parent.
                .forEach(designs ? export.findings::add : export.findings::lose);
        export.make(catalog, progress);
        return export;
    }

    private static void requireOffered(Job job, Kind kind) throws MigrationException {
        if (kind == Kind.DATAX ? ToolFiles.datax(job).isEmpty() : !offers(job, kind)) {
            throw (kind == Kind.DATAX ? DataxCode.EXPORT_NEEDS_DATAX : ExportCode.EXPORT_NEEDS_CLUSTER).failure("");
        }
    }

    private void make(Catalog catalog, Progress progress) throws MigrationException {
        switch (kind) {
            case DICTIONARY -> files.put("", DictionaryWriter.workbook(plan.tables(), plan.diagnostics()));
            case HIVE -> add("", plan.script());
            case CATALOG -> add("", CatalogScript.of(job, plan, Instant.now(), findings));
            case DATAX -> {
                DataxJob datax = ToolFiles.datax(job).orElseThrow();
                add("", Retarget.of(datax, plan.tables().get(0), ExportTarget.of(job), findings));
            }
            case RETENTION ->
                add(
                        "",
                        new Retention(job, ExportTarget.of(job).database(), catalog, Instant.now(), findings)
                                .script(plan, progress));
            case LOGSTASH -> add("", LogstashFeed.of(feeds(catalog, progress), plan.tables()));
            case FILEBEAT -> addEach(feeds(catalog, progress)::filebeat);
            case VECTOR -> addEach(feeds(catalog, progress)::vector);
            case ROUTINE_LOAD -> addEach(feeds(catalog, progress)::routineLoad);
            case SEATUNNEL -> addEach(table -> SeaTunnelJob.of(job, table, plan.profile(table), findings));
        }
        if (kind == Kind.DATAX || kind == Kind.SEATUNNEL) {
            add(".tables.sql", CreateTable.database(plan.database()) + ";\n\n" + plan.script());
        }
    }

    private Feeds feeds(Catalog catalog, Progress progress) throws MigrationException {
        return new Feeds(job, ExportTarget.of(job), catalog, findings, progress);
    }

    private void addEach(TableText text) throws MigrationException {
        for (TablePlan table : plan.tables()) {
            add(files.isEmpty() ? "" : "." + table.name() + "." + kind.extension(), text.of(table));
        }
    }

    public boolean hasFileForEachTable() {
        return plan.tables().size() > 1 && files.size() > 1;
    }

    private void add(String ending, String text) {
        files.put(ending, text.getBytes(StandardCharsets.UTF_8));
    }

    /** The plan's and the export's own, without the losses. */
    public List<Diagnostic> diagnostics() {
        return List.copyOf(findings.remarks());
    }

    /** What the other tool would damage. While there is any, only {@link ExportKeys#ACCEPT_LOSS} lets it be written. */
    public List<Diagnostic> losses() {
        return List.copyOf(findings.losses());
    }

    public void requireLossesAccepted() throws MigrationException {
        List<String> fields =
                losses().stream().map(Diagnostic::field).distinct().toList();
        if (!fields.isEmpty() && !job.isOn(ExportKeys.ACCEPT_LOSS)) {
            throw ExportCode.EXPORT_LOSES_DATA.failure("", Texts.list(fields, FIELDS_SHOWN));
        }
    }

    public String fileName() {
        String subject = plan.tables().size() == 1 ? plan.tables().get(0).name() : "tables";
        return subject + "-" + kind.word() + "." + kind.extension();
    }

    /** The main file; empty for a workbook. */
    public Optional<String> text() {
        return kind == Kind.DICTIONARY
                ? Optional.empty()
                : Optional.of(new String(files.get(""), StandardCharsets.UTF_8));
    }

    /** Writes the main file, and beside it those that it needs; returns them all. */
    public List<Path> save(Path file) throws MigrationException {
        requireLossesAccepted();
        String stem = String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
        Map<Path, byte[]> contents = new LinkedHashMap<>();
        files.forEach(
                (ending, bytes) -> contents.put(ending.isEmpty() ? file : file.resolveSibling(stem + ending), bytes));
        for (Path path : contents.keySet()) {
            refuseOverwritingInput(job, path);
        }
        for (Map.Entry<Path, byte[]> content : contents.entrySet()) {
            TextFiles.write(content.getKey(), content.getValue());
        }
        return List.copyOf(contents.keySet());
    }

    public static void refuseOverwritingInput(Job job, Path output) throws MigrationException {
        Path written = output.toAbsolutePath().normalize();
        boolean isMapping = Files.exists(written) && written.toString().endsWith(".json");
        if (Stream.of(
                        SourceKeys.FILE,
                        SourceKeys.DIR,
                        SourceKeys.DOCS,
                        ExportKeys.DICTIONARY,
                        ExportKeys.LOGSTASH_FILE,
                        ExportKeys.INGEST_PIPELINE,
                        ExportKeys.POLICY_FILE)
                .flatMap(key -> job.get(key).stream())
                .map(input -> input.toAbsolutePath().normalize())
                .anyMatch(input -> input.equals(written) || (isMapping && input.equals(written.getParent())))) {
            throw JobCode.OUTPUT_IS_INPUT.failure(output.toString());
        }
    }
}
