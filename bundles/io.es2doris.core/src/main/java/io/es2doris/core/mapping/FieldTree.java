package io.es2doris.core.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Builds the fields of one mapping root, spelt as the server would return them. */
public final class FieldTree {
    public static final int MAX_DEPTH = 100;
    public static final int MAX_FIELDS = 200_000;

    private static final Set<String> STRUCTURE = Set.of("type", "properties", "fields");

    private final String origin;
    private int count;

    private static final class Node {
        final Map<String, Node> children = new LinkedHashMap<>();
        final List<Field> multiFields = new ArrayList<>();
        final Map<String, String> parameters = new HashMap<>();
        String type = "object";

        boolean takesDotsApart() {
            return (type.equals("object") || type.equals("nested")) && !"false".equals(parameters.get("subobjects"));
        }
    }

    private FieldTree(String origin) {
        this.origin = origin;
    }

    static List<Field> read(String origin, JsonNode body) throws MigrationException {
        FieldTree tree = new FieldTree(origin);
        Node root = new Node();
        root.parameters.put("subobjects", body.path("subobjects").asText());
        tree.addAll(root, "", body.path("properties"), 1);
        tree.addRuntime(root, body.path("runtime"));
        tree.addRuntime(root, body.path("derived"));
        return fields("", root);
    }

    private void addAll(Node parent, String prefix, JsonNode properties, int depth) throws MigrationException {
        if (!properties.isObject() && !Json.texts(properties).isEmpty()) {
            throw MappingCode.FIELD_MALFORMED.failure(origin, prefix + "properties");
        }
        for (String name : Json.keys(properties)) {
            JsonNode definition = withoutMultiFieldType(name, properties.path(name));
            Node node = place(parent, name, properties, depth);
            define(node, prefix + name, definition);
            addAll(node, prefix + name + ".", definition.path("properties"), depth + name.split("\\.", -1).length);
        }
    }

    private void addRuntime(Node root, JsonNode section) throws MigrationException {
        for (Map.Entry<String, JsonNode> entry : section.properties()) {
            if (entry.getValue().isObject() && !isMapped(root, entry.getKey())) {
                boolean computed = entry.getValue().has("script")
                        || entry.getValue().path("type").asText().equals("lookup");
                // A computed field stays at the root, so that it makes no object that no document has.
                Node node = computed ? child(root, entry.getKey()) : place(root, entry.getKey(), section, 1);
                define(node, entry.getKey(), entry.getValue());
                node.parameters.put(Field.RUNTIME, "true");
                node.type = computed ? Field.SCRIPTED : node.type;
            }
        }
    }

    private static boolean isMapped(Node parent, String path) {
        int dot = path.indexOf('.');
        Node first = dot < 0 ? null : parent.children.get(path.substring(0, dot));
        return parent.children.containsKey(path) || (first != null && isMapped(first, path.substring(dot + 1)));
    }

    /** A dotted name is a path through objects, unless that path runs into a field that is no object. */
    private Node place(Node parent, String name, JsonNode siblings, int depth) throws MigrationException {
        if (depth > MAX_DEPTH) {
            throw MappingCode.MAPPING_TOO_DEEP.failure(origin, MAX_DEPTH);
        }
        int dot = name.indexOf('.');
        if (dot <= 0 || name.endsWith(".") || name.contains("..") || !parent.takesDotsApart()) {
            return child(parent, name);
        }
        String first = name.substring(0, dot);
        Node existing = parent.children.get(first);
        String type = existing == null ? siblings.path(first).path("type").asText("object") : existing.type;
        return FieldKind.of(type) == FieldKind.OBJECT || type.equals("nested")
                ? place(child(parent, first), name.substring(dot + 1), MissingNode.getInstance(), depth + 1)
                : child(parent, name);
    }

    private Node child(Node parent, String name) throws MigrationException {
        if (!parent.children.containsKey(name) && ++count > MAX_FIELDS) {
            throw MappingCode.TOO_MANY_FIELDS.failure(origin, Texts.count(MAX_FIELDS));
        }
        return parent.children.computeIfAbsent(name, absent -> new Node());
    }

    private void define(Node node, String path, JsonNode definition) throws MigrationException {
        if (!definition.isObject()
                || (definition.has("type") && !definition.path("type").isTextual())) {
            throw MappingCode.FIELD_MALFORMED.failure(origin, path);
        }
        node.parameters.putAll(MappingBody.parameters(definition, STRUCTURE));
        node.type = definition.path("type").asText(node.type).strip().toLowerCase(Locale.ROOT);
        if (node.type.equals("string")) {
            node.type = "not_analyzed".equals(node.parameters.get("index")) ? "keyword" : "text";
        }
        if (definition.has("script")) {
            node.type = Field.SCRIPTED;
        }
        node.parameters.replace("index", "no", "false");
        node.parameters.computeIfAbsent("analyzer", absent -> node.parameters.get("index_analyzer"));
        for (Map.Entry<String, JsonNode> entry : definition.path("fields").properties()) {
            Node multiField = new Node();
            define(multiField, path + "." + entry.getKey(), entry.getValue());
            node.multiFields.add(field(path + ".", entry.getKey(), multiField));
        }
    }

    /** Up to 1.x, a {@code multi_field} lists the field itself among its {@code fields}. */
    private static JsonNode withoutMultiFieldType(String name, JsonNode definition) {
        if (definition.path("type").asText().equals("multi_field")
                && definition.path("fields").path(name) instanceof ObjectNode main) {
            ObjectNode others = definition.path("fields").deepCopy();
            return main.deepCopy().set("fields", others.without(name));
        }
        return definition;
    }

    private static List<Field> fields(String prefix, Node parent) {
        return Lists.map(parent.children.entrySet(), child -> field(prefix, child.getKey(), child.getValue()));
    }

    private static Field field(String prefix, String name, Node node) {
        return new Field(
                prefix + name, name, node.type, node.parameters, fields(prefix + name + ".", node), node.multiFields);
    }
}
