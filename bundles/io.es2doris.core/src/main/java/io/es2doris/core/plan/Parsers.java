package io.es2doris.core.plan;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.Feature;
import io.es2doris.core.types.IndexChoice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the parser that answers a field's word searches, and says where it will answer otherwise. */
final class Parsers {
    private final TableDraft draft;
    private final Map<String, String> analysis = new HashMap<>();
    private final boolean customize;

    Parsers(TableDraft draft) {
        this.draft = draft;
        draft.source.mappings().forEach(mapping -> analysis.putAll(mapping.settings()));
        customize = draft.version.has(Feature.CUSTOM_ANALYZERS) && draft.job.isOn(TableKeys.CUSTOM_ANALYZERS);
    }

    /** The field and its multi-fields, as far as Elasticsearch searches them. */
    static List<Field> ways(Field field) {
        return Lists.filter(Lists.concat(List.of(field), field.multiFields()), Field::isIndexed);
    }

    boolean splitsWords(Field way) {
        return way.kind() == FieldKind.TEXT && parser(way).splitsWords();
    }

    /** By the user's choice of index, else by the mapping. */
    boolean isSearchedByWord(Field field) {
        return choice(field).map(IndexChoice::splitsWords).orElseGet(() -> ways(field).stream()
                .anyMatch(this::splitsWords));
    }

    Optional<IndexChoice> choice(Field field) {
        return draft.job.get(TableKeys.COLUMN_INDEX.of(field.path()));
    }

    /** Of a field that is searched by word. */
    Parser choose(Field field) {
        Optional<IndexChoice> choice = choice(field).filter(IndexChoice::splitsWords);
        List<Field> analyzed = Lists.filter(ways(field), this::splitsWords);
        if (choice.isPresent() || analyzed.isEmpty()) {
            return available(Parser.of(choice.orElse(IndexChoice.UNICODE)), field);
        }
        // Chinese text is searched through its Chinese analyzer, even where that is only a multi-field's.
        Field main = analyzed.stream()
                .filter(way -> parser(way).isChinese())
                .findFirst()
                .orElse(analyzed.get(0));
        analyzed.stream()
                .filter(way -> !analyzer(way).equals(analyzer(main)))
                .forEach(way -> draft.report(PlanCode.ANALYZER_DROPPED, way.path(), analyzer(way)));
        Parser parser = available(parser(main), main);
        List<String> lost = new ArrayList<>(parser.lost());
        main.parameter("search_analyzer")
                .filter(other -> !other.equals(analyzer(main)))
                .ifPresent(other -> lost.add("search_analyzer " + other));
        if (Parser.of(analyzer(main), analysis, customize).isEmpty()) {
            draft.report(PlanCode.ANALYZER_UNKNOWN, main.path(), analyzer(main));
        } else if (!lost.isEmpty()) {
            String name = parser.custom().map(Analyzer::name).orElse(parser.name());
            draft.report(PlanCode.ANALYZER_APPROXIMATED, main.path(), analyzer(main), name, String.join(", ", lost));
        }
        boolean foldsAsciiOnly = parser.name().equals("unicode")
                && parser.lowerCase()
                && parser.custom().isEmpty();
        if (foldsAsciiOnly && draft.profile.field(field.path()).casedBeyondAscii()) {
            draft.report(PlanCode.CASE_NOT_FOLDED, field.path(), draft.sample());
        }
        return parser;
    }

    /** Says what the index did to whole values, which a column does not. */
    void checkWholeValues(Field field) {
        for (Field way : ways(field)) {
            Optional<String> analyzer = Optional.of(way)
                    .filter(text -> text.kind() == FieldKind.TEXT
                            && !splitsWords(text)
                            && !parser(text).lost().isEmpty())
                    .map(Parsers::analyzer);
            way.parameter("normalizer")
                    .or(() -> analyzer)
                    .ifPresent(name -> draft.report(PlanCode.NORMALIZER_LOST, way.path(), name));
            way.parameter("null_value")
                    .ifPresent(value -> draft.report(PlanCode.NULL_VALUE_LOST, way.path(), Texts.oneLine(value)));
        }
    }

    private static String analyzer(Field field) {
        return field.parameter("analyzer").orElse("default");
    }

    private Parser parser(Field field) {
        return Parser.of(analyzer(field), analysis, customize).orElse(Parser.of(IndexChoice.UNICODE));
    }

    private Parser available(Parser parser, Field field) {
        if (!parser.name().equals("ik") || draft.version.has(Feature.IK_PARSER)) {
            return parser;
        }
        draft.report(PlanCode.IK_UNAVAILABLE, field.path(), draft.version);
        return parser.withoutIk();
    }
}
