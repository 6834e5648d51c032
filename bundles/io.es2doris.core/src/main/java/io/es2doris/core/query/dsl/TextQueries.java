package io.es2doris.core.query.dsl;

import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes the queries whose meaning depends on the type of their field. */
record TextQueries(SearchFields fields) {
    /** They only rank, or tune a feature that is refused. */
    static final String TUNING = "prefix_length max_expansions fuzzy_transpositions fuzzy_rewrite fuzzy_prefix_length"
            + " fuzzy_max_expansions auto_generate_synonyms_phrase_query tie_breaker";

    /** The fields that a clause searches. */
    record Targets(List<String> paths, boolean lenient) {
        /** Leaves out a field that gives no query, and gives none if all do. */
        Optional<Query> search(Function<String, Optional<Query>> query) {
            List<Query> each = paths.stream()
                    .flatMap(path -> query.apply(path).stream())
                    .map(one -> lenient ? new Query.Lenient(one) : one)
                    .toList();
            return each.isEmpty() && !paths.isEmpty() ? Optional.empty() : Optional.of(Query.any(each));
        }
    }

    /** @param patterns none for the index's default fields */
    Targets targets(List<String> patterns, Clause lenient) {
        List<String> plain = Lists.map(
                patterns.isEmpty() ? fields.defaults() : patterns, name -> name.replaceFirst("\\^[\\d.]+$", ""));
        List<String> paths = plain.stream()
                .flatMap(pattern ->
                        fields.matching(pattern).stream().filter(path -> path.equals(pattern) || takesText(path)))
                .distinct()
                .limit(Limit.CONDITIONS.most() + 1L)
                .toList();
        Limit.CONDITIONS.check(lenient.path().replaceFirst("\\.lenient$", ""), paths.size());
        return new Targets(paths, lenient.flag(isEverywhere(patterns)));
    }

    boolean isEverywhere(List<String> patterns) {
        return (patterns.isEmpty() ? fields.defaults() : patterns)
                .stream().anyMatch(name -> name.matches("\\*(\\^.*)?"));
    }

    private boolean takesText(String path) {
        return fields.find(path)
                .filter(field -> field.way().isIndexed() && field.kind() != FieldKind.BINARY)
                .filter(field -> field.kind().isScalar()
                        || field.kind() == FieldKind.FLATTENED
                        || field.kind() == FieldKind.COMPUTED)
                .isPresent();
    }

    boolean hasWords(String path) {
        return fields.find(path).filter(SearchField::hasWords).isPresent();
    }

    Query exists(String pattern) {
        return Query.any(Lists.map(fields.matching(pattern), Query.Exists::new));
    }

    /** An index is also found by a pattern, and by the name of its alias or data stream. */
    Query terms(String path, List<String> values) {
        if (!path.equals("_index")) {
            return new Query.AnyOf(path, values);
        }
        Predicate<String> named = Glob.anyOf(values);
        Stream<String> indices = fields.source().members().stream()
                .filter(member ->
                        named.test(member.index()) || member.aliases().stream().anyMatch(named))
                .map(Source.Member::index);
        return named.test(fields.source().name())
                ? Query.ALL
                : new Query.AnyOf(
                        path,
                        Stream.concat(indices, values.stream().filter(name -> !name.contains("*")))
                                .distinct()
                                .toList());
    }

    Query match(String kind, Clause field) {
        Query.Mode mode = mode(kind.replaceFirst("^match_?", ""), field);
        Targets targets = new Targets(List.of(field.name()), field.at("lenient").flag(false));
        return search(targets, field, mode, kind.endsWith("bool_prefix"));
    }

    Query multiMatch(Clause body) {
        String type = body.at("type").oneOf("best_fields most_fields cross_fields phrase phrase_prefix bool_prefix");
        Targets targets = targets(body.at("fields").texts(), body.at("lenient"));
        Query.Mode mode = mode(type, body);
        if (!type.equals("cross_fields") || (mode == Query.Mode.ANY && !body.has("minimum_should_match"))) {
            return search(targets, body, mode, type.equals("bool_prefix"));
        } else if (!targets.paths().stream().allMatch(this::hasWords)) {
            throw body.at("type").refused();
        }
        List<Query> words = Lists.map(
                StandardWords.of(body.at("query").text()),
                word -> Query.any(Lists.map(targets.paths(), path -> new Query.Match(path, word, Query.Mode.ANY, 0))));
        return words.isEmpty()
                ? ofNoWords(body)
                : joined(words, mode, body.at("minimum_should_match").optional(Clause::text));
    }

    private static Query.Mode mode(String type, Clause body) {
        body.ignoring(TUNING).at("fuzziness").oneOf("0");
        boolean all = body.at("operator").oneOf("or and").equals("and");
        return type.startsWith("phrase")
                ? Query.Mode.valueOf(type.toUpperCase(Locale.ROOT))
                : all ? Query.Mode.ALL : Query.Mode.ANY;
    }

    private static Query ofNoWords(Clause body) {
        return body.at("zero_terms_query").oneOf("none all").equals("all") ? Query.ALL : Query.NONE;
    }

    private Query search(Targets targets, Clause body, Query.Mode mode, boolean lastIsPrefix) {
        String text = body.main("query").text();
        int slop = body.at("slop").count(0, 0);
        Optional<String> minimum = body.at("minimum_should_match").optional(Clause::text);
        Query ofNoWords = ofNoWords(body);
        return targets.search(path -> Optional.of(
                        (lastIsPrefix ? prefixed(path, text, mode, minimum) : text(path, text, mode, slop, minimum))
                                .orElse(ofNoWords)))
                .orElse(Query.NONE);
    }

    /** None if the field has words, and the text has none. */
    Optional<Query> text(String path, String text, Query.Mode mode, int slop, Optional<String> minimum) {
        if (!hasWords(path)) {
            return Optional.of(
                    mode == Query.Mode.PHRASE_PREFIX
                            ? new Query.Match(path, text, mode, slop)
                            : terms(path, List.of(text)));
        }
        List<String> words = StandardWords.of(text);
        if (minimum.isPresent() && words.size() > 1 && mode.compareTo(Query.Mode.PHRASE) < 0) {
            return Optional.of(joined(Lists.map(words, word -> new Query.Match(path, word, mode, 0)), mode, minimum));
        }
        boolean empty = words.isEmpty()
                && (text.isBlank()
                        || fields.find(path).flatMap(SearchField::otherAnalyzer).isEmpty());
        return empty ? Optional.empty() : Optional.of(new Query.Match(path, text, mode, slop));
    }

    /** The words of the text, of which the last need only begin a word. */
    Optional<Query> prefixed(String path, String text, Query.Mode mode, Optional<String> minimum) {
        List<String> words = hasWords(path) ? StandardWords.of(text) : List.of(text);
        if (words.isEmpty()) {
            return Optional.empty();
        }
        List<Query> whole = Lists.map(words.subList(0, words.size() - 1), word -> new Query.Match(path, word, mode, 0));
        Query last = new Query.Like(path, TermPattern.prefix(words.get(words.size() - 1)), false);
        return Optional.of(joined(Lists.concat(whole, List.of(last)), mode, minimum));
    }

    private static Query joined(List<Query> words, Query.Mode mode, Optional<String> minimum) {
        boolean all = mode == Query.Mode.ALL;
        return words.size() == 1
                ? words.get(0)
                : Query.bool(all ? words : List.of(), all ? List.of() : words, List.of(), minimum);
    }

    /** In a query string, a pattern for words is put in lower case as they are. */
    Optional<Query> like(String path, TermPattern pattern) {
        return Optional.of(new Query.Like(path, hasWords(path) ? pattern.inLowerCase() : pattern, false));
    }
}
