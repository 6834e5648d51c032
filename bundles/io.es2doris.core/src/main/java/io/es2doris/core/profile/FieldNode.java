package io.es2doris.core.profile;

import io.es2doris.core.document.PathTrie;
import io.es2doris.core.document.ScalarReader;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A path that any of a source's indices maps, and what it has held. */
final class FieldNode extends PathTrie<FieldNode> {
    final long pathHash;
    final FieldProfileBuilder values = new FieldProfileBuilder();

    /** None for the root, and for the first steps of a dotted name under {@code subobjects: false}. */
    private @Nullable Mapped usual;
    /** By index, for those that map it otherwise. */
    private final Map<String, Mapped> unusual = new HashMap<>();

    private final Map<String, ScalarReader> readers = new HashMap<>();

    private record Mapped(Field field, FieldKind kind, IndexMapping mapping) {}

    private FieldNode(@Nullable FieldNode parent, String step) {
        super(parent, step);
        pathHash = parent == null ? LeafPaths.ROOT : LeafPaths.hash(parent.pathHash, step);
    }

    @Override
    protected FieldNode newChild(String step) {
        return new FieldNode(this, step);
    }

    static FieldNode rootOf(Source source) {
        FieldNode root = new FieldNode(null, "");
        source.mappings().forEach(mapping -> root.addAll(mapping.fields(), mapping));
        return root;
    }

    private void addAll(List<Field> fields, IndexMapping mapping) {
        for (Field field : fields) {
            if (field.kind() != FieldKind.COMPUTED) {
                FieldNode node = add(field.name());
                node.map(new Mapped(field, field.kind(), mapping));
                node.addAll(field.children(), mapping);
            }
        }
    }

    private void map(Mapped mapped) {
        if (usual == null) {
            usual = mapped;
        } else if (!usual.field.type().equals(mapped.field.type())
                || !usual.field.parameters().equals(mapped.field.parameters())) {
            unusual.put(mapped.mapping.name(), mapped);
        }
    }

    boolean isField() {
        return usual != null;
    }

    FieldKind kindIn(IndexMapping mapping) {
        return usual == null ? FieldKind.OBJECT : mappedIn(mapping).kind;
    }

    /** Whether its keys are meant to be fields. */
    boolean isParsedIn(IndexMapping mapping) {
        FieldKind kind = kindIn(mapping);
        return usual == null
                || ((kind == FieldKind.OBJECT || kind == FieldKind.NESTED)
                        && !mappedIn(mapping).field.has("enabled", "false"));
    }

    ScalarReader readerIn(IndexMapping mapping) {
        ScalarReader reader = readers.get(mapping.name());
        if (reader == null) {
            reader = ScalarReader.of(mappedIn(mapping).field, mapping);
            readers.put(mapping.name(), reader);
        }
        return reader;
    }

    private Mapped mappedIn(IndexMapping mapping) {
        return unusual.getOrDefault(mapping.name(), Objects.requireNonNull(usual));
    }

    /** This node and all below it. */
    Stream<FieldNode> tree() {
        return Stream.concat(Stream.of(this), children().flatMap(FieldNode::tree));
    }
}
