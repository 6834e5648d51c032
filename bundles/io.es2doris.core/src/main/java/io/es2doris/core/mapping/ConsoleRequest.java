package io.es2doris.core.mapping;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.UrlText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One HTTP request as a person wrote it down.
 *
 * @param text all up to the next request: the body, then perhaps a reply or prose
 * @param line where that text begins in its file
 */
public record ConsoleRequest(String method, String url, String text, int line) {
    /** As Kibana, Postman, shells and template engines write one. */
    private static final String VARIABLE =
            "\\$\\{\\{[^{}\\n]*+}}|[$#]\\{[^{}\\n]*+}|\\{\\{[^{}\\n]*+}}|\\$\\[\\[[^]\\n]*+]]|\\$\\([^()\\n]*+\\)|`[^`\\n]*+`"
                    + "|<%[= ][^>\\n]*%>|\\{\\w++}|\\$[A-Za-z_]\\w*+|\\$\\d|%[A-Z_]{3,}+%";

    private static final Pattern VARIABLES = Pattern.compile(VARIABLE);
    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final String PLAIN_VARIABLE = "\\$\\{(\\w*)}";

    /** Variables before the first slash are the cluster's address, unless no other name follows. */
    private static final Pattern AROUND_PATH = Pattern.compile("^(?:[a-z]+://[^/]*|[^/]*:\\d+(?=/)|localhost(?=/)|(?:"
            + PLAIN_VARIABLE + "|[:]|//)++(?=/(?!_mapping)))|\\?.*$");

    private static final Pattern DATE_MATH = Pattern.compile("[-_.]?(?<!\\$)\\{.*}|[<>]");

    /** What the console still takes for part of the URL, though it has spaces. */
    private static final Pattern REST_OF_URL = Pattern.compile("^ *+(?![{@$|;&#]|//)[^\\n]*");

    /** A method in lower case must have the line to itself and its path, or prose would be taken for a request. */
    private static final Pattern REQUEST_LINE = Pattern.compile(
            "(?m)^[ \\t]*+(GET|PUT|POST|DELETE|HEAD|PATCH|(?i:get|put|post|delete)(?=[ \\t]+\\S+[ \\t]*(?:\\{|$)))[ \\t]+(/?<(?!%)[^\\s>]*>\\S*|(?:"
                    + VARIABLE + "|[^\\s{])++)(?:[ \\t]+HTTP/[\\d.]+)?");
    /** One that is never closed matches to the end, so that the text is searched only once. */
    private static final Pattern BLOCK = Pattern.compile("(?sm)\"\"\"(.*?)(\"\"\"|\\z)|^[ \\t]*+/\\*.*?(\\*/|\\z)");

    /** These come along when a mapping is copied from a web page or a chat. */
    private static final Pattern CODE_FENCE = Pattern.compile("(?m)^```\\w*[ \\t]*$");

    private static final Pattern STRING_OR_WIDE_SPACE =
            Pattern.compile("\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|[\\u00A0\\u3000]");

    /** Those in console text or curl commands, after one without a method for the text before the first. */
    public static List<ConsoleRequest> allIn(String origin, String written) throws MigrationException {
        String text = withJsonStrings(CurlText.asConsoleText(origin, written));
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

    public static String withoutPasteMarks(String written) {
        String text = CODE_FENCE
                .matcher(written.startsWith("\uFEFF") ? written.substring(1) : written)
                .replaceAll("");
        Matcher wide = STRING_OR_WIDE_SPACE.matcher(text);
        boolean plain = text.indexOf('\u00A0') < 0 && text.indexOf('\u3000') < 0;
        return plain ? text : wide.replaceAll(found -> found.group().length() == 1 ? " " : "$0");
    }

    /** With the console's triple-quoted strings as JSON has them. */
    public static String withJsonStrings(String text) {
        return BLOCK.matcher(text).replaceAll(block -> Matcher.quoteReplacement(asJson(block)));
    }

    /** A triple-quoted string as a JSON string, or a comment as nothing; later lines keep their numbers. */
    private static String asJson(MatchResult block) {
        String string = block.group(1);
        if (block.group(string == null ? 3 : 2).isEmpty()) {
            return block.group();
        }
        return (string == null ? "" : Json.quoted(string)) + block.group().replaceAll("[^\\n]", "");
    }

    /** Decoded, in their order. */
    public Map<String, String> parameters() {
        Map<String, String> parameters = new LinkedHashMap<>();
        String rest = text.substring(0, text.length() - afterUrl().length()).strip();
        for (String pair : (query() + " " + rest).strip().replace('+', ' ').split("&", -1)) {
            String[] parts = pair.split("=", 2);
            parameters.put(UrlText.decoded(parts[0]), parts.length > 1 ? UrlText.decoded(parts[1]) : "");
        }
        parameters.remove("");
        return parameters;
    }

    public String afterUrl() {
        return query().matches("(.*&)?q=[^&]*") ? REST_OF_URL.matcher(text).replaceFirst("") : text;
    }

    String query() {
        return url.contains("?") ? url.substring(url.indexOf('?') + 1) : "";
    }

    public boolean hasDateMath() {
        return UrlText.decoded(AROUND_PATH.matcher(alike(url)).replaceAll("")).contains("<");
    }

    /** With each variable spelt {@code ${NAME}}. */
    public List<String> steps() {
        String path = AROUND_PATH.matcher(alike(url)).replaceAll("");
        return Stream.of(DATE_MATH.matcher(UrlText.decoded(path)).replaceAll("").split("/", -1))
                .filter(step -> !step.isEmpty())
                .toList();
    }

    String firstLine() {
        return method + " /" + String.join("/", steps()).replace(" ", "%20");
    }

    static String alike(String text) {
        return VARIABLES.matcher(text).replaceAll(variable -> {
            Matcher name = WORD.matcher(variable.group());
            return "\\${" + (name.find() ? name.group() : "") + "}";
        });
    }

    /** A step less its variables, or their names if it has nothing else. */
    static String name(String step) {
        String rest = step.replaceAll("^(?:" + PLAIN_VARIABLE + "[-_.]*)+|[-_.]*" + PLAIN_VARIABLE, "");
        return rest.isEmpty() ? step.replaceAll(PLAIN_VARIABLE, "$1").toLowerCase(Locale.ROOT) : rest;
    }
}
