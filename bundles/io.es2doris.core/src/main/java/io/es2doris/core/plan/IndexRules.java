package io.es2doris.core.plan;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.plan.Content.Part;
import io.es2doris.core.plan.TableIndex.Kind;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import io.es2doris.core.types.Feature;
import io.es2doris.core.types.IndexChoice;
import io.es2doris.core.types.Model;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Gives each column the indexes that answer the searches which its field answered. */
final class IndexRules {
    private static final Map<String, String> NGRAMS = Map.of("gram_size", "3", "bf_size", "1024");
    private static final Set<FieldKind> WHOLE_VALUES =
            EnumSet.of(FieldKind.KEYWORD, FieldKind.JOIN, FieldKind.TEXT, FieldKind.WILDCARD);

    private final TableDraft draft;
    private final Parsers parsers;
    private final Layout layout;
    private final VectorIndex vectors;
    private final TakenNames names = new TakenNames(Names.INDEX);
    private final List<TableIndex> indexes = new ArrayList<>();

    IndexRules(TableDraft draft, Parsers parsers, Layout layout) {
        this.draft = draft;
        this.parsers = parsers;
        this.layout = layout;
        vectors = new VectorIndex(draft, layout.model());
    }

    List<TableIndex> indexes() {
        for (Column column : List.copyOf(draft.columns)) {
            Field field = column.field().orElse(null);
            Optional<IndexChoice> choice = draft.job.get(TableKeys.COLUMN_INDEX.of(column.settingPath()));
            if (field == null) {
                // Verifying and catching up look rows up by id, which is slow unless they are sorted by it.
                boolean byOtherOrder = layout.model() == Model.DUPLICATE || !isLeading(column);
                if (column.content() == Content.Meta.ID && draft.forCopy && byOtherOrder) {
                    add(column, "", Kind.INVERTED, Map.of());
                }
            } else if (column.part() == Part.WORDS) {
                addParsed(column, field, "");
            } else if (column.part() == Part.UNIT) {
                addAnn(column, field, true);
            } else if (choice.isEmpty() || !addChosen(column, field, choice.get())) {
                addUsual(column, field);
            }
            column.type().textPaths().forEach(path -> addForPath(column, path));
        }
        return indexes;
    }

    /** Whether the rows are sorted by it first, which serves a filter as well as an index does. */
    private boolean isLeading(Column column) {
        return layout.cluster().or(() -> layout.keys().stream().findFirst()).equals(Optional.of(column.name()));
    }

    private boolean has(Field field, Part derived) {
        return draft.columns.stream()
                .anyMatch(column -> column.part() == derived && column.path().equals(field.path()));
    }

    private boolean addChosen(Column column, Field field, IndexChoice choice) {
        DorisType type = column.type();
        boolean possible =
                switch (choice) {
                    case NONE -> true;
                    case INVERTED -> takesInverted(type);
                    case NGRAM -> type.isString();
                    case ANN -> field.kind() == FieldKind.VECTOR;
                    case UNICODE, ENGLISH, CHINESE, IK -> type.isString() || type.isVariant();
                };
        if (!possible && !(choice.splitsWords() && has(field, Part.WORDS))) {
            String name = choice.name().toLowerCase(Locale.ROOT);
            draft.report(PlanCode.INDEX_REFUSED, field.path(), draft.version, name, type.sql());
        } else if (choice == IndexChoice.ANN) {
            addAnn(column, field, true);
        } else if (choice == IndexChoice.INVERTED || choice == IndexChoice.NGRAM) {
            add(column, "", Kind.INVERTED, Map.of());
            if (choice == IndexChoice.NGRAM) {
                add(column, "_ngram", Kind.NGRAM_BF, NGRAMS);
            }
        } else if (possible && choice != IndexChoice.NONE) {
            addParsed(column, field, "");
        }
        return possible;
    }

    private boolean takesInverted(DorisType type) {
        return type != Plain.JSON && (!type.scalar().isFloating() || draft.version.has(Feature.INDEX_ON_FLOATS));
    }

    private void addUsual(Column column, Field field) {
        DorisType type = column.type();
        List<Field> ways = Parsers.ways(field);
        boolean wildcard = ways.stream().anyMatch(way -> way.kind() == FieldKind.WILDCARD);
        if (ways.isEmpty()) {
            return;
        }
        if (field.kind() == FieldKind.VECTOR) {
            addAnn(column, field, false);
        } else if (type.isString()) {
            addForString(column, field, "");
            if (wildcard) {
                add(column, "_ngram", Kind.NGRAM_BF, NGRAMS);
            }
        } else if (type.isVariant()
                && !draft.version.has(Feature.INDEX_ON_DOTTED_KEYS)
                && field.tree().anyMatch(Field::keepsDots)) {
            draft.report(PlanCode.DOTTED_KEYS_NOT_INDEXED, field.path(), draft.version);
        } else if (takesInverted(type) && isFilteredOn(field) && type != Plain.BOOLEAN && !isLeading(column)) {
            add(column, "", Kind.INVERTED, Map.of());
            if (wildcard && type instanceof DorisType.Array) {
                draft.report(PlanCode.ARRAY_NOT_PARSED, field.path());
            }
        }
    }

    /** Elasticsearch keeps no index of these, though their mapping does not say so. */
    private static boolean isFilteredOn(Field field) {
        boolean metric = field.kind() == FieldKind.AGGREGATE_METRIC
                || field.parameter("time_series_metric").isPresent();
        return !metric && field.kind() != FieldKind.BINARY && !field.type().equals("rank_feature");
    }

    private void addForPath(Column column, String path) {
        String whole = column.path() + "." + path;
        Stream<Field> inside = column.field().stream().flatMap(Field::tree);
        inside.filter(field -> field.path().equals(whole)).forEach(field -> addForString(column, field, path));
    }

    /** @param path inside a VARIANT; empty for the column itself */
    private void addForString(Column column, Field field, String path) {
        List<Field> ways = Parsers.ways(field);
        boolean parsed =
                path.isEmpty() ? ways.stream().anyMatch(parsers::splitsWords) : parsers.isSearchedByWord(field);
        boolean whole = ways.stream().anyMatch(way -> WHOLE_VALUES.contains(way.kind()) && !parsers.splitsWords(way));
        if (parsed) {
            addParsed(column, field, path);
        }
        if (whole && (!parsed || draft.version.has(Feature.TWO_INVERTED_INDEXES))) {
            add(column, suffix(path) + (parsed ? "_exact" : ""), Kind.INVERTED, at(path, Map.of()));
        }
    }

    private void addParsed(Column column, Field field, String path) {
        Parser parser = parsers.choose(field);
        // Elasticsearch answers a phrase on match_only_text too, but the user has said that it is not worth the space.
        List<Field> analyzed = Lists.filter(Parsers.ways(field), parsers::splitsWords);
        boolean phrases = parsers.choice(field).isPresent()
                || analyzed.stream().anyMatch(way -> !way.type().equals("match_only_text"));
        Map<String, String> properties = at(path, parser.properties(phrases));
        indexes.add(
                new TableIndex(name(column, suffix(path)), column.name(), Kind.INVERTED, properties, parser.custom()));
    }

    private static String suffix(String path) {
        return path.isEmpty() ? "" : "_" + path;
    }

    private static Map<String, String> at(String path, Map<String, String> properties) {
        Map<String, String> all = new HashMap<>(properties);
        all.putAll(path.isEmpty() ? Map.of() : Map.of("field_pattern", path));
        return all;
    }

    private void addAnn(Column column, Field field, boolean asked) {
        if (column.part() == Part.UNIT || !has(field, Part.UNIT)) {
            vectors.properties(column, field, asked)
                    .ifPresent(properties -> add(draft.replace(column, column.required()), "", Kind.ANN, properties));
        }
    }

    private void add(Column column, String suffix, Kind kind, Map<String, String> properties) {
        indexes.add(new TableIndex(name(column, suffix), column.name(), kind, properties, Optional.empty()));
    }

    private String name(Column column, String suffix) {
        return names.take(Names.INDEX.legal("idx_" + column.name().replaceFirst("^[@_]", "") + suffix, false));
    }
}
