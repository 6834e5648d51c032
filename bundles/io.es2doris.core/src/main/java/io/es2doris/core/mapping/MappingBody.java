package io.es2doris.core.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Reads the value of a {@code mappings} key, typed or typeless. */
public final class MappingBody {
    private static final String DEFAULT_TYPE = "_default_";
    private static final List<String> ROOT_KEYS = Lists.words("properties runtime derived dynamic dynamic_templates"
            + " dynamic_date_formats date_detection numeric_detection subobjects _source _routing _meta _all"
            + " _field_names _size _parent _data_stream_timestamp");

    private MappingBody() {}

    /** Either node may be missing. Settings may be nested or flat. */
    public static IndexMapping read(String name, JsonNode written, JsonNode settings) throws MigrationException {
        JsonNode mappings = plain(written);
        Map<String, String> flatSettings = new HashMap<>();
        flatten("", settings, (key, value) -> flatSettings.put(key.replaceFirst("^index\\.", ""), value));
        JsonNode archived = archived(mappings);
        if (archived.isObject()) {
            mappings = archived;
            flatSettings.put("source_only", "true");
        }
        List<Diagnostic> diagnostics = new ArrayList<>();
        Lifecycle.named(flatSettings).ifPresent(policy -> diagnostics.add(MappingCode.POLICY_NOT_CARRIED.at(policy)));
        if (!isTyped(mappings)) {
            return new IndexMapping(
                    name, FieldTree.read(name, mappings), root(mappings), flatSettings, List.of(), diagnostics);
        }
        List<String> types = Lists.filter(Json.keys(mappings), type -> !type.equals(DEFAULT_TYPE));
        Map<String, List<Field>> fieldsByType = new LinkedHashMap<>();
        Map<String, String> root = new HashMap<>();
        for (String type : types.isEmpty() ? List.of(DEFAULT_TYPE) : types) {
            JsonNode body = merge(mappings.path(DEFAULT_TYPE), mappings.path(type));
            fieldsByType.put(type, FieldTree.read(name, body));
            // What one type switches off is lost for the table as a whole.
            root(body)
                    .forEach((key, value) -> root.merge(key, value, (one, next) -> next.equals("false") ? next : one));
        }
        FieldUnion union = FieldUnion.of(fieldsByType);
        diagnostics.addAll(union.diagnostics());
        if (types.size() > 1) {
            diagnostics.add(MappingCode.SEVERAL_TYPES.at(name, String.join(", ", types)));
        }
        return new IndexMapping(name, union.fields(), root, flatSettings, types, diagnostics);
    }

    /** A source-only snapshot switches the mapping off, and keeps the original in {@code _meta} under its type. */
    private static JsonNode archived(JsonNode mappings) {
        String type = isTyped(mappings) ? Json.keys(mappings).get(0) : "_doc";
        JsonNode body = isTyped(mappings) ? mappings.path(type) : mappings;
        JsonNode kept = body.path("_meta");
        if (body.path("enabled").asBoolean(true)
                || kept.size() != 1
                || !kept.path(type).isObject()) {
            return MissingNode.getInstance();
        }
        return isTyped(mappings) ? kept : kept.path(type);
    }

    /** A cluster's state lists the types in an array, and people put root keys beside a type rather than inside it. */
    private static JsonNode plain(JsonNode mappings) {
        if (mappings.isArray()) {
            return mappings.valueStream().reduce(MissingNode.getInstance(), MappingBody::merge);
        }
        if (mappings instanceof ObjectNode root && isRoot(root) && !root.has("properties")) {
            ObjectNode types = root.deepCopy().without(ROOT_KEYS);
            if (types.valueStream().anyMatch(type -> type.has("properties"))) {
                return types.set(DEFAULT_TYPE, merge(root.deepCopy().retain(ROOT_KEYS), root.path(DEFAULT_TYPE)));
            }
        }
        return mappings;
    }

    /** Whether it is a mapping's root itself, rather than something that holds one. */
    static boolean isRoot(JsonNode node) {
        return node.propertyStream().anyMatch(entry -> ROOT_KEYS.contains(entry.getKey()));
    }

    static boolean isTyped(JsonNode mappings) {
        return !mappings.isEmpty()
                && !isRoot(mappings)
                && mappings.isObject()
                && mappings.valueStream().allMatch(JsonNode::isObject);
    }

    /** As Elasticsearch lays one mapping over another: objects merge, and a field of another type replaces the old. */
    static JsonNode merge(JsonNode base, JsonNode over) {
        if (over.isMissingNode()) {
            return base;
        }
        if (!base.isObject()
                || !over.isObject()
                || (over.path("type").isTextual()
                        && !over.path("type").asText().equals(base.path("type").asText("object")))) {
            return over;
        }
        ObjectNode merged = Json.object().setAll((ObjectNode) base);
        over.forEachEntry((key, value) -> merged.set(key, merge(base.path(key), value)));
        return merged;
    }

    private static Map<String, String> root(JsonNode body) {
        Map<String, String> root = parameters(body, Set.of("properties", "runtime", "derived", "dynamic_templates"));
        if (!body.path("dynamic_templates").isEmpty()) {
            root.put("dynamic_templates", "true");
        }
        return root;
    }

    static Map<String, String> parameters(JsonNode definition, Set<String> except) {
        Map<String, String> parameters = new HashMap<>();
        for (Map.Entry<String, JsonNode> entry : definition.properties()) {
            if (!except.contains(entry.getKey())) {
                flatten(entry.getKey(), entry.getValue(), parameters::put);
            }
        }
        return parameters;
    }

    private static void flatten(String key, JsonNode node, BiConsumer<String, String> sink) {
        if (node.isObject()) {
            node.forEachEntry((inner, value) -> flatten(key.isEmpty() ? inner : key + "." + inner, value, sink));
        } else if (!node.isMissingNode() && !node.isNull()) {
            sink.accept(key, String.join(",", Json.texts(node)));
        }
    }
}
