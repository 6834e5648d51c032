package io.es2doris.core.mapping.datax;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.YamlText;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A DataX or Addax job as it was read. {@code origin} names it in messages. */
public record DataxJob(String origin, ObjectNode root) {
    public static final String ELASTICSEARCH = "elasticsearchwriter";
    public static final String DORIS = "doriswriter";
    /** A larger file is a mapping, and is not read twice to find that out. */
    public static final int MAX_BYTES = 4 << 20;

    private static final Pattern PLUGIN =
            Pattern.compile("\\bname[\"']?\\s*:\\s*[\"']?\\w+writer\\b|\\bcategory[\"']?\\s*:\\s*[\"']writer");

    /** With the spellings of forks and of ChunJun. */
    private static final Pattern OF_ELASTICSEARCH =
            Pattern.compile("(?i)(?:elasticsearch|opensearch|es)\\d*(reader|writer)");

    /** A string or a comment, in which a variable is just text; or a variable outside them. */
    private static final Pattern VARIABLE = Pattern.compile(
            "(?s)\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'|(?://|#)[^\\n]*+|/\\*.*?\\*/|\\$\\{?(\\w+)}?");

    /** Marks the string that stands for a variable outside quotes, as in {@code "channel": ${channels}}. */
    private static final String BARE = "\u0001";

    private static final Pattern PARAMETER = Pattern.compile("\\b(parameter|writer)[\"']?\\s*:");
    private static final Pattern JSON_START = Pattern.compile("(?s)(?:\\s++|(?://|#)[^\\n]*+|/\\*.*?\\*/)*+[{\\[]");
    private static final Pattern YAML = Pattern.compile("(?m)^job\\s*:");

    /** Also of a part of a job, down to a writer by itself. Empty for a text that is something else. */
    public static Optional<DataxJob> parse(String origin, String text) throws MigrationException {
        if (text.length() > MAX_BYTES || !PLUGIN.matcher(text).find()) {
            return Optional.empty();
        }
        String bare = text.replaceAll("(?m)\\A\uFEFF|^```\\w*", "");
        boolean yaml = YAML.matcher(bare).find();
        if (!PARAMETER.matcher(bare).find()
                || !(yaml || JSON_START.matcher(bare).lookingAt())) {
            return Optional.empty();
        }
        JsonNode tree = yaml ? Json.tree(YamlText.read(origin, bare)) : Json.readLoosely(origin, quoted(bare));
        JsonNode content = tree.has("steps")
                ? ofSteps(tree.path("steps"))
                : tree.has("parameter")
                        ? Json.object().set("writer", tree)
                        : tree.has("content") ? first(tree.path("content")) : first(tree);
        JsonNode root = tree.has("job") ? tree : Json.tree(Map.of("job", Map.of("content", List.of(content))));
        return first(root.at("/job/content")).path("writer").isObject()
                ? Optional.of(new DataxJob(origin, (ObjectNode) root))
                : Optional.empty();
    }

    private static String quoted(String text) {
        return VARIABLE.matcher(text).replaceAll(found -> found.group(1) == null ? "$0" : "\"" + BARE + "\\${$1}\"");
    }

    /** As Alibaba's DataWorks writes a job. */
    private static JsonNode ofSteps(JsonNode steps) {
        ObjectNode content = Json.object();
        for (JsonNode step : steps) {
            String role = step.path("category").asText();
            content.putObject(role)
                    .put("name", step.path("stepType").asText() + role)
                    .set("parameter", step.path("parameter"));
        }
        return content;
    }

    /** Whether the text of a value is nothing but a variable that stands outside quotes. */
    static boolean isBare(JsonNode value) {
        return value.asText().startsWith(BARE);
    }

    public String plugin(String role) {
        return content().path(role).path("name").asText().strip();
    }

    public boolean isElasticsearch(String role) {
        return OF_ELASTICSEARCH.matcher(plugin(role)).matches();
    }

    /** As JSON that may be saved. */
    public String withoutSecrets() {
        ObjectNode copy = root.deepCopy();
        new Placeholders(finding -> {}).put("", "", copy);
        return pretty(copy);
    }

    /** Addax writes an object where DataX has a list of one. */
    public static JsonNode first(JsonNode node) {
        return node.isArray() ? node.path(0) : node;
    }

    public JsonNode content() {
        return first(root.path("job").path("content"));
    }

    public boolean isAddax() {
        return root.path("job").path("content").isObject();
    }

    /** The parameters of the writer, which must be this one. */
    public JsonNode writer(String plugin) throws MigrationException {
        if (!(plugin.equals(ELASTICSEARCH)
                ? isElasticsearch("writer")
                : plugin("writer").equalsIgnoreCase(plugin))) {
            throw DataxCode.DATAX_WRONG_WRITER.failure(origin, plugin("writer"), plugin);
        }
        return content().path("writer").path("parameter");
    }

    public List<Diagnostic> diagnostics() {
        JsonNode content = root.path("job").path("content");
        return content.isArray() && content.size() > 1
                ? List.of(DataxCode.DATAX_ONLY_FIRST.at(origin, content.size()))
                : List.of();
    }

    public static String pretty(JsonNode root) {
        DefaultIndenter lines = new DefaultIndenter("  ", "\n");
        Separators spacing = Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER);
        DefaultPrettyPrinter printer =
                new DefaultPrettyPrinter(spacing).withObjectIndenter(lines).withArrayIndenter(lines);
        try {
            return Json.MAPPER.writer(printer).writeValueAsString(root).replaceAll("\"\\\\u0001(\\$\\{\\w+})\"", "$1")
                    + "\n";
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
