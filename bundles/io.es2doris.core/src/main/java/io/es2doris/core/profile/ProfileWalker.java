package io.es2doris.core.profile;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.DocumentWalker;
import io.es2doris.core.document.Points;
import io.es2doris.core.document.ScalarReader;
import io.es2doris.core.document.Tokens;
import io.es2doris.core.document.Tokens.Kind;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Tells each field's builder what one document after another holds. */
final class ProfileWalker extends DocumentWalker<FieldNode> {
    private static final int MOST_UNMAPPED = 1_000;
    private static final int LONGEST_UNMAPPED = 500;

    final FieldNode root;
    final Map<String, DocumentCount> unmapped = new HashMap<>();

    private final LeafPaths paths = new LeafPaths();
    private IndexMapping mapping;
    private long document;
    /** Numbers the documents and their nested objects together. */
    private long holders;

    private long holder;

    ProfileWalker(Source source) {
        super(new Tokens());
        root = FieldNode.rootOf(source);
        mapping = source.members().get(0).mapping();
    }

    /** False if it is not JSON. */
    boolean walk(Document next, IndexMapping itsMapping) {
        mapping = itsMapping;
        document++;
        holder = ++holders;
        boolean valid = tokens.scan(next.bytes(), next.offset(), next.length());
        if (valid && tokens.is(Tokens.ROOT, Kind.OBJECT)) {
            members(root, Tokens.ROOT);
        }
        return valid;
    }

    @Override
    protected boolean enter(FieldNode node) {
        if (!node.kindIn(mapping).isScalar()) {
            node.values.readable.see(document);
        }
        return true;
    }

    @Override
    protected void unmatched(FieldNode node, String rest, int token) {
        if (!tokens.isVacant(token) && !node.pathOf(rest).equals(Document.EMBEDDINGS)) {
            int dot = rest.indexOf('.');
            addLeaves(node, LeafPaths.hash(node.pathHash, rest), token);
            noteUnknown(node, node.pathOf(dot < 0 ? rest : rest.substring(0, dot)));
        }
    }

    private void noteUnknown(FieldNode object, String path) {
        if (object.isParsedIn(mapping) || object.hasChildren()) {
            if (unmapped.containsKey(path) || (unmapped.size() < MOST_UNMAPPED && path.length() <= LONGEST_UNMAPPED)) {
                unmapped.computeIfAbsent(path, first -> new DocumentCount()).see(document);
            }
        } else if (object.kindIn(mapping).isScalar()) {
            object.values.misfit(document, holder);
        }
    }

    private void addLeaves(FieldNode owner, long hash, int token) {
        int key = tokens.is(token, Kind.OBJECT) ? 1 : 0;
        for (int child = token + 1; child < tokens.after(token); child = tokens.after(child + key)) {
            addLeaves(owner, key == 0 ? hash : LeafPaths.hash(hash, tokens.text(child)), child + key);
        }
        if (!tokens.isContainer(token) && !tokens.is(token, Kind.NULL)) {
            paths.add(owner, hash);
        }
    }

    @Override
    protected void value(FieldNode node, int token) {
        if (tokens.is(token, Kind.NULL)) {
            return;
        }
        FieldKind kind = node.kindIn(mapping);
        if (kind == FieldKind.GEO_POINT || kind == FieldKind.POINT || kind == FieldKind.VECTOR) {
            paths.add(node.parent, node.pathHash);
            numbers(tokens.tree(token), kind, node.values);
        } else if (tokens.is(token, Kind.ARRAY)) {
            for (int element = token + 1; element < tokens.after(token); element = tokens.after(element)) {
                value(node, element);
            }
        } else if (tokens.is(token, Kind.OBJECT)) {
            object(node, kind, token);
        } else {
            paths.add(node.parent, node.pathHash);
            scalar(tokens.text(token), node, kind);
        }
    }

    /** Types for which an array of numbers is one value. */
    private void numbers(JsonNode value, FieldKind kind, FieldProfileBuilder values) {
        int vectors =
                value.isTextual() || value.path(0).isValueNode() ? 1 : value.isArray() && value.isEmpty() ? 0 : -1;
        int count = kind == FieldKind.VECTOR
                ? vectors
                : Points.read(value, kind).map(List::size).orElse(-1);
        if (count < 0) {
            values.misfit(document, holder);
        }
        for (int i = 0; i < count; i++) {
            values.value(document, holder);
        }
        if (count != 0 && values.wantsExample()) {
            values.example(value.isTextual() ? value.asText() : value.toString());
        }
    }

    private void object(FieldNode node, FieldKind kind, int token) {
        if (!kind.isScalar()) {
            node.values.value(document, holder);
            long outer = holder;
            holder = kind == FieldKind.NESTED ? ++holders : outer;
            members(node, token);
            holder = outer;
        } else if (node.hasChildren()) {
            members(node, token);
        } else if (!tokens.isVacant(token)) {
            addLeaves(node, node.pathHash, token);
            node.values.misfit(document, holder);
        }
    }

    private void scalar(String text, FieldNode node, FieldKind kind) {
        if (!node.isField()) {
            noteUnknown(Objects.requireNonNull(node.parent), node.path);
            return;
        }
        Object value = kind.isScalar() ? node.readerIn(mapping).read(text) : node.isParsedIn(mapping) ? null : text;
        if (value == null || (value instanceof BigDecimal number && !kind.holds(number))) {
            node.values.misfit(document, holder);
        } else if (!value.equals(ScalarReader.ABSENT)) {
            node.values.value(document, holder);
            node.values.measure(value);
        }
        node.values.text(text);
    }
}
