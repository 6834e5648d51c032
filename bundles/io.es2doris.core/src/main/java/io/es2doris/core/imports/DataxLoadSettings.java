package io.es2doris.core.imports;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.imports.datax.ElasticsearchReader;
import io.es2doris.core.mapping.datax.DataxCode;
import io.es2doris.core.mapping.datax.DataxJob;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.sink.doris.LoadProperties;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.Secrets;
import io.es2doris.core.text.TextCode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The doriswriter of a DataX job, in the old form, the current one or Addax's, and its elasticsearchreader, as a copy's
 * settings. A password is never taken, and SQL only once confirmed.
 */
public final class DataxLoadSettings {
    private static final int MEGABYTE = 1 << 20;
    private static final Pattern JDBC_URL = Pattern.compile(
            "(?is)jdbc:[\\w:]+//(?:[^/@]*@)?(\\[[^]]+]|[^:/,?;@]++)(?::(\\d++|\\$[^/,?;@]++))?([/,][^?;@]*)?([?;].*)?");
    private static final String IGNORED =
            "password column flushInterval flushQueueLength connectTimeout timeZone format lineDelimiter maxRetries";

    private final String origin;
    private final JsonNode writer;
    private final List<Diagnostic> diagnostics;
    private Job settings = Job.EMPTY;

    private DataxLoadSettings(DataxJob job) throws MigrationException {
        origin = job.origin();
        diagnostics = new ArrayList<>(job.diagnostics());
        Optional<ElasticsearchReader> reader = ElasticsearchReader.of(job);
        if (reader.isPresent()) {
            setSource(reader.get());
        }
        writer = reader.isPresent() && !job.plugin("writer").equalsIgnoreCase(DataxJob.DORIS)
                ? Json.object()
                : job.writer(DataxJob.DORIS);
        Lists.words(IGNORED).stream()
                .filter(writer::has)
                .forEach(key -> diagnostics.add(DataxCode.DATAX_SETTING_IGNORED.at(key)));
        JsonNode connection = DataxJob.first(writer.path("connection"));
        String url = firstOf(connection.path("jdbcUrl"), writer.path("jdbcUrl"));
        Matcher address = JDBC_URL.matcher(url);
        if (address.matches()) {
            set(JobKeys.DORIS_HOST, address.group(1));
            set(JobKeys.DORIS_PORT, Objects.requireNonNullElse(address.group(2), ""));
        } else if (!url.isEmpty()) {
            throw DataxCode.DATAX_VALUE_UNUSABLE.failure(origin, "jdbcUrl", Secrets.address(url));
        }
        set(JobKeys.DORIS_USER, firstOf(writer.path("username")));
        set(
                JobKeys.DATABASE,
                firstOf(connection.path("selectedDatabase"), connection.path("database"), writer.path("database")));
        set(JobKeys.TABLE_NAME, firstOf(connection.path("table"), writer.path("table")));
        setLoad(job.isAddax() || connection.has("database"));
    }

    private void setSource(ElasticsearchReader reader) throws MigrationException {
        set(SourceKeys.URL, reader.url());
        set(SourceKeys.INDEX, reader.index());
        set(SourceKeys.USER, reader.user());
        set(CopyKeys.QUERY, reader.query(origin));
        reader.narrowings().forEach(key -> diagnostics.add(DataxCode.DATAX_READS_LESS.at(key)));
    }

    /** Addax counts batchSize in rows, and DataX in bytes. */
    private void setLoad(boolean addax) throws MigrationException {
        List<String> frontends = Json.texts(writer.path(writer.has("loadUrl") ? "loadUrl" : "feLoadUrl"));
        List<String> backends = Json.texts(writer.path("beLoadUrl"));
        set(CopyKeys.LOAD_URLS, Lists.map(frontends.isEmpty() ? backends : frontends, Secrets::address));
        set(CopyKeys.BACKENDS, Lists.map(backends, Secrets::address));
        set(CopyKeys.BATCH_ROWS, firstOf(writer.path("maxBatchRows"), writer.path(addax ? "batchSize" : "")));
        String bytes = firstOf(
                writer.path(addax ? "" : "batchSize"), writer.path("maxBatchSize"), writer.path("maxBatchByteSize"));
        set(CopyKeys.BATCH_MB, bytes.matches("\\d{1,18}") ? "" + Math.max(1, Long.parseLong(bytes) / MEGABYTE) : bytes);
        set(CopyKeys.LABEL_PREFIX, firstOf(writer.path("labelPrefix")));
        for (String name : Json.keys(writer.path("loadProps"))) {
            String value = writer.path("loadProps").path(name).asText();
            if (name.equalsIgnoreCase("timeout")) {
                set(CopyKeys.LOAD_TIMEOUT, value);
            } else if (LoadProperties.isReserved(name) || name.isEmpty()) {
                diagnostics.add(DataxCode.DATAX_SETTING_IGNORED.at("loadProps." + name));
            } else {
                set(CopyKeys.LOAD_PROPERTY.of(name), value);
            }
        }
    }

    private static String firstOf(JsonNode... candidates) {
        Stream<String> texts = Stream.of(candidates).flatMap(node -> Json.texts(node).stream());
        return texts.findFirst().orElse("").strip();
    }

    private List<String> statements(String key) {
        return Lists.filter(Json.texts(writer.path(key)), sql -> !sql.isBlank());
    }

    /** From the file or text that is this job's source. */
    public static DataxLoadSettings of(Job job) throws MigrationException {
        Optional<Path> missing = job.get(SourceKeys.FILE).filter(Files::notExists);
        if (missing.isPresent()) {
            throw TextCode.FILE_NOT_FOUND.failure(missing.get().toString());
        }
        return new DataxLoadSettings(ToolFiles.datax(job)
                .orElseThrow(() -> DataxCode.EXPORT_NEEDS_DATAX.failure(job.text(SourceKeys.FILE))));
    }

    private void set(Key<?> key, String text) throws MigrationException {
        set(key, text.isEmpty() ? List.of() : List.of(text));
    }

    private void set(Key<?> key, List<String> texts) throws MigrationException {
        if (texts.isEmpty()) {
            return;
        }

        // DataX fills in its variables from its own command line.
        if (texts.stream().anyMatch(text -> text.contains("$") || text.endsWith(Secrets.HIDDEN))
                || key.form().reader().apply(texts).isEmpty()) {
            diagnostics.add(DataxCode.DATAX_VALUE_SKIPPED.at(key.toString(), key.shown(String.join(", ", texts))));
        } else {
            settings = settings.with(key, texts);
        }
    }

    /** What would run on Doris before and after the copy. Show it to the user before it is taken. */
    public List<String> sql() {
        return Lists.concat(statements("preSql"), statements("postSql"));
    }

    /** The job with these settings where it has none of its own. */
    public Job under(Job job, boolean sqlConfirmed) throws MigrationException {
        Job all = settings;
        if (sqlConfirmed && !statements("preSql").isEmpty()) {
            all = all.with(CopyKeys.SQL_BEFORE, statements("preSql"));
        }
        if (sqlConfirmed && !statements("postSql").isEmpty()) {
            all = all.with(CopyKeys.SQL_AFTER, statements("postSql"));
        }
        return all.overlay(job);
    }

    /** The settings that were left out. */
    public List<Diagnostic> diagnostics() {
        return List.copyOf(diagnostics);
    }

    /** For a front that did not ask: each statement that was left out. */
    public List<Diagnostic> unconfirmed() {
        return Lists.map(sql(), sql -> DataxCode.DATAX_SQL_UNCONFIRMED.at(origin, Secrets.statement(sql)));
    }
}
