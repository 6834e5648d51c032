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
import io.es2doris.core.export.hive.HiveTables;
import io.es2doris.core.imports.ToolFiles;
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
import io.es2doris.core.source.Survey;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A job's plan in another tool's format, made but not yet written. */
public final class Export {

    private static final int FIELDS_SHOWN = 8;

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
            case DICTIONARY, HIVE -> true;
            case SEATUNNEL, CATALOG -> SourceKeys.namesCluster(job) && !job.has(SourceKeys.TEMPLATE);
            case DATAX -> isDatax(job);
        };
    }

    private static boolean isDatax(Job job) {
        try {
            return ToolFiles.datax(job).isPresent();
        } catch (MigrationException unreadable) {
            return false;
        }
    }

    /** Reads the job's source first. */
    public static Export of(RunContext context, Kind kind, Progress progress) throws MigrationException {
        requireOffered(context.job(), kind);
        return of(context.job(), context.survey(progress), Optional.empty(), kind);
    }

    public static Export of(Job job, Survey survey, Optional<Server> server, Kind kind) throws MigrationException {
        requireOffered(job, kind);
        // An engine fills the very table that a copy would, so that verify and a later copy know it.
        boolean copies = kind == Kind.SEATUNNEL || kind == Kind.CATALOG;
        Plan plan = kind == Kind.HIVE
                ? HiveTables.plan(job, survey)
                : Plan.of(copies ? job.with(CopyKeys.ENABLED, true) : job, survey, server);
        List<TablePlan> tables = Lists.filter(plan.tables(), table -> kind == Kind.DICTIONARY || !table.hasErrors());
        MigrationException.throwAny(plan.blockers());
        if (tables.isEmpty()) {
            MigrationException.throwAny(plan.allDiagnostics());
            throw ExportCode.EXPORT_HAS_NO_TABLE.failure("");
        }
        Export export = new Export(job, kind, plan.withTables(tables));
        plan.allDiagnostics().forEach(export.findings::add);
        export.make();
        return export;
    }

    private static void requireOffered(Job job, Kind kind) throws MigrationException {
        if (kind == Kind.DATAX ? ToolFiles.datax(job).isEmpty() : !offers(job, kind)) {
            throw (kind == Kind.DATAX ? DataxCode.EXPORT_NEEDS_DATAX : ExportCode.EXPORT_NEEDS_CLUSTER).failure("");
        }
    }

    private void make() throws MigrationException {
        switch (kind) {
            case DICTIONARY -> files.put("", DictionaryWriter.workbook(plan.tables(), plan.diagnostics()));
            case HIVE -> add("", plan.script());
            case CATALOG -> add("", CatalogScript.of(job, plan, Instant.now(), findings));
            case DATAX -> {
                DataxJob datax = ToolFiles.datax(job).orElseThrow();
                add("", Retarget.of(datax, plan.tables().get(0), ExportTarget.of(job), findings));
            }
            case SEATUNNEL -> {
                for (TablePlan table : plan.tables()) {
                    String ending = files.isEmpty() ? "" : "." + table.name() + "." + kind.extension();
                    add(ending, SeaTunnelJob.of(job, table, plan.profile(table), findings));
                }
            }
        }
        if (kind == Kind.DATAX || kind == Kind.SEATUNNEL) {
            add(".tables.sql", CreateTable.database(plan.database()) + ";\n\n" + plan.script());
        }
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
        return subject + "-" + kind.name().toLowerCase(Locale.ROOT) + "." + kind.extension();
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
        if (Stream.of(SourceKeys.FILE, SourceKeys.DIR, SourceKeys.DOCS, ExportKeys.DICTIONARY)
                .flatMap(key -> job.get(key).stream())
                .map(input -> input.toAbsolutePath().normalize())
                .anyMatch(input -> input.equals(written) || (isMapping && input.equals(written.getParent())))) {
            throw JobCode.OUTPUT_IS_INPUT.failure(output.toString());
        }
    }
}
