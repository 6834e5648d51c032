package io.es2doris.core.query.dsl;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.util.automaton.RegExp;

/**
 * A prefix, wildcard or regular expression, which must match a whole value or word.
 *
 * @param regex in the syntax that Doris's two engines share, without anchors
 * @param like the same for LIKE, where that can say it
 */
public record TermPattern(String regex, Optional<String> like) {
    private static final Map<String, Integer> FLAGS = Map.of(
            "ALL", RegExp.ALL,
            "NONE", RegExp.NONE,
            "EMPTY", RegExp.EMPTY,
            "INTERVAL", RegExp.INTERVAL,
            "ANYSTRING", RegExp.ANYSTRING,
            "COMPLEMENT", RegExp.COMPLEMENT,
            "INTERSECTION", RegExp.INTERSECTION);
    private static final Pattern WILDCARD_PIECE = Pattern.compile("\\\\.|.", Pattern.DOTALL);

    static TermPattern exactly(String text) {
        return wildcard(text.replaceAll("[*?\\\\]", "\\\\$0"));
    }

    static TermPattern prefix(String text) {
        return wildcard(text.replaceAll("[*?\\\\]", "\\\\$0") + "*");
    }

    static TermPattern wildcard(String text) {
        Limit.PATTERN.check("wildcard", text.length());
        StringBuilder regex = new StringBuilder();
        StringBuilder like = new StringBuilder();
        WILDCARD_PIECE.matcher(text).results().map(MatchResult::group).forEach(piece -> {
            String plain = piece.replaceFirst("(?s)^\\\\(.)", "$1");
            regex.append(piece.equals("*") ? ".*" : piece.equals("?") ? "." : quoted(plain));
            like.append(piece.equals("*") ? "%" : piece.equals("?") ? "_" : plain);
        });
        // Doris's versions read the escapes of LIKE in different ways.
        return new TermPattern(
                regex.toString(), Optional.of(like.toString()).filter(any -> !text.matches("(?s).*[%_\\\\].*")));
    }

    /** @param flags Lucene's optional operators, such as {@code INTERVAL|ANYSTRING} */
    static TermPattern regexp(String text, String flags) {
        Limit.PATTERN.check("regexp", text.length());
        int syntax = 0;
        for (String flag : flags.toUpperCase(Locale.ROOT).split("\\|", -1)) {
            syntax |= flag.matches("\\d{1,6}")
                    ? Integer.parseInt(flag) & RegExp.ALL
                    : FLAGS.getOrDefault(flag, RegExp.ALL);
        }
        try {
            return new TermPattern(written(new RegExp(text, syntax)), Optional.empty());
        } catch (IllegalArgumentException e) {
            throw QueryCode.QUERY_MALFORMED.refusal("regexp", String.valueOf(e.getMessage()));
        }
    }

    private static String written(RegExp part) {
        return switch (part.kind) {
            case REGEXP_UNION ->
                members(part)
                        .map(set -> "[" + set + "]")
                        .orElseGet(() -> "(?:" + written(part.exp1) + "|" + written(part.exp2) + ")");
            case REGEXP_CONCATENATION -> written(part.exp1) + written(part.exp2);
            case REGEXP_OPTIONAL -> repeated(part, "?");
            case REGEXP_REPEAT -> repeated(part, "*");
            case REGEXP_REPEAT_MIN -> repeated(part, part.min == 1 ? "+" : "{" + part.min + ",}");
            case REGEXP_REPEAT_MINMAX -> repeated(part, "{" + part.min + "," + part.max + "}");
            case REGEXP_CHAR -> quoted(Character.toString(part.c));
            case REGEXP_STRING -> quoted(part.s);
            case REGEXP_CHAR_RANGE, REGEXP_PRE_CLASS -> "[" + members(part).orElseThrow() + "]";
            case REGEXP_ANYCHAR -> ".";
            case REGEXP_ANYSTRING -> ".*";
            default -> "[^" + excluded(part).orElseThrow(TermPattern::unsupported) + "]";
        };
    }

    /** Lucene holds [^a] as any character that is also not a. */
    private static Optional<String> excluded(RegExp part) {
        boolean negated = part.kind == RegExp.Kind.REGEXP_INTERSECTION
                && part.exp1.kind == RegExp.Kind.REGEXP_ANYCHAR
                && part.exp2.kind == RegExp.Kind.REGEXP_COMPLEMENT;
        return negated ? members(part.exp2.exp1) : Optional.empty();
    }

    private static Refusal unsupported() {
        return QueryCode.QUERY_CLAUSE_REFUSED.refusalBecause("regexp", "clause.regexp");
    }

    private static String repeated(RegExp part, String times) {
        Limit.PATTERN.check("regexp", Math.max(part.min, part.max));
        String once = written(part.exp1);
        return (once.matches("\\\\?.|\\[[^\\[\\]]*]") ? once : "(?:" + once + ")") + times;
    }

    /** What stands between the brackets, if the part is a set of single characters. */
    private static Optional<String> members(RegExp part) {
        return switch (part.kind) {
            case REGEXP_CHAR -> Optional.of(quoted(Character.toString(part.c)));
            case REGEXP_CHAR_RANGE ->
                Optional.of(quoted(Character.toString(part.from)) + "-" + quoted(Character.toString(part.to)));
            case REGEXP_PRE_CLASS -> Optional.of("\\" + Character.toString(part.from));
            case REGEXP_UNION ->
                members(part.exp1).flatMap(first -> members(part.exp2).map(first::concat));
            default -> Optional.empty();
        };
    }

    public static String quoted(String text) {
        return text.replaceAll("[\\\\.\\[\\]{}()*+?^$|-]", "\\\\$0").replace("\0", "\\x00");
    }

    /** The escapes of classes keep their case, since \D is not \d. */
    public TermPattern inLowerCase() {
        String lower = WILDCARD_PIECE
                .matcher(regex)
                .replaceAll(piece -> Matcher.quoteReplacement(
                        piece.group().startsWith("\\") ? piece.group() : StandardWords.lowerCase(piece.group())));
        return new TermPattern(lower, like.map(StandardWords::lowerCase));
    }
}
