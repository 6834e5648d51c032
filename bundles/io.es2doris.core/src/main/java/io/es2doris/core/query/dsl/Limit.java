package io.es2doris.core.query.dsl;

import io.es2doris.core.diagnostic.Texts;

/** The most that one request may hold. */
public enum Limit {
    DEPTH(100),
    VALUES(20_000),
    CHARACTERS(1_000_000),
    CONDITIONS(1_024),
    PATTERN(1_000),
    AGGREGATIONS(100),
    KEYS(100),
    HITS(100_000),
    BUCKETS(65_535);

    private final int most;

    Limit(int most) {
        this.most = most;
    }

    public int most() {
        return most;
    }

    public void check(String subject, long count) {
        if (count > most) {
            throw QueryCode.QUERY_TOO_LARGE.refusalBecause(subject, "limit." + name(), Texts.count(most));
        }
    }
}
