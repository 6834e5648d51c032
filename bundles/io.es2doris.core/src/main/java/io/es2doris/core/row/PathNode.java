package io.es2doris.core.row;

import io.es2doris.core.document.Words;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One step of the paths that a plan knows. Its children are found by their bytes, so a key need not be decoded. */
final class PathNode {
    final String path;
    private final byte[] name;

    /** The name's first eight bytes, which are all that most names have. */
    private final long head;

    private @Nullable PathNode[] children = new PathNode[1];
    private int childCount;
    private @Nullable PathNode leader;
    private @Nullable PathNode follower;

    /** Where this path's values go, if it has columns. */
    @Nullable
    Slot slot;

    boolean skipped;
    boolean mappedBoolean;
    /** Whether a dot in a key below it is part of that key, as in a flattened field, rather than a step. */
    boolean literalKeys;

    boolean columnsBelow;
    boolean skipsBelow;

    private PathNode(String path, byte[] name) {
        this.path = path;
        this.name = name;
        head = Words.at(name, 0, Math.min(name.length, Long.BYTES));
    }

    static PathNode root() {
        return new PathNode("", new byte[0]);
    }

    String pathOf(String key) {
        return path.isEmpty() ? key : path + "." + key;
    }

    /** The node of a field that has columns. */
    PathNode addStored(String storedPath) {
        return add(storedPath, true, false);
    }

    void addSkipped(String skippedPath) {
        add(skippedPath, false, true).skipped = true;
    }

    /** Notes what a JSON or VARIANT column must know of a field in it. */
    void describe(Field field) {
        FieldKind kind = field.kind();
        if (kind == FieldKind.BOOLEAN) {
            add(field.path(), false, false).mappedBoolean = true;
        } else if (kind == FieldKind.FLATTENED
                || kind == FieldKind.OPAQUE
                || field.has("enabled", "false")
                || field.has("subobjects", "false")) {
            add(field.path(), false, false).literalKeys = true;
        }
    }

    private PathNode add(String dotted, boolean column, boolean skip) {
        PathNode node = this;
        for (String step : dotted.split("\\.", -1)) {
            node.columnsBelow |= column;
            node.skipsBelow |= skip;
            byte[] bytes = step.getBytes(StandardCharsets.UTF_8);
            PathNode known = node.child(bytes, 0, bytes.length);
            node = known != null ? known : node.adopt(new PathNode(node.pathOf(step), bytes));
        }
        return node;
    }

    private PathNode adopt(PathNode child) {
        if (++childCount * 3 > children.length) {
            @Nullable PathNode[] earlier = children;
            children = new PathNode[earlier.length * 4];
            for (PathNode moved : earlier) {
                if (moved != null) {
                    children[place(moved.name, 0, moved.name.length)] = moved;
                }
            }
        }
        children[place(child.name, 0, child.name.length)] = child;
        return child;
    }

    @Nullable
    PathNode child(byte[] key, int from, int to) {
        return childCount == 0 ? null : children[place(key, from, to)];
    }

    /** The same for the key after {@code previous}, trying first the one that followed it last time. */
    @Nullable
    PathNode childAfter(@Nullable PathNode previous, byte[] key, int from, int to) {
        PathNode likely = previous == null ? leader : previous.follower;
        if (likely != null && likely.isNamed(key, from, to)) {
            return likely;
        }
        PathNode found = child(key, from, to);
        if (previous == null) {
            leader = found;
        } else {
            previous.follower = found;
        }
        return found;
    }

    private boolean isNamed(byte[] key, int from, int to) {
        int length = to - from;
        return length == name.length
                && (length <= Long.BYTES
                        ? Words.at(key, from, length) == head
                        : Arrays.equals(name, 0, length, key, from, to));
    }

    /** The node at a key that may hold dots; or a skipped one on the way to it. */
    @Nullable
    PathNode descendant(byte[] key, int from, int to) {
        PathNode node = this;
        for (int start = from; node != null && !node.skipped && start <= to; ) {
            int dot = dot(key, start, to);
            node = node.child(key, start, dot);
            start = dot + 1;
        }
        return node;
    }

    @Nullable
    PathNode descendant(String key) {
        byte[] bytes = key.getBytes(StandardCharsets.UTF_8);
        return descendant(bytes, 0, bytes.length);
    }

    /** The place of the first dot, or {@code to}. */
    static int dot(byte[] key, int from, int to) {
        int at = from;
        while (at < to && key[at] != '.') {
            at++;
        }
        return at;
    }

    static int hash(byte[] key, int from, int to) {
        int hash = 0;
        for (int at = from; at < to; at++) {
            hash = hash * 31 + key[at];
        }
        hash *= 0x9E3779B9;
        return hash ^ (hash >>> 16);
    }

    private int place(byte[] key, int from, int to) {
        int mask = children.length - 1;
        for (int place = hash(key, from, to) & mask; ; place = (place + 1) & mask) {
            PathNode there = children[place];
            if (there == null || there.isNamed(key, from, to)) {
                return place;
            }
        }
    }
}
