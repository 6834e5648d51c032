package io.es2doris.core.document;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step in a tree of field paths. Paths are split at every dot, so that all the spellings of a key lead to the same
 * node. Children are found by their bytes, so a key need not be decoded.
 *
 * @param <N> the subclass, which holds what its user knows of a path
 */
public abstract class PathTrie<N extends PathTrie<N>> {
    public final String path;
    public final @Nullable N parent;
    private final byte[] name;

    /** Open addressing, at most a third full. */
    private @Nullable PathTrie<?>[] children = new PathTrie<?>[1];

    private int childCount;
    private @Nullable N leader;
    private @Nullable N follower;

    protected PathTrie(@Nullable N parent, String step) {
        this.parent = parent;
        path = parent == null ? step : parent.pathOf(step);
        name = step.getBytes(StandardCharsets.UTF_8);
    }

    public final String pathOf(String key) {
        return parent == null ? key : path + "." + key;
    }

    protected abstract N newChild(String step);

    /** The node at a dotted path below this one, which is added if need be. */
    protected final N add(String dotted) {
        int dot = dotted.indexOf('.');
        String step = dot < 0 ? dotted : dotted.substring(0, dot);
        byte[] key = step.getBytes(StandardCharsets.UTF_8);
        N child = child(key, 0, key.length);
        if (child == null) {
            child = newChild(step);
            adopt(child);
        }
        return dot < 0 ? child : child.add(dotted.substring(dot + 1));
    }

    private void adopt(PathTrie<?> child) {
        if (++childCount * 3 > children.length) {
            List<N> earlier = children().toList();
            children = new PathTrie<?>[children.length * 4];
            earlier.forEach(this::put);
        }
        put(child);
    }

    private void put(PathTrie<?> child) {
        children[indexOf(child.name, 0, child.name.length)] = child;
    }

    public final boolean hasChildren() {
        return childCount > 0;
    }

    public final Stream<N> children() {
        return IntStream.range(0, children.length).mapToObj(this::childAt).filter(Objects::nonNull);
    }

    public final @Nullable N child(byte[] key, int from, int to) {
        return childCount == 0 ? null : childAt(indexOf(key, from, to));
    }

    /** The same for the key after {@code previous}, trying first the one that followed it last time. */
    final @Nullable N childAfter(@Nullable PathTrie<N> previous, byte[] key, int from, int to) {
        N likely = previous == null ? leader : previous.follower;
        if (likely != null && likely.isNamed(key, from, to)) {
            return likely;
        }
        N found = child(key, from, to);
        if (previous == null) {
            leader = found;
        } else {
            previous.follower = found;
        }
        return found;
    }

    @SuppressWarnings("unchecked") // only newChild makes them
    private @Nullable N childAt(int index) {
        return (N) children[index];
    }

    private int indexOf(byte[] key, int from, int to) {
        int mask = children.length - 1;
        for (int index = hash(key, from, to) & mask; ; index = (index + 1) & mask) {
            PathTrie<?> there = children[index];
            if (there == null || there.isNamed(key, from, to)) {
                return index;
            }
        }
    }

    final boolean isNamed(byte[] key, int from, int to) {
        return Arrays.equals(name, 0, name.length, key, from, to);
    }

    /** The place of the first dot, or {@code to}. */
    public static int dot(byte[] key, int from, int to) {
        int at = from;
        while (at < to && key[at] != '.') {
            at++;
        }
        return at;
    }

    public static int hash(byte[] key, int from, int to) {
        int hash = 0;
        for (int at = from; at < to; at++) {
            hash = hash * 31 + key[at];
        }
        hash *= 0x9E3779B9;
        return hash ^ (hash >>> 16);
    }
}
