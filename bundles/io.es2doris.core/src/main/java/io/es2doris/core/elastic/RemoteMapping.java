package io.es2doris.core.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.MappingBody;
import io.es2doris.core.text.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rebuilds the mapping of an index on a remote cluster, which shows only its fields' capabilities. */
record RemoteMapping(Cluster cluster, String index, Progress progress) {
    private static final Pattern DATE_FORMAT =
            Pattern.compile("failed to parse date field \\[\\?\\?\\] with format \\[(.+?)\\](?::|$)");

    /** Types that mean little without their parameters, and what their sources hold. */
    private static final Map<String, String> PLAINER = Map.of(
            "scaled_float", "double",
            "constant_keyword", "keyword",
            "date_range", "flattened");

    IndexMapping read() throws MigrationException {
        JsonNode reply = cluster.ask(Request.get(List.of(index), "_field_caps").with("fields", "*"), progress);
        if (!Json.texts(reply.path("indices")).equals(List.of(index))) {
            throw ClusterCode.INDEX_GONE.failure(index);
        }
        ObjectNode root = Json.object();
        Map<String, ObjectNode> definitions = new HashMap<>();
        for (String path : new TreeSet<>(Json.keys(reply.path("fields")))) {
            JsonNode capabilities =
                    reply.path("fields").path(path).valueStream().findFirst().orElse(root);
            String type = capabilities.path("type").asText("object");
            if (!capabilities.path("metadata_field").asBoolean(type.startsWith("_"))) {
                definitions.put(path, define(place(root, definitions, path), path, type, capabilities));
            }
        }
        IndexMapping read = MappingBody.read(index, root, MissingNode.getInstance());
        List<Diagnostic> partial = List.of(ClusterCode.REMOTE_MAPPING_PARTIAL.at(index));
        return new IndexMapping(index, read.fields(), read.root(), Map.of(), List.of(), partial)
                .reachedAs(IndexMapping.Reach.REMOTE);
    }

    /** Below a field that is no object lie its multi-fields. */
    private static ObjectNode place(ObjectNode root, Map<String, ObjectNode> definitions, String path) {
        int dot = path.lastIndexOf('.');
        while (dot > 0 && !definitions.containsKey(path.substring(0, dot))) {
            dot = path.lastIndexOf('.', dot - 1);
        }
        ObjectNode parent = dot > 0 ? definitions.getOrDefault(path.substring(0, dot), root) : root;
        boolean object = parent.path("type").asText("object").matches("object|nested|passthrough");
        return parent.withObjectProperty(object ? "properties" : "fields")
                .putObject(path.substring(dot > 0 ? dot + 1 : 0));
    }

    private ObjectNode define(ObjectNode field, String path, String type, JsonNode capabilities)
            throws MigrationException {
        FieldKind kind = FieldKind.of(type);
        field.put("type", PLAINER.getOrDefault(type, type));
        if (kind.isScalar() && !capabilities.path("aggregatable").asBoolean()) {
            field.put("doc_values", false);
        }
        if (kind.isScalar() && !capabilities.path("searchable").asBoolean()) {
            field.put("index", false);
        }
        if (kind.isDate()) {
            // A guess would read seconds as milliseconds, so a date of unknown format stays text.
            dateFormat(path).ifPresentOrElse(format -> field.put("format", format), () -> field.put("type", "keyword"));
        }
        return field;
    }

    /** The cluster names a field's format only when it refuses a date. */
    private Optional<String> dateFormat(String path) throws MigrationException {
        JsonNode search = Json.tree(Map.of("size", 0, "query", Map.of("term", Map.of(path, "??"))));
        List<String> reasons;
        try {
            JsonNode skipped = cluster.ask(Request.search(List.of(index), search), progress);
            reasons = List.of(skipped.findPath("failed_shards")
                    .findPath("reason")
                    .path("reason")
                    .asText());
        } catch (ClusterException e) {
            if (e.isTransient()) {
                throw e;
            }
            reasons = List.of(e.reason());
        }
        return reasons.stream()
                .map(DATE_FORMAT::matcher)
                .filter(Matcher::find)
                .map(found -> found.group(1))
                .findFirst();
    }
}
