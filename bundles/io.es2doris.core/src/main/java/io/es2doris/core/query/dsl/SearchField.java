package io.es2doris.core.query.dsl;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A field as a search reaches it.
 *
 * @param way how it is indexed, which for {@code name.keyword} is not the stored field
 * @param stored where {@code _source} has its values
 * @param around the objects that hold it, from the outermost
 * @param disputed whether the table's indices index it in different ways
 */
public record SearchField(Field way, Field stored, List<Field> around, IndexMapping index, boolean disputed) {
    public static SearchField of(String path, String type, List<Field> around, IndexMapping index) {
        Field field = new Field(path, path, type, Map.of(), List.of(), List.of());
        return new SearchField(field, field, around, index, false);
    }

    /** Whether it has neither an index nor doc values. */
    public static boolean isUnsearched(Field way) {
        return !way.isIndexed() && (way.kind() == FieldKind.TEXT || way.has("doc_values", "false"));
    }

    public String path() {
        return way.path();
    }

    public String type() {
        return way.type();
    }

    public FieldKind kind() {
        return way.kind();
    }

    public boolean hasWords() {
        boolean whole = way.has("analyzer", "keyword")
                && way.parameter("search_analyzer").stream().allMatch("keyword"::equals);
        return kind() == FieldKind.TEXT && !whole;
    }

    /** The first of its analyzers, for documents or for searches, that is not plainly the standard one. */
    public Optional<String> otherAnalyzer() {
        return Stream.of("analyzer", "search_analyzer", "search_quote_analyzer")
                .map(use -> way.parameter(use).orElse(use.equals("analyzer") ? "default" : "default_search"))
                .filter(name -> !name.matches("standard|default|default_search") || isDefined(name))
                .findFirst();
    }

    private boolean isDefined(String analyzer) {
        return index.settings().keySet().stream()
                .anyMatch(key -> key.startsWith("analysis.analyzer." + analyzer + "."));
    }

    /** A longer text is stored, but no search sees it. */
    public Optional<Integer> longest() {
        Map<String, String> settings = way.type().equals("keyword") ? index.settings() : Map.of();
        return way.parameter("ignore_above")
                .or(() -> Optional.ofNullable(settings.get("mapping.ignore_above")))
                .or(() -> Optional.of("8191").filter(any -> "logsdb".equals(settings.get("mode"))))
                .filter(limit -> limit.matches("\\d{1,9}"))
                .map(Integer::valueOf);
    }

    /** Whether a search within this nested field, or with "" one of whole documents, sees it. */
    public boolean isSeenFrom(String nestedPath) {
        if (around.stream().anyMatch(object -> object.has("enabled", "false"))) {
            return false;
        }
        for (int i = around.size() - 1; i >= 0; i--) {
            Field object = around.get(i);
            if (object.path().equals(nestedPath) || (nestedPath.isEmpty() && object.has("include_in_root", "true"))) {
                return true;
            } else if (object.kind() == FieldKind.NESTED && !object.has("include_in_parent", "true")) {
                return false;
            }
        }
        return nestedPath.isEmpty();
    }
}
