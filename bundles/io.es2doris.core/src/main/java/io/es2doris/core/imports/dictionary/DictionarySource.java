package io.es2doris.core.imports.dictionary;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.imports.dictionary.Dictionary.Entry;
import io.es2doris.core.imports.dictionary.SourceTypes.Translation;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FileCatalog;
import io.es2doris.core.mapping.Hints;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.plan.Content;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A dictionary as a source by itself: a mapping for each of its tables, with the types and comments as hints. */
public final class DictionarySource {
    private static final Set<String> META_COLUMNS =
            Stream.of(Content.Meta.values()).map(Content.Meta::columnName).collect(Collectors.toSet());

    private final Dictionary dictionary;
    private final SourceTypes types;

    private DictionarySource(Dictionary dictionary) {
        this.dictionary = dictionary;
        types = new SourceTypes(dictionary.tables().stream()
                .flatMap(table -> table.entries().stream())
                .map(Entry::type)
                .collect(Collectors.toSet()));
    }

    /** A faulty row is an error of its table, and does not stop the others. */
    public static Catalog read(Dictionary dictionary) {
        DictionarySource source = new DictionarySource(dictionary);
        return FileCatalog.ofMappings(Lists.map(dictionary.tables(), source::mapping), dictionary.diagnostics());
    }

    private IndexMapping mapping(Dictionary.Table table) {
        List<Field> fields = new ArrayList<>();
        List<Diagnostic> diagnostics = new ArrayList<>();
        Map<String, String> root =
                new HashMap<>(Map.of(Hints.COMMENT, table.comment().orElse("")));
        root.put(Hints.UNPARTITIONED, "true");
        Map<String, Entry> seen = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Entry entry : table.entries()) {
            Entry earlier = seen.putIfAbsent(entry.column(), entry);
            if (entry.column().isEmpty() || entry.type().isEmpty()) {
                diagnostics.add(
                        DictionaryCode.CELL_EMPTY.at(entry.type().isEmpty() ? entry.typeCell() : entry.columnCell()));
            } else if (earlier != null) {
                diagnostics.add(DictionaryCode.COLUMN_LISTED_TWICE.at(
                        entry.columnCell(), entry.column(), earlier.columnCell()));
            } else if (entry.column().equals(Content.Meta.ID.columnName())) {
                root.put(Hints.HAS_ID, "true");
            } else if (dictionary.exported() && META_COLUMNS.contains(entry.column())) {
                diagnostics.add(DictionaryCode.ROW_OF_COPY.at(entry.columnCell(), entry.column()));
            } else {
                field(entry, diagnostics).ifPresent(fields::add);
            }
        }
        List<String> key = Lists.map(Lists.filter(table.entries(), Entry::key), Entry::column);
        if (!key.isEmpty()) {
            root.put(Hints.KEY, String.join("\n", key));
        }
        return new IndexMapping(table.name(), fields, root, Map.of(), List.of(), diagnostics);
    }

    private Optional<Field> field(Entry entry, List<Diagnostic> diagnostics) {
        Optional<Translation> found = SourceTypes.doris(entry.type())
                .filter(type -> dictionary.exported())
                .map(type -> new Translation(type, ""))
                .or(() -> types.translate(entry.type()));
        if (found.isEmpty()) {
            diagnostics.add(DictionaryCode.CELL_TYPE_UNKNOWN.at(entry.typeCell(), entry.type(), entry.column()));
            return Optional.empty();
        }
        DorisType type = found.get().doris();
        found.get().remark().ifPresent(code -> diagnostics.add(code.at(entry.column(), entry.type(), type.sql())));
        // A dictionary says nothing of searches, so no column gets an index unasked.
        Map<String, String> parameters = new HashMap<>(Map.of("index", "false", Hints.WRITTEN_TYPE, entry.type()));
        parameters.put(Hints.COMMENT, entry.comment().orElse(""));
        parameters.put(Hints.DORIS_TYPE, type.sql());
        parameters.put(Hints.HIVE_TYPE, found.get().hive());
        return Optional.of(
                new Field(entry.column(), entry.column(), fieldType(type.scalar()), parameters, List.of(), List.of()));
    }

    /** The Elasticsearch type that reads values for such a column. */
    private static String fieldType(DorisType type) {
        if (type.isInteger()) {
            return type == DorisType.Plain.LARGEINT ? "unsigned_long" : "long";
        }
        if (type.isFloating() || type instanceof DorisType.Decimal) {
            return "double";
        }
        if (type.isTime() || type.isDocument()) {
            return type.isTime() ? "date" : "object";
        }
        return type.isString() ? "keyword" : type == DorisType.Plain.BOOLEAN ? "boolean" : "ip";
    }
}
