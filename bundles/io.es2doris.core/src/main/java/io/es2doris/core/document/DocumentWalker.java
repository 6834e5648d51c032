package io.es2doris.core.document;

import java.nio.charset.StandardCharsets;

/** Follows a document's keys through a tree of paths, in which {@code "a.b"} and {@code {"a":{"b":…}}} are one. */
public abstract class DocumentWalker<N extends PathTrie<N>> {
    protected final Tokens tokens;

    protected DocumentWalker(Tokens tokens) {
        this.tokens = tokens;
    }

    /** A key has led to this node. To go on into an object, call {@link #members}. */
    protected abstract void value(N node, int token);

    /** A dotted key passes through this node. False if it is to be followed no further. */
    protected abstract boolean enter(N node);

    /** A key was followed as far as this node, and {@code rest} is left of it. */
    protected abstract void unmatched(N node, String rest, int token);

    protected final void members(N parent, int object) {
        byte[] bytes = tokens.bytes();
        N child = null;
        for (int key = object + 1, end = tokens.after(object); key < end; key = tokens.after(key + 1)) {
            child = tokens.isEscaped(key) ? null : parent.childAfter(child, bytes, tokens.start(key), tokens.end(key));
            if (child != null) {
                value(child, key + 1);
            } else if (tokens.isEscaped(key)) {
                followEscaped(parent, tokens.text(key), key + 1);
            } else {
                follow(parent, bytes, tokens.start(key), tokens.end(key), key + 1);
            }
        }
    }

    private void followEscaped(N parent, String key, int token) {
        byte[] name = key.getBytes(StandardCharsets.UTF_8);
        // Half a surrogate pair has no UTF-8.
        if (new String(name, StandardCharsets.UTF_8).equals(key)) {
            follow(parent, name, 0, name.length, token);
        } else {
            unmatched(parent, key, token);
        }
    }

    private void follow(N parent, byte[] key, int from, int to, int token) {
        int dot = PathTrie.dot(key, from, to);
        N child = parent.child(key, from, dot);
        if (child == null) {
            unmatched(parent, new String(key, from, to - from, StandardCharsets.UTF_8), token);
        } else if (dot == to) {
            value(child, token);
        } else if (enter(child)) {
            follow(child, key, dot + 1, to, token);
        } else {
            unmatched(child, new String(key, dot + 1, to - dot - 1, StandardCharsets.UTF_8), token);
        }
    }
}
