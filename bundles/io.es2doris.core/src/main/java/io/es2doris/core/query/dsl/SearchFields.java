package io.es2doris.core.query.dsl;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Finds the fields that one request names in the mappings of a table's indices. */
public final class SearchFields {
    private static final List<String> INDEXING =
            Lists.words("normalizer analyzer search_analyzer null_value scaling_factor format");

    private final Source source;
    private final Map<String, Optional<SearchField>> found = new LinkedHashMap<>();
    private final Set<String> computed = new HashSet<>();
    private @Nullable List<String> paths;
    private @Nullable Set<String> copyTargets;
    private @Nullable Set<String> pruned;

    public SearchFields(Source source) {
        this.source = source;
    }

    public Source source() {
        return source;
    }

    /** A runtime field of the request hides the mapped one. */
    void compute(String path) {
        computed.add(path);
    }

    /** Only servers before 7 show a mapping's types. */
    boolean isBeforeSeven() {
        return !source.newest().types().isEmpty();
    }

    public Optional<SearchField> find(String path) {
        if (computed.contains(path)) {
            throw QueryCode.QUERY_SCRIPT_REFUSED.refusal(path);
        }
        return found.computeIfAbsent(path, this::inAllIndices);
    }

    boolean is(String path, Predicate<SearchField> test) {
        return find(path).filter(test).isPresent();
    }

    /** The fields, other than objects, that the request has named so far. */
    public List<SearchField> named() {
        return found.values().stream()
                .flatMap(Optional::stream)
                .filter(field -> field.stored().children().isEmpty())
                .toList();
    }

    private Optional<SearchField> inAllIndices(String path) {
        if (path.matches("_(id|index|routing|type)")) {
            return Optional.of(SearchField.of(path, "keyword", List.of(), source.newest()));
        } else if (path.matches("_(ignored|field_names|seq_no|version|size|uid|all|parent|tier|doc_count)")) {
            throw QueryCode.QUERY_FIELD_REFUSED.refusalBecause(path, "field.metadata");
        }
        List<SearchField> all = new ArrayList<>();
        boolean unindexed = false;
        for (IndexMapping index : source.mappings()) {
            Optional<SearchField> own = resolved(path, index);
            own.ifPresent(all::add);
            // Such an index may hold values that fill the column, and that it cannot search.
            unindexed |= own.isEmpty() && !isDynamic(path, index);
        }
        boolean disputed =
                unindexed || all.stream().map(SearchFields::indexing).distinct().count() > 1;
        return all.stream()
                .max(Comparator.comparing(field -> field.index().name()))
                .map(field -> new SearchField(field.way(), field.stored(), field.around(), field.index(), disputed));
    }

    private static List<Object> indexing(SearchField field) {
        String type = field.kind().isInteger() ? "long" : field.type();
        Optional<String> analyzer = field.otherAnalyzer().filter(any -> field.hasWords());
        List<Optional<String>> parameters = Lists.map(INDEXING, field.way()::parameter);
        return List.of(type, field.stored().path(), parameters, analyzer, field.longest(), field.isSeenFrom(""));
    }

    /** Also by the name that an alias gives it, or that a passthrough object lends to the root. */
    private static Optional<SearchField> resolved(String path, IndexMapping index) {
        Optional<SearchField> named = inIndex(path, index).or(() -> index.allFields()
                .filter(object -> object.type().equals("passthrough"))
                .sorted(Comparator.comparing(
                        object -> -NumberUtils.toInt(object.parameters().get("priority"))))
                .flatMap(object -> inIndex(object.path() + "." + path, index).stream())
                .findFirst());
        return named.flatMap(field -> field.type().equals("alias")
                ? inIndex(field.way().parameter("path").orElse(""), index)
                : named);
    }

    private static Optional<SearchField> inIndex(String path, IndexMapping index) {
        List<Field> around = around(path, index);
        Field outer = around.isEmpty() ? null : around.get(around.size() - 1);
        if (outer != null && outer.kind() == FieldKind.FLATTENED) {
            Field key = new Field(path, path, "keyword", outer.parameters(), List.of(), List.of());
            return Optional.of(new SearchField(key, key, around, index, false));
        }
        Predicate<Field> named = field -> field.path().equals(path);
        if (outer != null && outer.children().isEmpty()) {
            List<Field> objects = around.subList(0, around.size() - 1);
            return outer.multiFields().stream()
                    .filter(named)
                    .findFirst()
                    .map(way -> new SearchField(way, outer, objects, index, false));
        }
        List<Field> level = outer == null ? index.fields() : outer.children();
        return level.stream()
                .filter(named)
                .findFirst()
                .map(field -> new SearchField(field, field, around, index, false));
    }

    /** The mapped fields whose paths lead to this one. */
    public static List<Field> around(String path, IndexMapping index) {
        List<Field> around = new ArrayList<>();
        List<Field> level = index.fields();
        while (level.stream().noneMatch(field -> field.path().equals(path))) {
            Optional<Field> next = level.stream()
                    .filter(field -> path.startsWith(field.path())
                            && path.startsWith(".", field.path().length()))
                    .findFirst();
            if (next.isEmpty()) {
                break;
            }
            around.add(next.get());
            level = next.get().children();
        }
        return around;
    }

    /** Whether a document that has this unmapped path would add it to the mapping. */
    public static boolean isDynamic(String path, IndexMapping index) {
        String dynamic = index.root().getOrDefault("dynamic", "true");
        for (Field object : around(path, index)) {
            boolean open =
                    object.isIndexed() && (object.kind() == FieldKind.OBJECT || object.kind() == FieldKind.NESTED);
            dynamic = open ? object.parameter("dynamic").orElse(dynamic) : "false";
        }
        return !dynamic.equals("false");
    }

    private Stream<Field> all() {
        return source.mappings().stream()
                .flatMap(IndexMapping::allFields)
                .flatMap(field -> Stream.concat(Stream.of(field), field.multiFields().stream()));
    }

    /** The indexed fields, other than objects, whose paths fit the pattern. A plain name stands for itself. */
    public List<String> matching(String pattern) {
        Glob glob = new Glob(pattern);
        if (glob.isLiteral()) {
            return List.of(pattern);
        } else if (paths == null) {
            paths = all().filter(SearchFields::isSearchable)
                    .map(Field::path)
                    .distinct()
                    .toList();
        }
        return Lists.filter(paths, glob::matches);
    }

    private static boolean isSearchable(Field field) {
        return field.kind() != FieldKind.OBJECT && field.kind() != FieldKind.NESTED && !SearchField.isUnsearched(field);
    }

    /** The paths or patterns that a search with no field looks in. */
    List<String> defaults() {
        Map<String, String> settings = source.newest().settings();
        boolean hasAll = settings.getOrDefault("version.created", "").matches("[1-5]\\d{6}")
                && !"false".equals(source.newest().root().get("_all.enabled"));
        return List.of(settings.getOrDefault("query.default_field", hasAll ? "_all" : "*")
                .split(",", -1));
    }

    public boolean isCopyTarget(String path) {
        if (copyTargets == null) {
            copyTargets = Field.copyTargets(all());
        }
        return copyTargets.contains(path);
    }

    /** Whether some index has values there that no copy can read. */
    public boolean isPruned(SearchField field) {
        if (pruned == null) {
            pruned = source.mappings().stream()
                    .flatMap(index -> index.prunedFields().stream()
                            .map(Field::path)
                            .filter(Predicate.not(index.recovered()::containsKey)))
                    .collect(Collectors.toSet());
        }
        return pruned.contains(field.stored().path());
    }
}
