package io.es2doris.core.row;

import io.es2doris.core.document.PathTrie;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a plan says of one path. */
final class PathNode extends PathTrie<PathNode> {
    /** Where this path's values go, if it has columns. */
    @Nullable
    Slot slot;

    boolean skipped;
    boolean mappedBoolean;
    /** Whether Elasticsearch indexes its values as text, as it does all those below a flattened field. */
    boolean mappedText;
    /** Whether a dot in a key below it is part of that key, as in a flattened field, rather than a step. */
    boolean literalKeys;

    /** Whether a VARIANT holds it as text, whatever it is given. */
    boolean typedAsText;

    /** The column of its words, if it has one. */
    @Nullable
    Cell words;

    boolean columnsBelow;
    boolean wordsBelow;
    boolean typedBelow;
    boolean skipsBelow;

    PathNode(@Nullable PathNode parent, String step) {
        super(parent, step);
    }

    @Override
    protected PathNode newChild(String step) {
        return new PathNode(this, step);
    }

    /** The node of a field that has columns. */
    PathNode addStored(String storedPath) {
        PathNode node = add(storedPath);
        node.ancestors().forEach(above -> above.columnsBelow = true);
        return node;
    }

    void addWords(Cell cell) {
        PathNode node = add(cell.column.path());
        node.words = cell;
        node.ancestors().forEach(above -> above.wordsBelow = true);
    }

    void addTyped(String typedPath) {
        PathNode node = add(typedPath);
        node.typedAsText = true;
        node.ancestors().forEach(above -> above.typedBelow = true);
    }

    void addSkipped(String skippedPath) {
        PathNode node = add(skippedPath);
        node.skipped = true;
        node.ancestors().forEach(above -> above.skipsBelow = true);
    }

    private Stream<PathNode> ancestors() {
        return Stream.iterate(parent, Objects::nonNull, above -> above.parent);
    }

    /** Notes what a JSON or VARIANT column must know of a field in it. */
    void describe(Field field) {
        FieldKind kind = field.kind();
        if (kind == FieldKind.BOOLEAN) {
            add(field.path()).mappedBoolean = true;
        } else if (kind.isString()) {
            add(field.path()).mappedText = true;
        } else if (field.keepsDots()) {
            PathNode node = add(field.path());
            node.literalKeys = true;
            node.mappedText |= kind == FieldKind.FLATTENED;
        }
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
}
