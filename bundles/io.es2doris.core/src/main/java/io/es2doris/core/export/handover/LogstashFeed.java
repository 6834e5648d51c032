package io.es2doris.core.export.handover;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.export.format.ExportTarget;
import io.es2doris.core.export.handover.LogstashText.Output;
import io.es2doris.core.mapping.datax.Placeholders;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextFiles;
import io.es2doris.core.text.TextTemplate;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A user's Logstash pipeline with a Doris output in place of each Elasticsearch output that feeds a planned table. */
public final class LogstashFeed {
    private static final String EMPTY_PIPELINE = "output {\n  elasticsearch {}\n}\n";
    private static final Pattern REFERENCE = Pattern.compile("%\\{\\{.*?}}|[%$]\\{[^}]*}");
    private static final Pattern FIELD_REFERENCE = Pattern.compile("%\\{[^+{]");

    private final Feeds feeds;
    private final List<TablePlan> tables;

    /** An output cannot add to an event, so a last filter puts what only the old output knew into these fields. */
    private final Map<String, String> fieldsByTemplate = new LinkedHashMap<>();

    private LogstashFeed(Feeds feeds, List<TablePlan> tables) {
        this.feeds = feeds;
        this.tables = tables;
    }

    /** With no pipeline file, just an output for the only table. */
    public static String of(Feeds feeds, List<TablePlan> tables) throws MigrationException {
        Optional<Path> file = feeds.job().get(ExportKeys.LOGSTASH_FILE);
        String written = file.isPresent() ? TextFiles.read(file.get()).replaceAll("\r\n?", "\n") : EMPTY_PIPELINE;
        return new LogstashFeed(feeds, tables).rewrite(file.map(Path::toString).orElse(""), written);
    }

    private String rewrite(String origin, String text) throws MigrationException {
        List<Output> outputs = LogstashText.outputs(origin, text);
        Placeholders secrets = new Placeholders(feeds.findings()::add);
        Set<String> unfed = new LinkedHashSet<>(Lists.map(tables, TablePlan::name));
        StringBuilder rewritten = new StringBuilder();
        int end = 0;
        for (Output output : outputs) {
            List<TablePlan> named = Lists.filter(tables, table -> names(table).stream()
                    .anyMatch(new Glob(REFERENCE.matcher(index(output)).replaceAll("*"))::matches));
            List<TablePlan> fed = named.isEmpty() && outputs.size() == 1 && tables.size() == 1 ? tables : named;
            if (fed.isEmpty()) {
                feeds.findings().add(ExportCode.LOGSTASH_OUTPUT_KEPT.at(origin, index(output)));
                continue;
            }
            fed.forEach(table -> unfed.remove(table.name()));
            String indent = text.substring(text.lastIndexOf('\n', output.start()) + 1, output.start())
                    .replaceAll("\\S", " ");
            boolean routes = !named.isEmpty()
                    && (named.size() > 1
                            || FIELD_REFERENCE.matcher(index(output)).find());
            String replacement = routes
                    ? routed(
                            output,
                            fed,
                            LogstashText.withoutSecrets(text.substring(output.start(), output.end()), secrets))
                    : block(output, fed.get(0));
            rewritten
                    .append(LogstashText.withoutSecrets(text.substring(end, output.start()), secrets))
                    .append(replacement.replace("\n", "\n" + indent));
            end = output.end();
        }
        if (end == 0) {
            throw ExportCode.LOGSTASH_HAS_NO_OUTPUT.failure(origin);
        }
        unfed.forEach(table -> feeds.findings().add(ExportCode.LOGSTASH_TABLE_UNFED.at(table)));
        return rewritten + LogstashText.withoutSecrets(text.substring(end), secrets) + lastFilter();
    }

    private static String index(Output output) {
        if (!output.setting("ilm_rollover_alias").isEmpty()
                || !output.setting("data_stream").equals("true")) {
            return output.settings().getOrDefault("ilm_rollover_alias", output.setting("index"));
        }
        Map<String, String> given = output.settings();
        return given.getOrDefault("data_stream_type", "logs") + "-"
                + given.getOrDefault("data_stream_dataset", "generic") + "-"
                + given.getOrDefault("data_stream_namespace", "default");
    }

    private static List<String> names(TablePlan table) {
        return Lists.concat(List.of(table.source().name()), table.source().indices());
    }

    /** Where the event chooses the index, it chooses the table; one for which there is none goes where it went. */
    private String routed(Output output, List<TablePlan> fed, String old) throws MigrationException {
        StringBuilder branches = new StringBuilder();
        for (TablePlan table : fed) {
            // Only a date or a counter at the end stands for all others: app1 and app2 may be two tables.
            Stream<String> shapes = names(table).stream().map(name -> name.replaceAll("[^\\w\\p{L}-]", "\\\\$0")
                    .replaceFirst("\\d{4}(\\\\?[-.]?\\d\\d){1,3}$", "[0-9.-]+"));
            branches.append("if [" + field(index(output)) + "] =~ /^("
                            + shapes.distinct().collect(Collectors.joining("|")) + ")$/ {\n")
                    .append(block(output, table).indent(2))
                    .append("} else ");
        }
        return branches + "{\n" + old.indent(2) + "}";
    }

    private String block(Output output, TablePlan table) throws MigrationException {
        FeedLoad load = feeds.load(table, output.setting("pipeline"));
        Map.of(Content.Meta.ID, "document_id", Content.Meta.ROUTING, "routing", Content.Meta.INDEX, "index")
                .entrySet()
                .stream()
                .sorted(Map.Entry.comparingByKey())
                .forEach(meta -> {
                    String template = output.setting(meta.getValue());
                    if (!template.isEmpty()) {
                        load.identify(
                                meta.getKey(),
                                () -> REFERENCE.matcher(template).find()
                                        ? load.event.text(field(template))
                                        : Sql.literal(template));
                    }
                });
        // Without an id every event is new, so create is no different from index.
        String action = output.settings().getOrDefault("action", "index");
        if (!action.equals("index")
                && !(action.equals("create") && output.setting("document_id").isEmpty())) {
            feeds.findings().lose(ExportCode.LOGSTASH_OPTION_DROPPED.at(table.name(), "action => " + action));
        }
        if (!output.setting("version").isEmpty()) {
            feeds.findings().lose(ExportCode.LOGSTASH_OPTION_DROPPED.at(table.name(), "version"));
        }

        Map<String, String> headers = feeds.headers(table, load);
        Matcher foreign = Pattern.compile("[^ -~]+").matcher(String.join(" ", headers.values()));
        if (foreign.find()) {
            throw ExportCode.LOGSTASH_NEEDS_ASCII.failure(table.name(), foreign.group());
        }
        ExportTarget doris = feeds.doris();
        return new TextTemplate(LogstashFeed.class, "logstash.conf")
                .set("URLS", Lists.join(doris.loadUrls(), LogstashText::quoted, ", "))
                .set("USER", LogstashText.quoted(doris.login().user()))
                .set("DATABASE", LogstashText.quoted(doris.database()))
                .set("TABLE", LogstashText.quoted(table.name()))
                .set(
                        "HEADERS",
                        Lists.join(
                                headers.entrySet(),
                                header ->
                                        "    \"" + header.getKey() + "\" => " + LogstashText.quoted(header.getValue()),
                                "\n"))
                .text();
    }

    private String field(String template) {
        return fieldsByTemplate.computeIfAbsent(template, absent -> "es2doris_" + (fieldsByTemplate.size() + 1));
    }

    private String lastFilter() {
        String fields = Lists.join(
                fieldsByTemplate.entrySet(),
                field -> "    add_field => { \"" + field.getValue() + "\" => " + LogstashText.quoted(field.getKey())
                        + " }\n",
                "");
        return fields.isEmpty()
                ? ""
                : "\n\n# The id and index that the elasticsearch output worked out. Other outputs see these fields too.\nfilter {\n  mutate {\n"
                        + fields + "  }\n}\n";
    }
}
