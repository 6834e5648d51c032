package io.es2doris.core.profile;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts the distinct leaf paths below each object. It keeps only their hashes, and only so many. */
final class LeafPaths {
    static final long ROOT = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;
    /** Beyond what any Doris takes in one VARIANT. */
    private static final int MOST_PER_OBJECT = 20_000;

    private static final int MOST = 200_000;

    private final Set<Long> seen = new HashSet<>();

    /** The same whether a path is written with dots or with nesting. */
    static long hash(long parent, String key) {
        long hash = (parent ^ '.') * FNV_PRIME;
        for (int i = 0; i < key.length(); i++) {
            hash = (hash ^ key.charAt(i)) * FNV_PRIME;
        }
        return hash;
    }

    /** @param owner the deepest mapped step above the leaf */
    void add(@Nullable FieldNode owner, long hash) {
        if (owner == null || owner.parent == null || owner.values.paths >= MOST_PER_OBJECT) {
            return;
        }
        // With no room left to remember, a path counts as new: too high a count only makes the plan cautious.
        if (seen.size() < MOST ? seen.add(hash) : !seen.contains(hash)) {
            for (FieldNode node = owner; node != null; node = node.parent) {
                node.values.paths++;
            }
        }
    }
}
