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
 * @param array the outermost array around the value, which is rescued in its stead, since no path leads into one
 * @param inListedObject whether an object lies between that array and the value
 * @param room what is left for the path, as {@link IndexFileNames} counts
 */
record JsonPosition(
        Supplier<String> path,
        @Nullable PathNode node,
        int depth,
        boolean literalKeys,
        @Nullable JsonPosition array,
        int arrayToken,
        boolean inListedObject,
        int room) {
    static JsonPosition of(String path, @Nullable PathNode node, boolean literalKeys) {
        return new JsonPosition(() -> path, node, 0, literalKeys, null, 0, false, IndexFileNames.UNLIMITED);
    }

    static JsonPosition of(Slot slot) {
        return new JsonPosition(
                () -> slot.node.path, slot.node, 0, slot.node.literalKeys, null, 0, false, slot.cell.roomForPaths);
    }

    JsonPosition member(Tokens tokens, int key) {
        if (tokens.isEscaped(key)) {
            return member(tokens.text(key));
        }
        return below(
                () -> path.get() + "." + tokens.text(key),
                node == null ? null : node.descendant(tokens.bytes(), tokens.start(key), tokens.end(key)),
                roomAfter(tokens, key));
    }

    JsonPosition member(String key) {
        byte[] bytes = key.getBytes(StandardCharsets.UTF_8);
        return below(
                () -> path.get() + "." + key,
                node == null ? null : node.descendant(bytes, 0, bytes.length),
                IndexFileNames.roomAfter(room, bytes, 0, bytes.length));
    }

    int roomAfter(Tokens tokens, int key) {
        return IndexFileNames.roomAfter(room, tokens.bytes(), tokens.start(key), tokens.end(key));
    }

    private JsonPosition below(Supplier<String> longer, @Nullable PathNode child, int left) {
        return new JsonPosition(
                longer,
                child,
                depth + 1,
                literalKeys || (child != null && child.literalKeys),
                array,
                arrayToken,
                array != null,
                left);
    }

    /** The place of the elements of the array that lies here. */
    JsonPosition inside(int token) {
        return new JsonPosition(
                path,
                node,
                depth + 1,
                literalKeys,
                array == null ? this : array,
                array == null ? token : arrayToken,
                inListedObject,
                IndexFileNames.UNLIMITED);
    }

    boolean isSkipped() {
        return node != null && node.skipped;
    }

    boolean hasSkips() {
        return node != null && node.skipsBelow;
    }
}
