package io.es2doris.core.mapping;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.text.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The mapping of one index or template, with the fields of all its types together.
 *
 * @param root the root's parameters, joined like a field's: {@code dynamic}, {@code _source.enabled} and so on
 * @param settings the index settings, flat and without the leading {@code index.}; empty where they cannot be seen
 * @param types the document types of a mapping up to 6.x, without {@code _default_}
 * @param diagnostics what reading it found
 */
public record IndexMapping(
        String name,
        List<Field> fields,
        Map<String, String> root,
        Map<String, String> settings,
        List<String> types,
        List<Diagnostic> diagnostics) {
    /** How an index is reached. A catalog notes it in the root, unless it is the usual way. */
    public enum Reach {
        DIRECT,
        /** Through another cluster, which passes on only searches. */
        REMOTE,
        /** In a collection of Amazon OpenSearch Serverless. */
        COLLECTION
    }

    private static final String REACH = "_reach";
    private static final String RECOVERED = "_recovered.";

    public IndexMapping {
        fields = List.copyOf(fields);
        root = Map.copyOf(root);
        settings = Map.copyOf(settings);
        types = List.copyOf(types);
        diagnostics = List.copyOf(diagnostics);
    }

    public Stream<Field> allFields() {
        return fields.stream().flatMap(Field::tree);
    }

    public boolean keepsSource() {
        return !"false".equals(root.get("_source.enabled")) && !sourceMode().equalsIgnoreCase("disabled");
    }

    public String sourceMode() {
        return settings.getOrDefault("mapping.source.mode", root.getOrDefault("_source.mode", ""));
    }

    /** Restored from a source-only snapshot: it can be read from end to end, and never searched or written. */
    public boolean isSourceOnly() {
        return "true".equals(settings.get("source_only"));
    }

    public Reach reach() {
        return Reach.valueOf(root.getOrDefault(REACH, Reach.DIRECT.name()));
    }

    /** Whether its shards can be searched one by one, and have statistics. */
    public boolean showsShards() {
        return reach() == Reach.DIRECT;
    }

    public IndexMapping reachedAs(Reach reach) {
        return noting(Map.of(REACH, reach.name()));
    }

    /** The fields without children that {@code _source} leaves out, though documents may have been written with them. */
    public List<Field> prunedFields() {
        List<String> includes = rootList("_source.includes");
        List<String> excludes = keepsSource() ? rootList("_source.excludes") : List.of("*");
        if (includes.isEmpty() && excludes.isEmpty()) {
            return List.of();
        }
        Predicate<String> included = Field.within(includes.isEmpty() ? List.of("*") : includes);
        Predicate<String> pruned = Field.within(excludes).or(included.negate());
        Set<String> derived = Field.copyTargets(allFields());
        return allFields()
                .filter(field -> field.children().isEmpty() && pruned.test(field.path()))
                .filter(field -> field.kind() != FieldKind.COMPUTED
                        && !field.type().equals("constant_keyword")
                        && !derived.contains(field.path()))
                .toList();
    }

    /** By the path of a pruned field, the catalog's note of where else the index holds it. */
    public SortedMap<String, String> recovered() {
        SortedMap<String, String> holders = new TreeMap<>();
        root.forEach((key, holder) -> {
            if (key.startsWith(RECOVERED)) {
                holders.put(key.substring(RECOVERED.length()), holder);
            }
        });
        return holders;
    }

    public IndexMapping recovering(Map<String, String> holders, UnaryOperator<Field> asRead) {
        Map<String, String> notes = new HashMap<>();
        holders.forEach((path, holder) -> notes.put(RECOVERED + path, holder));
        return with(changed(fields, field -> holders.containsKey(field.path()) ? asRead.apply(field) : field), notes);
    }

    private static List<Field> changed(List<Field> fields, UnaryOperator<Field> change) {
        return Lists.map(
                fields,
                field -> change.apply(new Field(
                        field.path(),
                        field.name(),
                        field.type(),
                        field.parameters(),
                        changed(field.children(), change),
                        field.multiFields())));
    }

    /** With more in its root, such as {@link Hints}. */
    public IndexMapping noting(Map<String, String> notes) {
        return with(fields, notes);
    }

    private IndexMapping with(List<Field> otherFields, Map<String, String> notes) {
        Map<String, String> noted = new HashMap<>(root);
        noted.putAll(notes);
        return new IndexMapping(name, otherFields, noted, settings, types, diagnostics);
    }

    /** Whether the mapping alone shows that documents carry a routing value. */
    public boolean requiresRouting() {
        return "true".equals(root.get("_routing.required"))
                || hasParentType()
                || fields.stream().anyMatch(field -> field.kind() == FieldKind.JOIN);
    }

    public boolean hasParentType() {
        return root.containsKey("_parent.type");
    }

    /** The paths that the mapping declares as arrays for Doris's own Elasticsearch catalog. */
    public List<String> arrayHints() {
        return rootList("_meta.doris.array_fields");
    }

    private List<String> rootList(String key) {
        String items = root.getOrDefault(key, "");
        return items.isEmpty() ? List.of() : List.of(items.split(",", -1));
    }
}
