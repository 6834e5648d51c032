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
import java.util.Optional;
import java.util.regex.Pattern;

/** A DataX or Addax job as it was read. {@code origin} names it in messages. */
public record DataxJob(String origin, ObjectNode root) {
    public static final String ELASTICSEARCH = "elasticsearchwriter";
    public static final String DORIS = "doriswriter";
    /** A larger file is a mapping, and is not read twice to find that out. */
    public static final int MAX_BYTES = 4 << 20;

    private static final Pattern WRITER = Pattern.compile("\\bwriter[\"']?\\s*:");
    private static final Pattern PLUGIN = Pattern.compile("\\bname[\"']?\\s*:\\s*[\"']?\\w+writer\\b");
    private static final Pattern YAML = Pattern.compile("(?m)^job\\s*:");

    /** Empty for a text that is something else. */
    public static Optional<DataxJob> parse(String origin, String text) throws MigrationException {
        if (text.length() > MAX_BYTES
                || !WRITER.matcher(text).find()
                || !PLUGIN.matcher(text).find()) {
            return Optional.empty();
        }
        String bare = text.startsWith("\uFEFF") ? text.substring(1) : text;
        JsonNode tree = YAML.matcher(bare).find() ? Json.tree(YamlText.read(origin, bare)) : Json.read(origin, bare);
        boolean writes = first(tree.at("/job/content")).path("writer").isObject();
        return writes ? Optional.of(new DataxJob(origin, (ObjectNode) tree)) : Optional.empty();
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
        String name = content().path("writer").path("name").asText();
        if (!name.strip().equalsIgnoreCase(plugin)) {
            throw DataxCode.DATAX_WRONG_WRITER.failure(origin, name, plugin);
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
            return Json.MAPPER.writer(printer).writeValueAsString(root) + "\n";
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
