package io.es2doris.core.export.handover;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.mapping.datax.Placeholders;
import io.es2doris.core.text.Secrets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** As much of Logstash's language as it takes to find a pipeline's Elasticsearch outputs and its secrets. */
final class LogstashText {
    /** @param settings those whose value is one string or word, unquoted */
    record Output(int start, int end, Map<String, String> settings) {
        String setting(String name) {
            return settings.getOrDefault(name, "");
        }
    }

    private static final String STRING = "\"(?:\\\\\"|[^\"])*+\"|'(?:\\\\'|[^'])*+'";
    private static final Pattern TOKEN =
            Pattern.compile("#.*|" + STRING + "|[=!]~\\s*+/(?:\\\\/|[^/])*+/|=>|[\\w.@-]++|[{}\\[\"']");
    private static final Pattern SETTING =
            Pattern.compile("([\\w.-]++)[\"']?\\s*+=>\\s*+(" + STRING + "|[\\w.@-]++|\\[(?:[\\s,]|" + STRING + ")*+])");
    private static final Pattern SECRET = Pattern.compile(
            "(?i).*(pass(w(or)?d|phrase)?|pwd|cookie|secret|token|credentials?|(api|access|account|private|shared|license|service|app|consumer|^)[-_]?key|auth(orization)?|webhook(_url)?|jaas_config|connection_strings?|event_hub_connections)(_id|_key)?");
    private static final Pattern ADDRESS = Pattern.compile("jdbc_connection_string|hosts?|ur[li]s?|proxy|endpoint");
    private static final Pattern QUOTED = Pattern.compile(STRING);

    /** An address under any other name, but not a pattern for one. */
    private static final Pattern URL = Pattern.compile("[A-Za-z][\\w+.:-]{0,40}://[^\\s(\\\\]*+");

    /** As a hash, or as a list in which names and values take turns. */
    private static final Pattern HEADERS =
            Pattern.compile("(headers\\s*+=>\\s*+[{\\[])((?:" + STRING + "|[^\"'}\\]])*+)");

    private static final Pattern REFERENCES =
            Pattern.compile("(?i)((bearer|basic|apikey|token) )?((%\\{[^}]*+}|\\$\\{\\w++:?})[-:._/]?)++");

    private static final String WORD = "(" + STRING + "|[\\w.@-]++)";
    private static final Pattern HEADER = Pattern.compile("#.*|" + WORD + "\\s*+(?:=>|,)\\s*+" + WORD);
    private static final Pattern PLAIN_HEADER = Pattern.compile("(?i)(content|accept)(-\\w+)?|user-agent|host|expect");

    private LogstashText() {}

    static List<Output> outputs(String origin, String text) throws MigrationException {
        List<MatchResult> tokens = TOKEN.matcher(text)
                .results()
                .filter(token -> !token.group().startsWith("#"))
                .toList();
        List<Output> outputs = new ArrayList<>();
        Deque<Integer> open = new ArrayDeque<>();
        for (int at = 0; at < tokens.size(); at++) {
            String token = tokens.get(at).group();
            if (token.matches("[\"']") || (token.equals("}") && open.isEmpty()) || (token.equals("{") && at == 0)) {
                throw malformed(origin, text, tokens.get(at));
            } else if (token.equals("{")) {
                open.push(at - 1);
            } else if (token.equals("}")) {
                int name = open.pop();
                if (!open.isEmpty()
                        && tokens.get(open.getLast()).group().equals("output")
                        && tokens.get(name).group().matches("elasticsearch|opensearch|amazon_es")) {
                    outputs.add(new Output(
                            tokens.get(name).start(), tokens.get(at).end(), settings(tokens.subList(name + 2, at))));
                }
            }
        }
        if (!open.isEmpty()) {
            throw malformed(origin, text, tokens.get(open.pop()));
        }
        return outputs;
    }

    private static MigrationException malformed(String origin, String text, MatchResult token) {
        return ExportCode.LOGSTASH_SYNTAX.failure(
                origin, text.substring(0, token.end()).lines().count());
    }

    private static Map<String, String> settings(List<MatchResult> tokens) {
        Map<String, String> settings = new HashMap<>();
        for (int at = 1; at + 1 < tokens.size(); at++) {
            if (tokens.get(at).group().equals("=>")) {
                settings.put(
                        unquoted(tokens.get(at - 1).group()),
                        unquoted(tokens.get(at + 1).group()));
            }
        }
        return settings;
    }

    private static String unquoted(String token) {
        return token.matches("(?s)[\"'].+") ? token.substring(1, token.length() - 1) : token;
    }

    /** With a variable in place of each password, key, token and unknown header, in comments too. */
    static String withoutSecrets(String text, Placeholders placeholders) {
        String settings = SETTING.matcher(text).replaceAll(setting -> {
            String name = setting.group(1);
            boolean address = ADDRESS.matcher(name).matches();
            String kept = !address && SECRET.matcher(name).matches()
                    ? hidden(name, setting.group(2), placeholders)
                    : QUOTED.matcher(setting.group(2)).replaceAll(string -> {
                        String value = unquoted(string.group());
                        String safe = address || URL.matcher(value).matches()
                                ? Secrets.inAddress(value, secret -> variable(name, secret, placeholders))
                                : value;
                        return Matcher.quoteReplacement(safe.equals(value) ? string.group() : quoted(safe));
                    });
            return Matcher.quoteReplacement(text.substring(setting.start(), setting.start(2)) + kept);
        });
        return HEADERS.matcher(settings)
                .replaceAll(headers ->
                        Matcher.quoteReplacement(headers.group(1) + withoutUnknown(headers.group(2), placeholders)));
    }

    private static String withoutUnknown(String headers, Placeholders placeholders) {
        return HEADER.matcher(headers).replaceAll(header -> {
            String name = header.group(1) == null ? "" : unquoted(header.group(1));
            return Matcher.quoteReplacement(
                    name.isEmpty() || PLAIN_HEADER.matcher(name).matches() || Secrets.isHarmless(name)
                            ? header.group()
                            : headers.substring(header.start(), header.start(2))
                                    + hidden(name, header.group(2), placeholders));
        });
    }

    private static String hidden(String name, String token, Placeholders placeholders) {
        String value = unquoted(token);
        String safe = value.matches("true|false") ? value : variable(name, value, placeholders);
        return safe.equals(value) ? token : quoted(safe);
    }

    /** What comes from the environment or from the event is not in the file. */
    private static String variable(String name, String secret, Placeholders placeholders) {
        return REFERENCES.matcher(secret).matches() ? secret : placeholders.placeholder(name, secret);
    }

    /** Logstash leaves a backslash in the text, so a quote that has none before it needs quotes of the other kind. */
    static String quoted(String text) {
        return text.replace("\\\"", "").contains("\"") ? "'" + text + "'" : '"' + text + '"';
    }
}
