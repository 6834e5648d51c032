package io.es2doris.core.query.dsl;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.QueryVisitor;
import org.jspecify.annotations.Nullable;

/** Carries a query of ours through Lucene's parsers, which then only combine such leaves. */
final class LuceneLeaf extends org.apache.lucene.search.Query {
    private final Query query;

    private LuceneLeaf(Query query) {
        this.query = query;
    }

    /** A parser leaves out a clause that is null. */
    static @Nullable LuceneLeaf of(Optional<Query> query) {
        return query.map(LuceneLeaf::new).orElse(null);
    }

    /** @param minimum the {@code minimum_should_match} of the outermost clauses */
    static Query read(org.apache.lucene.search.@Nullable Query parsed, Optional<String> minimum) {
        return read(parsed, minimum, 0);
    }

    private static Query read(org.apache.lucene.search.@Nullable Query parsed, Optional<String> minimum, int depth) {
        Limit.DEPTH.check("", depth);
        if (parsed instanceof LuceneLeaf leaf) {
            return leaf.query;
        } else if (parsed instanceof BoostQuery boosted) {
            return read(boosted.getQuery(), Optional.empty(), depth + 1);
        } else if (parsed instanceof BooleanQuery bool && !bool.clauses().isEmpty()) {
            Function<Occur, List<Query>> clauses = occur -> bool.clauses().stream()
                    .filter(clause -> clause.getOccur() == occur)
                    .map(clause -> read(clause.getQuery(), Optional.empty(), depth + 1))
                    .toList();
            return Query.bool(
                    clauses.apply(Occur.MUST), clauses.apply(Occur.SHOULD), clauses.apply(Occur.MUST_NOT), minimum);
        }
        return parsed instanceof MatchAllDocsQuery ? Query.ALL : Query.NONE;
    }

    /** Lucene's parsers recurse at each bracket, and take time for each clause. */
    static String shallow(Clause query) {
        String text = query.text();
        int depth = 0;
        for (int i = 0; i < text.length(); i++) {
            depth = Math.max(0, depth + (text.charAt(i) == '(' ? 1 : text.charAt(i) == ')' ? -1 : 0));
            Limit.DEPTH.check(query.path(), depth);
        }
        Limit.CONDITIONS.check(
                query.path(), text.split("(?:[\\s|+()]|\\b(?:AND|OR|NOT)\\b)++", Limit.CONDITIONS.most() + 1).length);
        return text;
    }

    @Override
    public String toString(String field) {
        return query.toString();
    }

    @Override
    public void visit(QueryVisitor visitor) {
        visitor.visitLeaf(this);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LuceneLeaf leaf && leaf.query.equals(query);
    }

    @Override
    public int hashCode() {
        return query.hashCode();
    }
}
