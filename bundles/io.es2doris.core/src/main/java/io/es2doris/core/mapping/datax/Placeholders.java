package io.es2doris.core.mapping.datax;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Secrets;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Puts placeholders in place of all that a job holds and that is not known to be harmless. */
public final class Placeholders {
    private static final Pattern STATEMENT = Pattern.compile("(?i)where|(query|pre|post)?sql");
    private static final Pattern ADDRESS = Pattern.compile(
            "(?i)(jdbc|load|feload|beload)?ur[li]s?|(zk|server)?(address|host)(es|s)?|endpoints?|(odps|tunnel)server|.*(\\.servers|\\.quorum|\\.rootdir)|(fs\\.)?defaultfs");

    /** Where any key may stand, since these describe rows and not a connection. */
    private static final Pattern ABOUT_ROWS = Pattern.compile(
            "columns?|query|search|filter|range|csvReaderConfig|transformer|session|primaryKeyInfo|settings");

    private final Map<String, String> names = new HashMap<>();
    private final Consumer<Diagnostic> findings;

    public Placeholders(Consumer<Diagnostic> findings) {
        this.findings = findings;
    }

    /** @param key the last step of the path */
    public JsonNode put(String path, String key, JsonNode node) {
        UnaryOperator<String> replace = secret -> placeholder(path, secret);
        if (ABOUT_ROWS.matcher(key).matches() || DataxJob.isBare(node)) {
            return node;
        } else if (node instanceof ObjectNode object) {
            for (String name : Json.keys(object)) {
                object.set(name, put(path.isEmpty() ? name : path + "." + name, name, object.path(name)));
            }
        } else if (node instanceof ArrayNode array) {
            IntStream.range(0, array.size()).forEach(i -> array.set(i, put(path, key, array.get(i))));
        } else if (node.isTextual() && STATEMENT.matcher(key).matches()) {
            String clause = key.equalsIgnoreCase("where") ? "where " : "";
            return TextNode.valueOf(
                    Secrets.inStatement(clause + node.asText(), replace).substring(clause.length()));
        } else if (ADDRESS.matcher(key).matches()
                || (Secrets.isHarmless(key) && node.asText().contains("://"))) {
            return node.isTextual() ? TextNode.valueOf(Secrets.inAddress(node.asText(), replace)) : node;
        } else if (!Secrets.isHarmless(key) && !node.isNull() && !isSwitchOrSize(path, node)) {
            return TextNode.valueOf(replace.apply(node.asText()));
        }
        return node;
    }

    /** A number outside the reader and writer tunes DataX itself. */
    private static boolean isSwitchOrSize(String path, JsonNode value) {
        return value.asText().matches("true|false|\\d{1,3}") || (value.isNumber() && !path.startsWith("job.content"));
    }

    /** The same secret always gets the same one. */
    public String placeholder(String path, String secret) {
        if (secret.isEmpty() || Secrets.isPlaceholder(secret)) {
            return secret;
        }
        String name = names.computeIfAbsent(
                secret, absent -> "SOURCE_PASSWORD" + (names.isEmpty() ? "" : "_" + (names.size() + 1)));
        findings.accept(DataxCode.DATAX_SECRET_REMOVED.at(path, name));
        return "${" + name + "}";
    }
}
