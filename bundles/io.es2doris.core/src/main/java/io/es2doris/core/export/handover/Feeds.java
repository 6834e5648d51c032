package io.es2doris.core.export.handover;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.export.format.DateSql;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.export.format.ExportFindings;
import io.es2doris.core.export.format.ExportTarget;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.ValueLimits;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.Secrets;
import io.es2doris.core.text.TextFiles;
import io.es2doris.core.text.TextTemplate;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Settings that make a shipper, or Kafka, feed a table in place of its index. */
public record Feeds(Job job, ExportTarget doris, Catalog catalog, ExportFindings findings, Progress progress) {
    /** Doris takes 128 characters, and a shipper adds a prefix, a time and a UUID to the database and table. */
    private static final Pattern FITS_LABEL = Pattern.compile("[\\w-]{1,60}");

    /** Some front ends of Doris 4 ignore their own setting and take 8 KB, with the shipper's headers. */
    private static final int SAFE_HEADER_BYTES = 7500;

    private static final int DEEPEST_PIPELINE = 10;
    private static final DateTimeFormatter OFFSET_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    public String filebeat(TablePlan table) throws MigrationException {
        FeedLoad load = load(table, "");
        if (!job.has(ExportKeys.ID_FIELD)) {
            load.identify(Content.Meta.ID, () -> load.event.text("@metadata._id"));
        }
        return yaml("filebeat.yml", table, load, "    ", Json::quoted);
    }

    public String vector(TablePlan table) throws MigrationException {
        FeedLoad load = load(table, "");
        // Its Elasticsearch sink renames the one to the other for a data stream.
        load.standIn("@timestamp", "timestamp");
        // Up to 0.56 it takes $.a for a variable, and later it does not take $$ for a dollar.
        return yaml(
                "vector.yaml", table, load, "      ", text -> Json.quoted(text).replace("$", "\\x24"));
    }

    private String yaml(String template, TablePlan table, FeedLoad load, String indent, UnaryOperator<String> quoted)
            throws MigrationException {
        Map<String, String> headers = headers(table, load);
        headers.replaceAll((name, value) -> Secrets.isPlaceholder(value) ? Json.quoted(value) : quoted.apply(value));
        return new TextTemplate(Feeds.class, template)
                .set("URLS", Lists.join(doris.loadUrls(), Json::quoted, ", "))
                .set("USER", quoted.apply(doris.login().user()))
                .set("DATABASE", Json.quoted(doris.database()))
                .set("TABLE", Json.quoted(table.name()))
                .set("NAME", table.name())
                .set("HEADERS", Lists.join(headers.keySet(), name -> indent + name + ": " + headers.get(name), "\n"))
                .text();
    }

    public String routineLoad(TablePlan table) throws MigrationException {
        FeedLoad load = load(table, "");
        String columns = load.columns();
        Map<String, String> properties = new TreeMap<>(Map.of(
                "format",
                "json",
                "strict_mode",
                FeedLoad.STRICT_MODE,
                "max_error_number",
                "0",
                "timezone",
                DateSql.UTC));

        Map<String, String> kafka = new TreeMap<>();
        kafka.put("kafka_broker_list", job.get(ExportKeys.KAFKA_BROKERS).orElse("${KAFKA_BROKERS}"));
        kafka.put("kafka_topic", job.get(ExportKeys.KAFKA_TOPIC).orElse("${KAFKA_TOPIC}"));
        kafka.put(
                "property.kafka_default_offsets",
                job.get(ExportKeys.KAFKA_START).map(OFFSET_TIME::format).orElse("${KAFKA_START}"));
        if (!job.has(ExportKeys.KAFKA_START)) {
            findings.add(ExportCode.FEED_NEEDS_START.at(table.name()));
        }
        // The paths go between single quotes: between double ones, Doris takes the end of "a.b"" for one quote.
        return new TextTemplate(Feeds.class, "routine-load.sql")
                .set(
                        "JOB",
                        new TableRef(
                                        doris.database(),
                                        ExportTarget.labelPrefix(table).replaceFirst("(.{64}).+", "$1"))
                                .sql())
                .set("TABLE", Sql.name(table.name()))
                .set("COLUMNS", columns)
                .set("PATHS", Sql.literal(load.event.jsonPaths()))
                .set("PROPERTIES", Sql.properties(properties, ",\n    "))
                .set("KAFKA", Sql.properties(kafka, ",\n    "))
                .text();
    }

    /** @param pipeline the ingest pipeline that the shipper asks for, or empty */
    FeedLoad load(TablePlan table, String pipeline) throws MigrationException {
        for (Column column : table.columns()) {
            if (column.content() instanceof Content.Value value && value.part() == Content.Part.UNIT) {
                throw ExportCode.FEED_CANNOT_FILL.failure(column.path(), column.name());
            }
        }
        List<JsonNode> processors = new ArrayList<>();
        Optional<Path> file = job.get(ExportKeys.INGEST_PIPELINE);
        if (file.isPresent()) {
            JsonNode listed =
                    Json.read(file.get().toString(), TextFiles.read(file.get())).findPath("processors");
            if (!listed.isArray()) {
                throw ExportCode.NOT_AN_INGEST_PIPELINE.failure(file.get().toString());
            }
            expand(listed, 0, processors);
        } else {
            Map<String, String> settings = table.source().newest().settings();
            for (String name : List.of(
                    pipeline.isEmpty() ? settings.getOrDefault("default_pipeline", "") : pipeline,
                    settings.getOrDefault("final_pipeline", ""))) {
                if (!name.isEmpty() && !name.equals("_none")) {
                    expand(Json.tree(List.of(Map.of("pipeline", Map.of("name", name)))), 0, processors);
                }
            }
        }
        FeedLoad load = new FeedLoad(table, processors, longest(table), findings);
        Optional<String> id = job.get(ExportKeys.ID_FIELD);
        if (id.filter(EventFields::isReadable).isPresent()) {
            load.identify(Content.Meta.ID, () -> load.event.text(id.get()));
        } else if (id.isPresent()) {
            throw ExportCode.ENGINE_CANNOT_SPELL.failure(id.get());
        }
        return load;
    }

    private int longest(TablePlan table) {
        return job.get(CopyKeys.VALUE_LIMIT_MB)
                .map(megabytes -> megabytes << 20)
                .orElse(ValueLimits.of(table.version()).column());
    }

    /** With the processors of each pipeline that is always called in place of the call, where they can be read. */
    private void expand(JsonNode listed, int depth, List<JsonNode> processors) throws MigrationException {
        for (JsonNode processor : listed) {
            JsonNode call = processor.path("pipeline");
            boolean plain =
                    call.path("name").asText().matches("[^{*,]+") && !call.has("if") && depth < DEEPEST_PIPELINE;
            Optional<JsonNode> inner =
                    plain ? catalog.processors(call.path("name").asText(), progress) : Optional.empty();
            if (inner.isPresent()) {
                expand(inner.get(), depth + 1, processors);
            } else {
                processors.add(processor);
            }
        }
    }

    /** Refuses what a shipper would take for a variable, or could not put into a label. */
    Map<String, String> headers(TablePlan table, FeedLoad load) throws MigrationException {
        if (!FITS_LABEL.matcher(doris.database() + table.name()).matches()) {
            throw ExportCode.FEED_LABEL_INVALID.failure(new TableRef(doris.database(), table.name()).toString());
        }
        Map<String, String> headers = load.headers(doris);
        int bytes = headers.toString().getBytes(StandardCharsets.UTF_8).length;
        if (table.version().atLeast(4, 0) && bytes > SAFE_HEADER_BYTES) {
            findings.add(ExportCode.FEED_HEADERS_LONG.at(table.name(), Texts.bytes(bytes)));
        }
        for (Map.Entry<String, String> header : headers.entrySet()) {
            if (header.getValue().contains("${") && !Secrets.isPlaceholder(header.getValue())) {
                throw ExportCode.ENGINE_CANNOT_SPELL.failure(header.getKey());
            }
        }
        return headers;
    }
}
