package io.es2doris.core.query.dsl;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import java.util.stream.Stream;

public enum QueryCode implements Code {
    QUERY_MALFORMED(Severity.ERROR),
    QUERY_TOO_LARGE(Severity.ERROR),
    QUERY_CLAUSE_REFUSED(Severity.ERROR),
    QUERY_SCRIPT_REFUSED(Severity.ERROR),
    QUERY_FIELD_REFUSED(Severity.ERROR),
    QUERY_FIELD_NOT_STORED(Severity.ERROR),
    QUERY_FIELD_IN_OBJECT(Severity.ERROR),
    QUERY_NULL_VALUE(Severity.ERROR),
    QUERY_NEEDS_HINT(Severity.ERROR),
    QUERY_METRIC_APART(Severity.ERROR),
    QUERY_VALUE_REFUSED(Severity.ERROR),

    QUERY_PART_LEFT_OUT(Severity.WARNING),
    QUERY_FIELD_LEFT_OUT(Severity.WARNING),
    QUERY_RELEVANCE(Severity.WARNING),
    QUERY_ESTIMATED(Severity.WARNING),
    QUERY_WORDS_DIFFER(Severity.WARNING),
    QUERY_WORDS_NOT_INDEXED(Severity.WARNING),
    QUERY_PHRASE_DIFFERS(Severity.WARNING),
    QUERY_CASE_DIFFERS(Severity.WARNING),
    QUERY_EDGE_DIFFERS(Severity.WARNING),
    QUERY_MAPPINGS_DIFFER(Severity.WARNING),
    QUERY_NOW_FIXED(Severity.WARNING),
    QUERY_FIELD_GUESSED(Severity.WARNING),
    QUERY_VALUES_RESCUED(Severity.WARNING),
    QUERY_VALUES_MISREAD(Severity.WARNING),

    QUERY_FIELD_UNMAPPED(Severity.NOTE),
    QUERY_UNRANKED(Severity.NOTE),
    QUERY_COUNTED_EXACTLY(Severity.NOTE),
    QUERY_DISPLAY_DIFFERS(Severity.NOTE),
    QUERY_ROWS_UNSEEN(Severity.NOTE),

    ANSWERS_DIFFER(Severity.ERROR),
    ANSWER_LACKS_ROW(Severity.ERROR),
    ANSWER_HAS_EXTRA_ROW(Severity.ERROR),
    ANSWER_HAS_OTHER_VALUE(Severity.ERROR),
    ANSWER_READS_DIFFERENTLY(Severity.ERROR),
    ANSWER_OF_SHARDS(Severity.ERROR),
    ANSWER_UNEXPLAINED(Severity.ERROR);

    private final Severity severity;

    QueryCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }

    /** On one line, whatever the request says. */
    @Override
    public Diagnostic at(String subject, Object... arguments) {
        Object[] lines =
                Stream.of(arguments).map(String::valueOf).map(Texts::oneLine).toArray();
        return Code.super.at(Texts.oneLine(subject), lines);
    }

    /** @param reason the key of the message that completes the cause */
    public Diagnostic because(String subject, String reason, Object... arguments) {
        return at(subject, Texts.beside(QueryCode.class).get(reason, arguments));
    }

    public Refusal refusal(String subject, Object... arguments) {
        return new Refusal(at(subject, arguments));
    }

    public Refusal refusalBecause(String subject, String reason, Object... arguments) {
        return new Refusal(because(subject, reason, arguments));
    }
}
