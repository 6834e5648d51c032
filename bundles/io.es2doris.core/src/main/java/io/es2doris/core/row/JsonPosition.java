package io.es2doris.core.row;

import io.es2doris.core.document.Tokens;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a value lies inside a JSON column.
 *
 * @param path put together only if the value must be rescued
 * @param node what the plan knows of this path
 * @param flattened whether it lies in a flattened field
 * @param array the outermost array around the value, which is rescued in its stead, since no path leads into one
 * @param inListedObject whether an object lies between that array and the value
 * @param room what is left for the path, as {@link IndexFileNames} counts
 */
record JsonPosition(
        Supplier<String> path,
        @Nullable PathNode node,
        int depth,
        boolean literalKeys,
        boolean flattened,
        @Nullable JsonPosition array,
        int arrayToken,
        boolean inListedObject,
        int room) {
    static JsonPosition of(String path, @Nullable PathNode node, boolean literalKeys) {
        return new JsonPosition(() -> path, node, 0, literalKeys, false, null, 0, false, IndexFileNames.UNLIMITED);
    }

    static JsonPosition of(Slot slot) {
        return new JsonPosition(
                () -> slot.node.path,
                slot.node,
                0,
                slot.node.literalKeys,
                false,
                null,
                0,
                false,
                slot.cell.roomForPaths);
    }

    JsonPosition member(Tokens tokens, int key) {
        return tokens.isEscaped(key)
                ? member(tokens.text(key))
                : member(() -> path.get() + "." + tokens.text(key), tokens.bytes(), tokens.start(key), tokens.end(key));
    }

    JsonPosition member(String key) {
        byte[] bytes = key.getBytes(StandardCharsets.UTF_8);
        return member(() -> path.get() + "." + key, bytes, 0, bytes.length);
    }

    private JsonPosition member(Supplier<String> longer, byte[] key, int from, int to) {
        PathNode child = node == null ? null : node.descendant(key, from, to);
        boolean literal = literalKeys || (child != null && child.literalKeys);
        boolean flat = flattened || (node != null && node.literalKeys && node.mappedText);
        int left = IndexFileNames.roomAfter(room, key, from, to);
        return new JsonPosition(longer, child, depth + 1, literal, flat, array, arrayToken, array != null, left);
    }

    /** The place of the elements of the array that lies here. */
    JsonPosition inside(int token) {
        JsonPosition outermost = array == null ? this : array;
        int itsToken = array == null ? token : arrayToken;
        return new JsonPosition(
                path,
                node,
                depth + 1,
                literalKeys,
                flattened,
                outermost,
                itsToken,
                inListedObject,
                IndexFileNames.UNLIMITED);
    }

    boolean isSkipped() {
        return node != null && node.skipped;
    }

    /** Whether a plain value below it may not be copied as it is. */
    boolean hasExceptions() {
        return node != null && (node.skipsBelow || node.typedBelow);
    }

    boolean isIndexedAsText() {
        return flattened || (node != null && node.mappedText);
    }

    /** No path leads into an array. */
    boolean isTypedAsText() {
        return node != null && node.typedAsText && array == null;
    }
}
