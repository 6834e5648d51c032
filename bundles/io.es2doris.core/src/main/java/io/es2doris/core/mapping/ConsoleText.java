package io.es2doris.core.mapping;

import io.es2doris.core.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Requests as Kibana's console writes them: a line with the method and path, then the body. */
final class ConsoleText {
    /** A method in lower case must have the line to itself and its path, or prose would be taken for a request. */
    private static final Pattern REQUEST_LINE = Pattern.compile(
            "(?m)^[ \\t]*+(GET|PUT|POST|DELETE|HEAD|PATCH|(?i:get|put|post|delete)(?=[ \\t]+\\S+[ \\t]*(?:\\{|$)))[ \\t]+(/?<(?!%)[^\\s>]*>\\S*|(?:"
                    + ConsoleRequest.VARIABLE + "|[^\\s{])++)(?:[ \\t]+HTTP/[\\d.]+)?");
    /** One that is never closed matches to the end, so that the text is searched only once. */
    private static final Pattern BLOCK = Pattern.compile("(?sm)\"\"\"(.*?)(\"\"\"|\\z)|^[ \\t]*+/\\*.*?(\\*/|\\z)");

    private ConsoleText() {}

    /** The text before the first is given as a request without a method. */
    static List<ConsoleRequest> requests(String written) {
        String text = withJsonStrings(written);
        List<MatchResult> starts = REQUEST_LINE.matcher(text).results().toList();
        List<ConsoleRequest> requests = new ArrayList<>();
        LineCounter lines = new LineCounter(text);
        if (!starts.isEmpty()) {
            requests.add(
                    new ConsoleRequest("", "", text.substring(0, starts.get(0).start()), 1));
        }
        for (int i = 0; i < starts.size(); i++) {
            MatchResult start = starts.get(i);
            int end = i + 1 < starts.size() ? starts.get(i + 1).start() : text.length();
            String rest = " ".repeat(start.group().length()) + text.substring(start.end(), end);
            requests.add(new ConsoleRequest(
                    start.group(1).toUpperCase(Locale.ROOT), start.group(2), rest, lines.at(start.end())));
        }
        return requests;
    }

    static String withJsonStrings(String written) {
        return BLOCK.matcher(written).replaceAll(block -> Matcher.quoteReplacement(asJson(block)));
    }

    /** A triple-quoted string as a JSON string, or a comment as nothing; later lines keep their numbers. */
    private static String asJson(MatchResult block) {
        String string = block.group(1);
        if (block.group(string == null ? 3 : 2).isEmpty()) {
            return block.group();
        }
        return (string == null ? "" : Json.quoted(string)) + block.group().replaceAll("[^\\n]", "");
    }
}
