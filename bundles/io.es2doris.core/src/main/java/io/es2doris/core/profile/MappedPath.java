package io.es2doris.core.profile;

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

/**
 * One step in the paths that any of a source's indices maps. Steps are split at every dot, so that all the spellings
 * of a key lead to the same node.
 */
final class MappedPath {
    final String path;
    final @Nullable MappedPath parent;
    final Map<String, MappedPath> children = new HashMap<>();
    final FieldTally tally = new FieldTally();

    /** None for the root, and for the first steps of a dotted name under {@code subobjects: false}. */
    private @Nullable Mapped usual;
    /** By index, for those that map it otherwise. */
    private final Map<String, Mapped> unusual = new HashMap<>();

    private final Map<String, ScalarReader> readers = new HashMap<>();

    private record Mapped(Field field, FieldKind kind, IndexMapping mapping) {}

    private MappedPath(String path, @Nullable MappedPath parent) {
        this.path = path;
        this.parent = parent;
    }

    static MappedPath rootOf(Source source) {
        MappedPath root = new MappedPath("", null);
        source.mappings().forEach(mapping -> root.add(mapping.fields(), mapping));
        return root;
    }

    private void add(List<Field> fields, IndexMapping mapping) {
        for (Field field : fields) {
            if (field.kind() != FieldKind.COMPUTED) {
                MappedPath node = this;
                for (String step : field.name().split("\\.", -1)) {
                    node = node.child(step);
                }
                node.map(new Mapped(field, field.kind(), mapping));
                node.add(field.children(), mapping);
            }
        }
    }

    private MappedPath child(String step) {
        return children.computeIfAbsent(step, name -> new MappedPath(pathTo(name), this));
    }

    String pathTo(String key) {
        return parent == null ? key : path + "." + key;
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
        return readers.computeIfAbsent(mapping.name(), index -> ScalarReader.of(mappedIn(mapping).field, mapping));
    }

    private Mapped mappedIn(IndexMapping mapping) {
        return unusual.getOrDefault(mapping.name(), Objects.requireNonNull(usual));
    }

    /** This node and all below it. */
    Stream<MappedPath> tree() {
        return Stream.concat(Stream.of(this), children.values().stream().flatMap(MappedPath::tree));
    }
}
