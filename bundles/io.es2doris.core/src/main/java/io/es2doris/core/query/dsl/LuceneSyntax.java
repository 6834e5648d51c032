package io.es2doris.core.query.dsl;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.jspecify.annotations.Nullable;

/** Reads a {@code query_string} with Lucene's own parser, and Elasticsearch's additions to it. */
final class LuceneSyntax extends QueryParser {
    private static final String NO_FIELD = "";
    private static final Pattern ONE_SIDED = Pattern.compile("(?s)([<>])(=?)(.+)");

    private final TextQueries texts;
    private final Clause body;
    private final Consumer<Diagnostic> remarks;
    private final TextQueries.Targets defaults;
    private final Query.Mode mode;
    private final DateStyle dates;
    private final boolean analyzesPrefixes;
    private final List<String> runsOfWords = new ArrayList<>();

    LuceneSyntax(TextQueries texts, Clause body, Consumer<Diagnostic> remarks) {
        super(NO_FIELD, new StandardAnalyzer());
        this.texts = texts;
        this.body = body.ignoring(TextQueries.TUNING
                + " fuzziness rewrite max_determinized_states enable_position_increments allow_leading_wildcard");
        this.remarks = remarks;
        body.at("type").oneOf("best_fields most_fields");
        List<String> patterns =
                Lists.concat(body.at("fields").texts(), body.at("default_field").texts());
        defaults = texts.targets(patterns, body.at("lenient"));
        mode = Query.Mode.of(body.at("default_operator"));
        dates = new DateStyle(Optional.empty(), body.at("time_zone").zone());
        analyzesPrefixes = body.at("analyze_wildcard").flag(false);
    }

    Query read() {
        setDefaultOperator(mode == Query.Mode.ALL ? Operator.AND : Operator.OR);
        setPhraseSlop(body.at("phrase_slop").count(0, 0));
        setSplitOnWhitespace(false);
        String text = LuceneLeaf.shallow(body.at("query"));
        boolean escaped = body.at("escape").flag(false);
        Optional<String> minimum = body.at("minimum_should_match").optional(Clause::text);
        try {
            Query query = text.isBlank() ? Query.NONE : LuceneLeaf.read(parse(escaped ? escape(text) : text), minimum);
            if (minimum.isEmpty() || runsOfWords.isEmpty()) {
                return query;
            } else if (runsOfWords.equals(List.of(text.strip().replaceAll("\\s+", " ")))
                    && defaults.paths().size() == 1) {
                return defaults.search(path -> texts.text(path, runsOfWords.get(0), mode, 0, minimum))
                        .orElse(Query.NONE);
            }
            remarks.accept(QueryCode.QUERY_EDGE_DIFFERS.because(body.path(), "edge.minimum"));
            return query;
        } catch (ParseException | IllegalArgumentException e) {
            throw QueryCode.QUERY_MALFORMED.refusal(
                    body.at("query").path(), Texts.firstLine(String.valueOf(e.getMessage())));
        } finally {
            getAnalyzer().close();
        }
    }

    private @Nullable LuceneLeaf search(String name, Function<String, Optional<Query>> query) {
        return LuceneLeaf.of((name.equals(NO_FIELD) ? defaults : texts.named(name, defaults)).search(query));
    }

    @Override
    protected @Nullable LuceneLeaf getFieldQuery(String name, String text, boolean quoted) {
        Matcher side = ONE_SIDED.matcher(text);
        if (quoted || name.equals("_exists_")) {
            return getFieldQuery(name, text, getPhraseSlop());
        } else if (side.matches() && !name.equals(NO_FIELD)) {
            boolean included = !side.group(2).isEmpty();
            boolean lower = side.group(1).equals(">");
            return getRangeQuery(name, lower ? side.group(3) : null, lower ? null : side.group(3), included, included);
        } else if (StandardWords.of(text).size() > 1) {
            runsOfWords.add(text);
        }
        return search(name, path -> term(path, text, mode, 0));
    }

    @Override
    protected @Nullable LuceneLeaf getFieldQuery(String name, String text, int slop) {
        return name.equals("_exists_")
                ? LuceneLeaf.of(Optional.of(texts.exists(text)))
                : search(name, path -> term(path, text, Query.Mode.PHRASE, slop));
    }

    private Optional<Query> term(String path, String text, Query.Mode how, int slop) {
        boolean date = texts.fields().is(path, field -> field.kind().isDate());
        return date && how != Query.Mode.PHRASE
                ? range(path, text, text, true, true)
                : texts.text(path, text, how, slop, Optional.empty());
    }

    @Override
    protected @Nullable LuceneLeaf getRangeQuery(
            String name, @Nullable String from, @Nullable String to, boolean withFrom, boolean withTo) {
        return search(name, path -> range(path, from, to, withFrom, withTo));
    }

    private Optional<Query> range(
            String path, @Nullable String from, @Nullable String to, boolean withFrom, boolean withTo) {
        return Optional.of(new Query.Range(
                path,
                Optional.ofNullable(from).map(text -> new Query.Bound(text, withFrom, !withFrom)),
                Optional.ofNullable(to).map(text -> new Query.Bound(text, withTo, withTo)),
                dates));
    }

    @Override
    protected @Nullable LuceneLeaf getPrefixQuery(String name, String text) {
        return search(name, path -> texts.prefix(path, text, mode, analyzesPrefixes));
    }

    @Override
    protected @Nullable LuceneLeaf getWildcardQuery(String name, String text) {
        if (!text.equals("*")) {
            return search(name, path -> texts.like(path, TermPattern.wildcard(text)));
        }
        boolean everywhere = name.equals("*") || (name.equals(NO_FIELD) && defaults.everywhere());
        return everywhere
                ? LuceneLeaf.of(Optional.of(Query.ALL))
                : search(name, path -> Optional.of(new Query.Exists(path)));
    }

    @Override
    protected @Nullable LuceneLeaf getRegexpQuery(String name, String text) {
        return search(name, path -> texts.like(path, TermPattern.regexp(text, "ALL")));
    }

    @Override
    protected LuceneLeaf getFuzzyQuery(String name, String text, float similarity) {
        throw QueryCode.QUERY_CLAUSE_REFUSED.refusalBecause(body.path(), "clause.fuzzy", text);
    }
}
