package io.es2doris.core.row;

import io.es2doris.core.document.Tokens;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a value lies inside a JSON column.
 *
 * @param path put together only if the value must be rescued
 * @param node what the plan knows of this path
 * @param array the outermost array around the value, which is rescued in its stead, since no path leads into one
 */
record JsonPosition(
        Supplier<String> path,
        @Nullable PathNode node,
        int depth,
        boolean literalKeys,
        @Nullable JsonPosition array,
        int arrayToken) {

    static JsonPosition of(String path, @Nullable PathNode node, boolean literalKeys) {
        return new JsonPosition(() -> path, node, 0, literalKeys, null, 0);
    }

    JsonPosition member(Tokens tokens, int key) {
        if (tokens.isEscaped(key)) {
            return member(tokens.text(key));
        }
        return below(
                () -> path.get() + "." + tokens.text(key),
                node == null ? null : node.descendant(tokens.bytes(), tokens.start(key), tokens.end(key)));
    }

    JsonPosition member(String key) {
        return below(() -> path.get() + "." + key, node == null ? null : node.descendant(key));
    }

    private JsonPosition below(Supplier<String> longer, @Nullable PathNode child) {
        return new JsonPosition(
                longer, child, depth + 1, literalKeys || (child != null && child.literalKeys), array, arrayToken);
    }

    /** The place of the elements of the array that lies here. */
    JsonPosition inside(int token) {
        return new JsonPosition(
                path, node, depth + 1, literalKeys, array == null ? this : array, array == null ? token : arrayToken);
    }

    boolean isSkipped() {
        return node != null && node.skipped;
    }

    boolean hasSkips() {
        return node != null && node.skipsBelow;
    }
}
