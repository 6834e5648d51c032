package io.es2doris.core.query.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.LineCounter;
import io.es2doris.core.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a JSON value among others, so that one which is broken or cut does not take the rest with it. */
record JsonPiece(String text, int line) {
    static final int MAX_CHARACTERS = 1 << 20;

    private static final Pattern COMMENT = Pattern.compile("(?m)^[ \\t]*+(?:#|//).*");

    /** Inside a value, an object follows only a comma, a colon or a bracket. */
    private static final Pattern BETWEEN = Pattern.compile("(?<=[^,:\\[\\s])\\s*?\\n[ \\t]*+(?=\\{)");

    static List<JsonPiece> split(String written, int firstLine) {
        String text = COMMENT.matcher(written).replaceAll("").stripTrailing();
        LineCounter lines = new LineCounter(text);
        List<JsonPiece> pieces = new ArrayList<>();
        Matcher between = BETWEEN.matcher(text);
        for (int start = text.length() - text.stripLeading().length(); start < text.length(); ) {
            int end = between.find() ? between.end() : text.length();
            pieces.add(new JsonPiece(text.substring(start, end), firstLine + lines.at(start) - 1));
            start = end;
        }
        return pieces;
    }

    static void requireSmall(String request) throws MigrationException {
        if (request.length() > MAX_CHARACTERS) {
            throw InputCode.SEARCH_TOO_LARGE.failure("", Texts.bytes(MAX_CHARACTERS));
        }
    }

    /** As a rule just one. */
    List<JsonNode> values() throws MigrationException {
        List<String> repeated = new ArrayList<>();
        List<JsonNode> values = Json.readAll("", text, line, repeated::add);
        requireNone(repeated);
        return values;
    }

    /** The request that it begins with, before whatever a script or a page has after it. */
    ObjectNode body() throws MigrationException {
        requireSmall(text);
        List<String> repeated = new ArrayList<>();
        JsonNode first = Json.readFirst("", text, line, repeated::add).value();
        requireNone(repeated);
        if (first instanceof ObjectNode body) {
            return body;
        }
        throw InputCode.NOT_A_SEARCH.failure("");
    }

    private static void requireNone(List<String> repeatedKeys) throws MigrationException {
        if (!repeatedKeys.isEmpty()) {
            throw InputCode.SEARCH_KEY_REPEATED.failure("", repeatedKeys.get(0));
        }
    }
}
