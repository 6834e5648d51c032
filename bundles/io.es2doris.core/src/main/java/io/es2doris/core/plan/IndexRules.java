package io.es2doris.core.plan;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.plan.TableIndex.Kind;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import io.es2doris.core.types.Feature;
import io.es2doris.core.types.IndexChoice;
import io.es2doris.core.types.Model;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives each column the indexes that answer the searches which its field answered. */
final class IndexRules {
    private static final Map<String, String> NGRAMS = Map.of("gram_size", "3", "bf_size", "1024");

    private final TableDraft draft;
    private final VectorIndex vectors;
    private final Map<String, String> analysis = new HashMap<>();
    private final TakenNames names = new TakenNames(Names.INDEX);
    private final List<TableIndex> indexes = new ArrayList<>();

    IndexRules(TableDraft draft, Model model) {
        this.draft = draft;
        vectors = new VectorIndex(draft, model);
        draft.source.mappings().forEach(mapping -> analysis.putAll(mapping.settings()));
    }

    List<TableIndex> indexes() {
        for (Column column : List.copyOf(draft.columns)) {
            if (column.content() instanceof Content.Value value) {
                Optional<IndexChoice> choice = draft.job.get(TableKeys.COLUMN_INDEX.of(value.settingPath()));
                if (choice.isEmpty() || !addChosen(column, value.field(), choice.get())) {
                    addUsual(column, value.field());
                }
            } else if (column.content() == Content.Meta.ID
                    && draft.has(Content.Meta.BATCH)
                    && !draft.has(Content.Meta.SEQ_NO)) {
                // Verifying and catching up look rows up by id, which a DUPLICATE table is seldom sorted by.
                add(column, "", Kind.INVERTED, Map.of());
            }
        }
        return indexes;
    }

    private boolean addChosen(Column column, Field field, IndexChoice choice) {
        DorisType type = column.type();
        boolean possible =
                switch (choice) {
                    case NONE -> true;
                    case INVERTED -> takesInverted(type);
                    case NGRAM -> type.isString();
                    case ANN -> field.kind() == FieldKind.VECTOR;
                    case UNICODE, ENGLISH, CHINESE, IK -> type.isString() || type == Plain.VARIANT;
                };
        if (!possible) {
            String name = choice.name().toLowerCase(Locale.ROOT);
            draft.report(PlanCode.INDEX_REFUSED, field.path(), draft.version, name, type.sql());
        } else if (choice == IndexChoice.ANN) {
            addAnn(column, field, true);
        } else if (choice == IndexChoice.INVERTED || choice == IndexChoice.NGRAM) {
            add(column, "", Kind.INVERTED, Map.of());
            if (choice == IndexChoice.NGRAM) {
                add(column, "_ngram", Kind.NGRAM_BF, NGRAMS);
            }
        } else if (choice != IndexChoice.NONE) {
            add(column, "", Kind.INVERTED, available(Parser.of(choice), field).properties(true));
        }
        return possible;
    }

    private static boolean takesInverted(DorisType type) {
        return type != Plain.JSON && !type.scalar().isFloating();
    }

    private void addUsual(Column column, Field field) {
        DorisType type = column.type();
        List<Field> ways = Stream.concat(Stream.of(field), field.multiFields().stream())
                .filter(Field::isIndexed)
                .toList();
        if (ways.isEmpty()) {
            return;
        }
        if (field.kind() == FieldKind.VECTOR) {
            addAnn(column, field, false);
        } else if (type.isString()) {
            addForString(column, ways);
        } else if (type == Plain.VARIANT
                && !draft.version.has(Feature.INDEX_ON_DOTTED_KEYS)
                && field.tree().anyMatch(Field::keepsDots)) {
            draft.report(PlanCode.DOTTED_KEYS_NOT_INDEXED, field.path(), draft.version);
        } else if (takesInverted(type)
                && field.kind() != FieldKind.BINARY
                && (type == Plain.VARIANT || type instanceof DorisType.Array)) {
            add(column, "", Kind.INVERTED, Map.of());
            if (type.scalar().isString()
                    && ways.stream()
                            .anyMatch(way -> way.kind() == FieldKind.TEXT || way.kind() == FieldKind.WILDCARD)) {
                draft.report(PlanCode.ARRAY_NOT_PARSED, field.path());
            }
        }
    }

    private void addForString(Column column, List<Field> ways) {
        List<Field> analyzed = ways.stream()
                .filter(way ->
                        way.kind() == FieldKind.TEXT && !parser(way).name().isEmpty())
                .toList();
        Set<FieldKind> whole = ways.stream()
                .filter(way -> !analyzed.contains(way))
                .map(Field::kind)
                .collect(Collectors.toSet());
        whole.retainAll(List.of(FieldKind.KEYWORD, FieldKind.JOIN, FieldKind.TEXT, FieldKind.WILDCARD));
        if (!analyzed.isEmpty()) {
            // Chinese text is searched through its Chinese analyzer, even where that is only a multi-field's.
            Field main = analyzed.stream()
                    .filter(way -> parser(way).isChinese())
                    .findFirst()
                    .orElse(analyzed.get(0));
            analyzed.stream()
                    .filter(way -> !analyzer(way).equals(analyzer(main)))
                    .forEach(way -> draft.report(PlanCode.ANALYZER_DROPPED, way.path(), analyzer(way)));
            boolean phrases = !main.type().equals("match_only_text");
            add(column, "", Kind.INVERTED, reported(main).properties(phrases));
        }
        if (!whole.isEmpty() && (analyzed.isEmpty() || draft.version.has(Feature.TWO_INVERTED_INDEXES))) {
            add(column, analyzed.isEmpty() ? "" : "_exact", Kind.INVERTED, Map.of());
        }
        if (whole.contains(FieldKind.WILDCARD)) {
            add(column, "_ngram", Kind.NGRAM_BF, NGRAMS);
        }
    }

    private static String analyzer(Field field) {
        return field.parameter("analyzer").orElse("default");
    }

    private Parser parser(Field field) {
        return Parser.of(analyzer(field), analysis).orElse(Parser.UNICODE);
    }

    private Parser reported(Field field) {
        Parser parser = available(parser(field), field);
        if (Parser.of(analyzer(field), analysis).isEmpty()) {
            draft.report(PlanCode.ANALYZER_UNKNOWN, field.path(), analyzer(field));
        } else if (!parser.lost().isEmpty()) {
            String lost = String.join(", ", parser.lost());
            draft.report(PlanCode.ANALYZER_APPROXIMATED, field.path(), analyzer(field), parser.name(), lost);
        }
        return parser;
    }

    private Parser available(Parser parser, Field field) {
        if (!parser.name().equals("ik") || draft.version.has(Feature.IK_PARSER)) {
            return parser;
        }
        draft.report(PlanCode.IK_UNAVAILABLE, field.path(), draft.version);
        return parser.withoutIk();
    }

    private void addAnn(Column column, Field field, boolean asked) {
        vectors.properties(column, field, asked)
                .ifPresent(properties -> add(draft.replace(column, column.required()), "", Kind.ANN, properties));
    }

    private void add(Column column, String suffix, Kind kind, Map<String, String> properties) {
        String name = Names.INDEX.legal("idx_" + column.name().replaceFirst("^[@_]", "") + suffix, false);
        indexes.add(new TableIndex(names.take(name), column.name(), kind, properties));
    }
}
