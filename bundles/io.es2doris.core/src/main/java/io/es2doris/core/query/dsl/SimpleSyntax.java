package io.es2doris.core.query.dsl;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.queryparser.simple.SimpleQueryParser;
import org.apache.lucene.search.BooleanClause;
import org.jspecify.annotations.Nullable;

/** Reads a {@code simple_query_string} with Lucene's own parser. */
final class SimpleSyntax extends SimpleQueryParser {
    /** In the order of Lucene's bits. */
    private static final List<String> OPERATORS =
            Lists.words("AND NOT OR PREFIX PHRASE PRECEDENCE ESCAPE WHITESPACE FUZZY NEAR");

    private final TextQueries texts;
    private final Clause body;
    private final Consumer<Diagnostic> remarks;
    private final TextQueries.Targets targets;
    private final Query.Mode mode;
    private final boolean analyzesPrefixes;
    private boolean hasRunOfWords;

    SimpleSyntax(TextQueries texts, Clause body, Consumer<Diagnostic> remarks) {
        super(new StandardAnalyzer(), Map.of(), operators(body.at("flags")));
        this.texts = texts;
        this.body = body.ignoring(TextQueries.TUNING);
        this.remarks = remarks;
        targets = texts.targets(body.at("fields").texts(), body.at("lenient"));
        mode = Query.Mode.of(body.at("default_operator"));
        analyzesPrefixes = body.at("analyze_wildcard").flag(false);
    }

    private static int operators(Clause flags) {
        int bits = 0;
        String written = flags.text("ALL").toUpperCase(Locale.ROOT);
        for (String flag : written.replace("SLOP", "NEAR").split("\\|", -1)) {
            if (flag.matches("ALL|-?\\d{1,9}")) {
                bits |= flag.equals("ALL") ? -1 : Integer.parseInt(flag);
            } else if (OPERATORS.contains(flag)) {
                bits |= 1 << OPERATORS.indexOf(flag);
            } else if (!flag.equals("NONE")) {
                throw flags.refused();
            }
        }
        return bits;
    }

    Query read() {
        setDefaultOperator(mode == Query.Mode.ALL ? BooleanClause.Occur.MUST : BooleanClause.Occur.SHOULD);
        Optional<String> minimum = body.at("minimum_should_match").optional(Clause::text);
        try {
            Query query = LuceneLeaf.read(parse(LuceneLeaf.shallow(body.at("query"))), minimum);
            if (minimum.isPresent() && hasRunOfWords) {
                remarks.accept(QueryCode.QUERY_EDGE_DIFFERS.because(body.path(), "edge.minimum"));
            }
            return query;
        } finally {
            getAnalyzer().close();
        }
    }

    @Override
    protected @Nullable LuceneLeaf newDefaultQuery(String text) {
        hasRunOfWords |= StandardWords.of(text).size() > 1;
        return LuceneLeaf.of(targets.search(path -> texts.text(path, text, mode, 0, Optional.empty())));
    }

    @Override
    protected @Nullable LuceneLeaf newPhraseQuery(String text, int slop) {
        return LuceneLeaf.of(targets.search(path -> texts.text(path, text, Query.Mode.PHRASE, slop, Optional.empty())));
    }

    @Override
    protected @Nullable LuceneLeaf newPrefixQuery(String text) {
        hasRunOfWords |= targets.paths().size() > 1;
        return LuceneLeaf.of(targets.search(path -> texts.prefix(path, text, mode, analyzesPrefixes)));
    }

    @Override
    protected LuceneLeaf newFuzzyQuery(String text, int edits) {
        throw QueryCode.QUERY_CLAUSE_REFUSED.refusalBecause(body.path(), "clause.fuzzy", text);
    }
}
