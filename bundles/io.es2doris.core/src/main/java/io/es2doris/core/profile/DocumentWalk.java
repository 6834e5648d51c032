package io.es2doris.core.profile;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.Documents;
import io.es2doris.core.document.Points;
import io.es2doris.core.document.ScalarReader;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.text.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Walks through the tokens of one document after another, and tells each field's tally what it finds. */
final class DocumentWalk {
    private static final int MOST_UNMAPPED = 1_000;
    private static final int LONGEST_UNMAPPED = 500;

    final MappedPath root;
    final Map<String, DocumentCount> unmapped = new HashMap<>();

    private final LeafPaths paths = new LeafPaths();
    private IndexMapping mapping;
    private long document;

    DocumentWalk(Source source) {
        root = MappedPath.rootOf(source);
        mapping = source.members().get(0).mapping();
    }

    void walk(Document next, IndexMapping itsMapping) throws IOException {
        mapping = itsMapping;
        document++;
        try (JsonParser parser = Documents.JSON.createParser(next.bytes(), next.offset(), next.length())) {
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                members(parser, root, LeafPaths.ROOT);
            }
        }
    }

    private void members(JsonParser parser, MappedPath object, long hash) throws IOException {
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            member(parser, object, key, LeafPaths.hash(hash, key));
        }
    }

    private void member(JsonParser parser, MappedPath object, String key, long hash) throws IOException {
        int dot = key.indexOf('.');
        String step = dot < 0 ? key : key.substring(0, dot);
        MappedPath child = object.children.get(step);
        if (child == null) {
            if (unknown(parser, object, hash)) {
                noteUnknown(object, step);
            }
        } else if (dot < 0) {
            value(parser, child, hash);
        } else {
            if (!child.kindIn(mapping).isScalar()) {
                child.tally.implied(document);
            }
            member(parser, child, key.substring(dot + 1), hash);
        }
    }

    private void noteUnknown(MappedPath object, String key) {
        if (object.isParsedIn(mapping) || !object.children.isEmpty()) {
            String path = object.pathTo(key);
            if (unmapped.containsKey(path) || (unmapped.size() < MOST_UNMAPPED && path.length() <= LONGEST_UNMAPPED)) {
                unmapped.computeIfAbsent(path, first -> new DocumentCount()).see(document);
            }
        } else if (object.kindIn(mapping).isScalar()) {
            object.tally.misfit(document);
        }
    }

    /** @return whether there is a value in it, and not just nulls and empty containers */
    private boolean unknown(JsonParser parser, MappedPath owner, long hash) throws IOException {
        boolean found = false;
        if (parser.isExpectedStartObjectToken()) {
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                parser.nextToken();
                found |= unknown(parser, owner, LeafPaths.hash(hash, key));
            }
        } else if (parser.isExpectedStartArrayToken()) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                found |= unknown(parser, owner, hash);
            }
        } else if (!parser.hasToken(JsonToken.VALUE_NULL)) {
            paths.add(owner, hash);
            found = true;
        }
        return found;
    }

    private void value(JsonParser parser, MappedPath node, long hash) throws IOException {
        if (parser.hasToken(JsonToken.VALUE_NULL)) {
            return;
        }
        FieldKind kind = node.kindIn(mapping);
        if (kind == FieldKind.GEO_POINT || kind == FieldKind.POINT || kind == FieldKind.VECTOR) {
            paths.add(node.parent, hash);
            numbers(Json.MAPPER.readTree(parser), kind, node.tally);
        } else if (parser.isExpectedStartArrayToken()) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                value(parser, node, hash);
            }
        } else if (parser.isExpectedStartObjectToken()) {
            object(parser, node, kind, hash);
        } else {
            paths.add(node.parent, hash);
            scalar(parser.getText(), node, kind);
        }
    }

    /** Types for which an array of numbers is one value. */
    private void numbers(JsonNode value, FieldKind kind, FieldTally tally) {
        int count = kind == FieldKind.VECTOR
                ? (value.isArray() && value.isEmpty()
                        ? 0
                        : value.isTextual() || value.path(0).isValueNode() ? 1 : -1)
                : Points.read(value, kind).map(List::size).orElse(-1);
        if (count < 0) {
            tally.misfit(document);
        }
        for (int i = 0; i < count; i++) {
            tally.value(document);
        }
        if (count != 0 && tally.wantsExample()) {
            tally.example(value.isTextual() ? value.asText() : value.toString());
        }
    }

    private void object(JsonParser parser, MappedPath node, FieldKind kind, long hash) throws IOException {
        if (!kind.isScalar()) {
            node.tally.value(document);
            members(parser, node, hash);
        } else if (!node.children.isEmpty()) {
            members(parser, node, hash);
        } else if (unknown(parser, node, hash)) {
            node.tally.misfit(document);
        }
    }

    private void scalar(String text, MappedPath node, FieldKind kind) {
        if (!node.isField()) {
            noteUnknown(Objects.requireNonNull(node.parent), node.path.substring(node.path.lastIndexOf('.') + 1));
            return;
        }
        Object value = kind.isScalar() ? node.readerIn(mapping).read(text) : node.isParsedIn(mapping) ? null : text;
        if (value == null || (value instanceof BigDecimal number && !kind.holds(number))) {
            node.tally.misfit(document);
        } else if (!value.equals(ScalarReader.ABSENT)) {
            node.tally.value(document);
            node.tally.measure(value);
        }
        node.tally.text(text);
    }
}
