package io.es2doris.core.sink.doris;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.sink.LoadCode;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What is known of a load. */
record Outcome(Kind kind, String reason) {
    enum Kind {
        VISIBLE,
        /** Safe, but not yet readable. */
        COMMITTED,
        /** It may yet commit or abort. */
        OPEN,
        /** Its label is in use, by a load whose state has yet to be asked for. */
        LABEL_TAKEN,
        ABORTED,
        /** No telling whether it committed. */
        UNKNOWN,
        BUSY,
        /** A back end, a replica or a quorum is missing for now. */
        ABSENT,
        /** Doris gave a reason that we do not know; a row may be at fault. */
        FAILED,
        /** Some of its rows are at fault, or there are too many of them. */
        DIVISIBLE,
        /** Sending it again will not help. */
        REFUSED
    }

    private static final int LONGEST_REASON = 600;
    /** The messages that quote a reason add their own full stop. */
    private static final Pattern NOISE = Pattern.compile("errCode = \\d+, detailMessage = |\\.$");

    private static final Pattern INVALID = Pattern.compile(
            "(?i)ANALYSIS_ERROR|INVALID_ARGUMENT|unknown (table|database|column)|does not exist|syntax error");
    /** What follows is a user's data, which must not be mistaken for Doris's words. */
    private static final Pattern QUOTED_ROW = Pattern.compile("(?is)(src line|src value|first_?error_?msg).*");

    /** The first that matches counts. Doris nests its codes in others, so the whole message is searched. */
    private static final List<Map.Entry<Kind, Predicate<String>>> SIGNS = List.of(
            sign(Kind.LABEL_TAKEN, "has already been used|LABEL_ALREADY_EXISTS"),
            sign(Kind.COMMITTED, "PUBLISH_TIMEOUT"),
            Map.entry(Kind.ABSENT, DorisCode.ABSENCE.asPredicate()),
            // A load into an auto-partitioned table has to place new replicas.
            sign(Kind.ABSENT, "available backend num is|Failed to find enough backend"),
            sign(Kind.REFUSED, "max_auto_partition_num|NOT_AUTHORIZED|Unauthorized|(access|command) denied"),
            sign(
                    Kind.BUSY,
                    "(?<![\\w-])E?-235\\b|version count|TOO_MANY_VERSION|MEM_LIMIT_EXCEEDED|MEM_ALLOC_FAILED"
                            + "|current running txns on db|current committed txns on table|TOO_MANY_TASKS"),
            sign(
                    Kind.DIVISIBLE,
                    "DATA_QUALITY_ERROR|too many filtered rows|unqualified data|has filtered data|no partition for"
                            + "|duplicated entry|Key length exceeds|(?<![\\w-])E?-238\\b|too many segments|EXCEEDED_LIMIT"
                            + "|can't cast|in strict mode"),
            sign(Kind.UNKNOWN, "timed? ?out"));

    static final Outcome NOT_SENT = new Outcome(Kind.ABORTED, "");

    private static Map.Entry<Kind, Predicate<String>> sign(Kind kind, String words) {
        return Map.entry(kind, Pattern.compile(words, Pattern.CASE_INSENSITIVE).asPredicate());
    }

    Outcome {
        String start = reason.length() > LONGEST_REASON ? reason.substring(0, LONGEST_REASON) + "…" : reason;
        reason = NOISE.matcher(Texts.oneLine(start).strip()).replaceAll("");
    }

    boolean is(Kind... kinds) {
        return List.of(kinds).contains(kind);
    }

    /** As a failure of that table or address. */
    MigrationException failure(Object subject) {
        return switch (kind) {
            case REFUSED -> LoadCode.LOAD_REFUSED.failure(subject.toString(), reason);
            case ABSENT -> DorisCode.DORIS_NODE_ABSENT.failure(subject.toString(), reason + ".");
            case UNKNOWN -> DorisCode.DORIS_CONNECTION_LOST.failure(subject.toString(), reason + ".");
            default -> DorisCode.DORIS_REFUSED.failure(subject.toString(), reason + ".");
        };
    }

    static Outcome ofError(String message) {
        String words = QUOTED_ROW.matcher(message).replaceFirst("");
        Stream<Kind> signs =
                SIGNS.stream().filter(sign -> sign.getValue().test(words)).map(Map.Entry::getKey);
        return new Outcome(signs.findFirst().orElse(Kind.FAILED), message);
    }

    /** For a load without rows, in which only the request itself can be wrong. */
    Outcome withNoRows() {
        return kind == Kind.FAILED && INVALID.matcher(reason).find() ? new Outcome(Kind.REFUSED, reason) : this;
    }

    /** From the state of a transaction. */
    static Outcome ofState(String state) {
        return new Outcome(
                switch (state) {
                    case "VISIBLE" -> Kind.VISIBLE;
                    case "COMMITTED" -> Kind.COMMITTED;
                    case "PREPARE", "PRECOMMITTED" -> Kind.OPEN;
                    case "ABORTED" -> Kind.ABORTED;
                    default -> Kind.UNKNOWN;
                },
                state);
    }
}
