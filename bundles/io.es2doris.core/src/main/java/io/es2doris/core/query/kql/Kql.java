package io.es2doris.core.query.kql;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.query.QueryJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses KQL. "not" binds closest, then "and", then "or". */
public final class Kql {
    public static final int MAX_DEPTH = 20;

    private static final int CHARACTERS_SHOWN = 20;
    private static final String SPECIAL = "\\():<>\"*{}";
    private static final Pattern OR = Pattern.compile("(?i)(?<=[\\s)}\"])or(?=[\\s(]|$)");
    private static final Pattern AND = Pattern.compile("(?i)(?<=[\\s)}\"])and(?=[\\s(]|$)");
    private static final Pattern NOT = Pattern.compile("(?i)(?<![^\\s(:{])not(?=\\s)");
    private static final Pattern RANGE = Pattern.compile("[<>]=?");
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(?:([trn])|u(\\p{XDigit}{4})|((?i:or|and|not)|[\\\\():<>\"*{}]))");

    @FunctionalInterface
    private interface Rule {
        ObjectNode parse() throws MigrationException;
    }

    private final String text;
    private final KqlClauses clauses;

    /** The paths of the nested queries around the position, joined and with a dot at the end. */
    private String prefix = "";

    private int position;
    private int depth;

    private Kql(String text, List<Field> fields) {
        this.text = text;
        clauses = new KqlClauses(fields);
    }

    /** @param fields of the index, since Kibana looks up a field's type and what a name with an asterisk stands for */
    public static ObjectNode query(String text, List<Field> fields) throws MigrationException {
        if (text.isBlank()) {
            return QueryJson.all();
        }
        Kql parser = new Kql(text, fields);
        ObjectNode query = parser.anyOf(parser::condition);
        if (parser.position < text.length()) {
            throw parser.unexpected();
        }
        return query;
    }

    private ObjectNode anyOf(Rule operand) throws MigrationException {
        List<ObjectNode> alternatives = new ArrayList<>();
        do {
            List<ObjectNode> required = new ArrayList<>();
            do {
                required.add(take(NOT).isPresent() ? QueryJson.not(operand.parse()) : operand.parse());
            } while (take(AND).isPresent());
            alternatives.add(QueryJson.allOf(required));
        } while (take(OR).isPresent());
        return QueryJson.anyOf(alternatives);
    }

    private ObjectNode condition() throws MigrationException {
        if (take('(')) {
            return enclosed(this::condition, ')');
        }
        KqlLiteral first = literal();
        Optional<String> comparison = take(RANGE);
        if (comparison.isPresent()) {
            return clauses.range(prefix, first, comparison.get(), literal());
        } else if (!take(':')) {
            return KqlClauses.inAnyField(first);
        } else if (!take('{')) {
            return values(first);
        }
        String outer = prefix;
        prefix = outer + first.text() + ".";
        ObjectNode inner = enclosed(this::condition, '}');
        prefix = outer;
        return KqlClauses.nested(outer + first.text(), inner);
    }

    private ObjectNode values(KqlLiteral field) throws MigrationException {
        return take('(') ? enclosed(() -> values(field), ')') : clauses.is(prefix, field, literal());
    }

    private ObjectNode enclosed(Rule operand, char closing) throws MigrationException {
        if (++depth > MAX_DEPTH) {
            throw KqlCode.KQL_TOO_DEEP.failure("", MAX_DEPTH);
        }
        ObjectNode inside = anyOf(operand);
        if (!take(closing)) {
            throw unexpected();
        }
        depth--;
        return inside;
    }

    /** Without quotes it may hold spaces, and ends before an operator. */
    private KqlLiteral literal() throws MigrationException {
        boolean quoted = take('"');
        int start = position;
        List<String> parts = new ArrayList<>();
        StringBuilder part = new StringBuilder();
        while (position < text.length()) {
            char next = text.charAt(position);
            Optional<MatchResult> escape = next == '\\' ? at(ESCAPE) : Optional.empty();
            if (escape.filter(found ->
                            !quoted || found.group(3) == null || found.group(3).matches("[\\\\\"]"))
                    .isPresent()) {
                part.append(unescaped(escape.get()));
                position = escape.get().end();
            } else if (next == '*' && !quoted) {
                parts.add(part.toString());
                part.setLength(0);
                position++;
            } else if (quoted ? next != '"' : SPECIAL.indexOf(next) < 0 && !isAtOperator()) {
                part.append(text.charAt(position++));
            } else {
                break;
            }
        }
        if (quoted ? !take('"') : position == start) {
            throw unexpected();
        }
        parts.add(quoted ? part.toString() : part.toString().stripTrailing());
        return new KqlLiteral(parts, quoted);
    }

    private static String unescaped(MatchResult escape) {
        if (escape.group(1) != null) {
            return escape.group().translateEscapes();
        }
        return escape.group(2) == null ? escape.group(3) : Character.toString(Integer.parseInt(escape.group(2), 16));
    }

    /** The last word of a text is a value, as the state in {@code state: OR} is. */
    private boolean isAtOperator() {
        return Stream.of(OR, AND, NOT).anyMatch(word -> at(word).filter(found -> found.end() < text.length())
                .isPresent());
    }

    private Optional<MatchResult> at(Pattern token) {
        Matcher matcher = token.matcher(text).useTransparentBounds(true).region(position, text.length());
        return matcher.lookingAt() ? Optional.of(matcher) : Optional.empty();
    }

    private Optional<String> take(Pattern token) {
        skipSpaces();
        Optional<String> found = at(token).map(MatchResult::group);
        position += found.orElse("").length();
        return found;
    }

    private boolean take(char sign) {
        skipSpaces();
        boolean found = position < text.length() && text.charAt(position) == sign;
        position += found ? 1 : 0;
        return found;
    }

    private void skipSpaces() {
        while (position < text.length()
                && (Character.isWhitespace(text.charAt(position)) || text.charAt(position) == '\u00A0')) {
            position++;
        }
    }

    private MigrationException unexpected() {
        int from = position < text.length() ? position : Math.max(0, position - CHARACTERS_SHOWN);
        return KqlCode.KQL_SYNTAX.failure(
                "", position + 1, text.substring(from, Math.min(text.length(), from + CHARACTERS_SHOWN)));
    }
}
