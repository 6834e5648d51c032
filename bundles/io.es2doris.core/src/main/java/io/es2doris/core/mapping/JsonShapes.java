package io.es2doris.core.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the mappings in a JSON value, whichever API or tool it came from. */
final class JsonShapes {
    private static final Set<String> BODY_KEYS = Set.of("mappings", "index_patterns", "composed_of");
    /** Keys under which tools put a body, as against the name of an index. */
    private static final Set<String> WRAPPERS =
            Set.of("index_template", "component_template", "body", "value", "mapping");

    private static final int DEEPEST_WRAPPING = 3;

    private JsonShapes() {}

    /** {@code name} is for a mapping that has none of its own. */
    static List<Definition> find(String name, JsonNode value) {
        List<Definition> found = new ArrayList<>();
        collect(name, value, 0, found);
        return found.isEmpty() && value.isObject() && isFieldList(value)
                ? List.of(Definition.ofMappings(name, Json.object().set("properties", value)))
                : found;
    }

    private static void collect(String name, JsonNode value, int depth, List<Definition> found) {
        if (value.path("index_templates").isArray()
                || value.path("component_templates").isArray()) {
            Stream.of("component_templates", "index_templates")
                    .flatMap(list -> value.path(list).valueStream())
                    .forEach(listed -> collect(name, listed, depth, found));
        } else if (isReply(value)) {
            value.forEachEntry((key, body) -> found.add(Definition.of(key, body)));
        } else if (isBody(value)) {
            found.add(Definition.of(name, value));
        } else if (isRoot(value)
                || (MappingBody.isTyped(value)
                        && value.valueStream().allMatch(type -> isRoot(type) && !type.has("type"))
                        && !isWrapper(value))) {
            found.add(Definition.ofMappings(name, value));
        } else if (depth < DEEPEST_WRAPPING && !isFieldList(value)) {
            JsonNode named = value.path(value.path("name").isTextual() ? "name" : "index");
            String own = named.isTextual() ? named.asText() : name;
            value.forEachEntry((key, inner) -> {
                if (inner.isObject() && !key.equals("_source")) {
                    collect(WRAPPERS.contains(key) ? own : key, inner, depth + 1, found);
                }
            });
        }
    }

    private static boolean isWrapper(JsonNode value) {
        return value.has("index_template") || value.has("component_template");
    }

    /** Bodies by index or template name. A lone key that a body has too is taken for that key, not for a name. */
    private static boolean isReply(JsonNode value) {
        boolean loneBodyKey =
                value.size() == 1 && (value.has("template") || value.has("properties") || value.has("mappings"));
        return value.isObject()
                && !loneBodyKey
                && !isWrapper(value)
                && !value.has("_meta")
                && !value.has("settings")
                && value.valueStream().anyMatch(JsonShapes::isBody)
                && value.valueStream()
                        .allMatch(body -> isBody(body) || (body.isObject() && (body.isEmpty() || body.has("aliases"))));
    }

    private static boolean isBody(JsonNode value) {
        return (BODY_KEYS.stream().anyMatch(value::has)
                        && !value.path("mappings").path("type").isTextual())
                || Stream.of("mappings", "settings", "aliases").anyMatch(value.path("template")::has);
    }

    /** Stricter than inside {@code mappings}: a search hit has a {@code _source} too, and GeoJSON has properties. */
    private static boolean isRoot(JsonNode value) {
        return (value.path("properties").isObject()
                        && !value.path("type").asText().equals("Feature"))
                || value.path("dynamic_templates").isArray()
                || value.path("runtime").isObject();
    }

    /** Just the inside of {@code properties}, as people copy it. */
    private static boolean isFieldList(JsonNode value) {
        return value.valueStream().allMatch(field -> field.path("type").isTextual() || field.has("properties"))
                && value.valueStream()
                        .anyMatch(field -> FieldKind.of(field.path("type").asText()) != FieldKind.OPAQUE);
    }
}
