package io.es2doris.core.query.dsl;

import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Lists;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Makes the queries whose meaning depends on the type of their field. */
record TextQueries(SearchFields fields) {
    /** They only rank, or tune a feature that is refused. */
    static final String TUNING = "prefix_length max_expansions fuzzy_transpositions fuzzy_rewrite fuzzy_prefix_length"
            + " fuzzy_max_expansions auto_generate_synonyms_phrase_query tie_breaker";

    /**
     * The fields that a clause searches.
     *
     * @param everywhere whether it asked for all fields
     */
    record Targets(List<String> paths, boolean lenient, boolean everywhere) {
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
        List<String> asked = patterns.isEmpty() ? fields.defaults() : patterns;
        boolean everywhere = asked.stream().anyMatch(name -> name.matches("(\\*|_all)(\\^.*)?"));
        return new Targets(paths(asked), lenient.flag(everywhere), everywhere);
    }

    /** Those of a name in a query string. */
    Targets named(String pattern, Targets defaults) {
        return new Targets(paths(List.of(pattern)), defaults.lenient, false);
    }

    private List<String> paths(List<String> boosted) {
        Set<String> paths = new LinkedHashSet<>();
        for (String pattern : Lists.map(boosted, name -> name.replaceFirst("\\^[\\d.]+$", ""))) {
            paths.addAll(Lists.filter(
                    fields.matching(pattern), path -> path.equals(pattern) || fields.is(path, TextQueries::takesText)));
            Limit.CONDITIONS.check(pattern, paths.size());
        }
        return List.copyOf(paths);
    }

    private static boolean takesText(SearchField field) {
        FieldKind kind = field.kind();
        return field.way().isIndexed()
                && kind != FieldKind.BINARY
                && (kind.isScalar() || kind == FieldKind.FLATTENED || kind == FieldKind.COMPUTED);
    }

    private boolean hasWords(String path) {
        return fields.is(path, SearchField::hasWords);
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
        Set<String> indices = new LinkedHashSet<>();
        fields.source().members().stream()
                .filter(member ->
                        named.test(member.index()) || member.aliases().stream().anyMatch(named))
                .forEach(member -> indices.add(member.index()));
        indices.addAll(Lists.filter(values, name -> !name.contains("*")));
        return named.test(fields.source().name()) ? Query.ALL : new Query.AnyOf(path, List.copyOf(indices));
    }

    Query match(String kind, Clause field) {
        Query.Mode mode = mode(kind.replaceFirst("^match_?", ""), field);
        Targets targets = new Targets(List.of(field.name()), field.at("lenient").flag(false), false);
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
        Query.Mode operator = Query.Mode.of(body.at("operator"));
        return type.startsWith("phrase") ? Query.Mode.valueOf(type.toUpperCase(Locale.ROOT)) : operator;
    }

    private static Query ofNoWords(Clause body) {
        return body.at("zero_terms_query").either("none", "all") ? Query.ALL : Query.NONE;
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
        boolean byWord = mode.compareTo(Query.Mode.PHRASE) < 0;
        if (byWord && fields.is(path, field -> field.way().has("split_queries_on_whitespace", "true"))) {
            List<Query> terms = Lists.map(Lists.words(text), term -> terms(path, List.of(term)));
            return text.isBlank() ? Optional.empty() : Optional.of(joined(terms, mode, minimum));
        } else if (!hasWords(path) && mode != Query.Mode.PHRASE_PREFIX) {
            return Optional.of(terms(path, List.of(text)));
        } else if (!hasWords(path)) {
            return Optional.of(new Query.Match(path, text, mode, slop));
        }
        List<String> words = StandardWords.of(text);
        if (minimum.isPresent() && words.size() > 1 && byWord) {
            return Optional.of(joined(Lists.map(words, word -> new Query.Match(path, word, mode, 0)), mode, minimum));
        }
        boolean empty = words.isEmpty()
                && (text.isBlank()
                        || fields.find(path).flatMap(SearchField::otherAnalyzer).isEmpty());
        return empty ? Optional.empty() : Optional.of(new Query.Match(path, text, mode, slop));
    }

    /** A prefix in a query string. */
    Optional<Query> prefix(String path, String text, Query.Mode mode, boolean analyzed) {
        return analyzed ? prefixed(path, text, mode, Optional.empty()) : like(path, TermPattern.prefix(text));
    }

    /** The words of the text, of which the last need only begin a word. */
    private Optional<Query> prefixed(String path, String text, Query.Mode mode, Optional<String> minimum) {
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
