package io.es2doris.core.source.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.document.DateReader;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.Numbers;
import io.es2doris.core.document.Tokens;
import io.es2doris.core.document.Tokens.Kind;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.text.Json;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The fields that Elasticsearch would map for some documents; where their values disagree, of a type that holds all. */
final class DynamicFields {
    /** Elasticsearch's own limit. An object with more keys has data for keys, and is mapped as flattened. */
    private static final int MOST_KEYS = 1000;

    private static final int MOST_FIELDS = 20_000;
    private static final int DEEPEST = 20;
    private static final String SLASHED = "yyyy/MM/dd HH:mm:ss||yyyy/MM/dd";
    private static final DateReader ISO_DATES = reader("strict_date_optional_time");
    private static final DateReader SLASHED_DATES = reader(SLASHED);

    private enum Seen {
        BOOLEAN,
        LONG,
        UNSIGNED_LONG,
        FLOAT,
        ISO_DATE,
        SLASHED_DATE,
        TEXT,
        OBJECT,
        OPEN_OBJECT
    }

    private static final class Node {
        final Set<Seen> seen = EnumSet.noneOf(Seen.class);
        final Map<String, Node> children = new LinkedHashMap<>();
    }

    private final Node root = new Node();
    private final Tokens tokens = new Tokens();
    private int fields;

    private static DateReader reader(String format) {
        Field field = new Field("", "", "date", Map.of("format", format), List.of(), List.of());
        return DateReader.of(
                field,
                new IndexMapping("", List.of(), Map.of(), Map.of("version.created", "8000099"), List.of(), List.of()));
    }

    void add(Document document) {
        if (tokens.scan(document.bytes(), document.offset(), document.length())) {
            add(root, Tokens.ROOT, 0);
        }
    }

    private void add(Node node, int token, int depth) {
        if (tokens.is(token, Kind.ARRAY)) {
            for (int element = token + 1; element < tokens.after(token); element = tokens.after(element)) {
                add(node, element, depth);
            }
        } else if (tokens.is(token, Kind.OBJECT)) {
            node.seen.add(Seen.OBJECT);
            for (int key = token + 1; key < tokens.after(token); key = tokens.after(key + 1)) {
                if (!tokens.isVacant(key + 1)) {
                    member(node, tokens.text(key), key + 1, depth);
                }
            }
        } else if (!tokens.is(token, Kind.NULL) && !node.seen.contains(Seen.TEXT)) {
            node.seen.add(scalar(token));
        }
    }

    private void member(Node parent, String key, int token, int depth) {
        int dot = key.indexOf('.');
        boolean path = dot > 0 && !key.endsWith(".") && !key.contains("..");
        String name = path ? key.substring(0, dot) : key;
        Node child = parent.children.get(name);
        if (child == null && (parent.children.size() >= MOST_KEYS || fields >= MOST_FIELDS || depth >= DEEPEST)) {
            parent.seen.add(Seen.OPEN_OBJECT);
            return;
        } else if (child == null) {
            child = new Node();
            parent.children.put(name, child);
            fields++;
        }
        if (path) {
            child.seen.add(Seen.OBJECT);
            member(child, key.substring(dot + 1), token, depth + 1);
        } else {
            add(child, token, depth + 1);
        }
    }

    private Seen scalar(int token) {
        if (tokens.is(token, Kind.STRING)) {
            // Elasticsearch takes no bare number for a date.
            String text = tokens.length(token) > 64 ? "" : tokens.text(token);
            return text.indexOf('-') > 0 && ISO_DATES.read(text) != null
                    ? Seen.ISO_DATE
                    : text.indexOf('/') > 0 && SLASHED_DATES.read(text) != null ? Seen.SLASHED_DATE : Seen.TEXT;
        } else if (tokens.is(token, Kind.INTEGER)) {
            BigDecimal large = tokens.length(token) > 18 ? Numbers.read(tokens.text(token)) : BigDecimal.ZERO;
            return large == null
                    ? Seen.TEXT
                    : FieldKind.LONG.holds(large)
                            ? Seen.LONG
                            : FieldKind.UNSIGNED_LONG.holds(large) ? Seen.UNSIGNED_LONG : Seen.TEXT;
        }
        return tokens.isNumber(token) ? Seen.FLOAT : Seen.BOOLEAN;
    }

    /** As the value of {@code mappings}. */
    JsonNode mapping() {
        root.children.remove("");
        return Json.object().set("properties", properties(root));
    }

    private static ObjectNode properties(Node parent) {
        ObjectNode properties = Json.object();
        parent.children.forEach((name, child) -> properties.set(name, definition(child)));
        return properties;
    }

    private static ObjectNode definition(Node node) {
        Set<Seen> seen = node.seen;
        ObjectNode field = Json.object();
        if (seen.equals(Set.of(Seen.OBJECT))) {
            return field.set("properties", properties(node));
        } else if (seen.equals(Set.of(Seen.OBJECT, Seen.OPEN_OBJECT))) {
            return field.put("type", "flattened");
        } else if (seen.contains(Seen.OBJECT)) {
            return field.put("type", "object").put("enabled", false);
        } else if (Set.of(Seen.ISO_DATE, Seen.SLASHED_DATE).containsAll(seen)) {
            field.put("type", "date");
            return seen.contains(Seen.SLASHED_DATE)
                    ? field.put("format", SLASHED + "||" + DateReader.DEFAULT_FORMAT)
                    : field;
        } else if (seen.equals(Set.of(Seen.BOOLEAN))
                || Set.of(Seen.LONG, Seen.UNSIGNED_LONG, Seen.FLOAT).containsAll(seen)) {
            return field.put("type", Collections.max(seen).name().toLowerCase(Locale.ROOT));
        }
        field.put("type", "text")
                .putObject("fields")
                .putObject("keyword")
                .put("type", "keyword")
                .put("ignore_above", 256);
        return field;
    }
}
