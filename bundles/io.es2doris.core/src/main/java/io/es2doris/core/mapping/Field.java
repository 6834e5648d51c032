package io.es2doris.core.mapping;

import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One mapped field.
 *
 * @param path from the root, joined by dots
 * @param name within its parent; it holds a dot only where the parent has {@code subobjects: false}
 * @param type as mapped, with {@code object} for none, and 2.x {@code string} read as keyword or text
 * @param parameters the rest of its mapping: inner keys joined by dots, list items by commas
 * @param multiFields other ways in which the same value is indexed; never in {@code _source}
 */
public record Field(
        String path,
        String name,
        String type,
        Map<String, String> parameters,
        List<Field> children,
        List<Field> multiFields) {
    /** The type of a runtime or derived field that has a script. */
    public static final String SCRIPTED = "scripted";
    /** The type of a field that the indices of a family map in ways that no one type covers. */
    public static final String MIXED = "mixed";
    /** Set to true on a runtime field without a script: real data, though nothing checked it when it was written. */
    public static final String RUNTIME = "runtime";

    /** On a field whose indices disagree: their types, joined by commas. */
    public static final String WIDENED_FROM = "widened_from";

    public Field {
        parameters = Map.copyOf(parameters);
        children = List.copyOf(children);
        multiFields = List.copyOf(multiFields);
    }

    public FieldKind kind() {
        return FieldKind.of(type);
    }

    public Optional<String> parameter(String key) {
        return Optional.ofNullable(parameters.get(key));
    }

    public boolean has(String key, String value) {
        return value.equals(parameters.get(key));
    }

    public boolean isIndexed() {
        return !has("index", "false") && !has("enabled", "false");
    }

    /** For a range, a field of its bounds' type. */
    public Field bound() {
        return withType(type.substring(0, type.length() - "_range".length()));
    }

    /** Of a vector, in Elasticsearch's spelling or in OpenSearch's. */
    public String similarity() {
        return parameter("similarity")
                .or(() -> parameter("space_type"))
                .or(() -> parameter("method.space_type"))
                .orElse(type.equals("knn_vector") ? "l2" : "cosine");
    }

    public Optional<String> dimensions() {
        return parameter("dims").or(() -> parameter("dimension"));
    }

    public Field withType(String newType) {
        return new Field(path, name, newType, parameters, children, multiFields);
    }

    /** This field and all below it, parents first. */
    public Stream<Field> tree() {
        return children.isEmpty()
                ? Stream.of(this)
                : Stream.concat(Stream.of(this), children.stream().flatMap(Field::tree));
    }

    /** Whether it is an object whose fields can each have a column. */
    public boolean canBeFlattened() {
        return kind() == FieldKind.OBJECT && !children.isEmpty() && !has("enabled", "false");
    }

    /** The paths into which the index copies the values of these fields. */
    public static Set<String> copyTargets(Stream<Field> fields) {
        return fields.flatMap(field -> field.parameter("copy_to").stream())
                .flatMap(targets -> Stream.of(targets.split(",", -1)))
                .collect(Collectors.toSet());
    }

    /** Whether the path is the outer one, or lies inside it. */
    public static boolean isWithin(String path, String outer) {
        return (path + ".").startsWith(outer + ".");
    }

    /** Matches the paths that fit a pattern, and those inside them. */
    public static Predicate<String> within(List<String> patterns) {
        return Glob.anyOf(Lists.concat(patterns, Lists.map(patterns, pattern -> pattern + ".*")));
    }

    public static boolean overlap(String path, String other) {
        return isWithin(path, other) || isWithin(other, path);
    }

    /** Whether a dot in a key below it is part of that key, rather than a step. */
    public boolean keepsDots() {
        return kind() == FieldKind.FLATTENED
                || kind() == FieldKind.OPAQUE
                || has("enabled", "false")
                || has("subobjects", "false");
    }
}
