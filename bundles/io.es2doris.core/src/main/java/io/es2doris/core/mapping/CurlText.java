package io.es2doris.core.mapping;

import io.es2doris.core.diagnostic.MigrationException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Requests pasted as curl commands. Nothing is run or expanded, and no file that a command names is read. */
final class CurlText {
    /** After a prompt, sudo or another command, but not in a comment or inside JSON. */
    private static final Pattern COMMAND =
            Pattern.compile("(?m)(?:^|\\G)(?![ \\t]*+(?:#|//))(?:[^\"{\\n]{0,200}?[ \\t;&|])?curl(?:\\.exe)?(?=\\s)");

    private static final Pattern HERE_DOCUMENT =
            Pattern.compile("(?sm)<<-?[ \\t]*['\"]?(\\w+)['\"]?[^\\n]*\\n(.*?)^[ \\t]*\\1[ \\t]*$");

    /** Those with a value, which must not be taken for the address. */
    private static final Pattern OPTION = Pattern.compile(
            "(?s)(-[a-zA-Z]*?[XdHuoEAbcDeFKmTUwx]|--(?:request|data(?:-\\w+)?|json|header|user|output|cacert|cert|key|max-time"
                    + "|cookie|cookie-jar|oauth2-bearer|pass|proxy|proxy-user|proxy-header|user-agent|referer|config|netrc-file|upload-file|write-out)(?:=|$))(.*)");

    private static final String ENDS = "\n;&|";

    private final String origin;
    private final String text;
    private final LineCounter lines;
    private int position;

    private record Word(String text, int line) {}

    private CurlText(String origin, String text) {
        this.origin = origin;
        this.text = text;
        lines = new LineCounter(text);
    }

    /** The text with each command rewritten as the console would have it. A body stays on its line. */
    static String asConsoleText(String origin, String text) throws MigrationException {
        CurlText shell = new CurlText(origin, text.replace("\r\n", "\n"));
        StringBuilder console = new StringBuilder();
        Matcher command = COMMAND.matcher(shell.text);
        while (command.find(shell.position)) {
            console.append(shell.text, shell.position, command.start());
            console.append(console.isEmpty() || console.charAt(console.length() - 1) == '\n' ? "" : "\n");
            int line = shell.lines.at(command.start());
            shell.position = command.end();
            ConsoleRequest request = request(shell.words());
            String query = request.query().isEmpty()
                    ? ""
                    : "?" + request.query().replaceAll("\\s", "%20").replace("{", "%7B");
            String rewritten = request.firstLine() + query + " " + "\n".repeat(Math.max(0, request.line() - line))
                    + request.text();
            int linesLeft =
                    shell.lines.at(shell.position) - line + 1 - new LineCounter(rewritten).at(rewritten.length());
            console.append(rewritten)
                    .append("\n".repeat(Math.max(0, linesLeft)))
                    .append(' ');
        }
        return console.append(shell.text, shell.position, shell.text.length()).toString();
    }

    private static ConsoleRequest request(Deque<Word> words) {
        String method = "";
        String url = "";
        String variable = "";
        Word body = new Word("", 1);
        while (!words.isEmpty()) {
            Word word = words.remove();
            Matcher option = OPTION.matcher(word.text);
            if (option.matches()) {
                Word value = option.group(2).isEmpty() && !words.isEmpty()
                        ? words.remove()
                        : new Word(option.group(2), word.line);
                String name = option.group(1);
                if (name.endsWith("X") || name.startsWith("--request")) {
                    method = value.text.toUpperCase(Locale.ROOT);
                } else if ((name.endsWith("d") || name.startsWith("--data") || name.startsWith("--json"))
                        && !value.text.equals("@-")) {
                    body = value;
                }
            } else if (!word.text.startsWith("-") && url.isEmpty() && word.text.contains("/")) {
                int path = (word.text + "?").indexOf('?');
                String address = ConsoleRequest.alike(word.text.substring(0, path)) + word.text.substring(path);
                url = address.contains("://") ? address : address.substring(Math.max(0, address.indexOf('/')));
            } else if (ConsoleRequest.alike(word.text).startsWith("${")) {
                // The whole address may be in variables, of which the last most likely names the index.
                variable = "/" + ConsoleRequest.alike(word.text).replaceFirst("^\\$\\{\\w*}(?=\\$)", "");
            }
        }
        return new ConsoleRequest(
                method.isEmpty() ? "GET" : method, url.isEmpty() ? variable : url, body.text, body.line);
    }

    /** The words up to the end of the command; a here-document counts as {@code -d}. */
    private Deque<Word> words() throws MigrationException {
        Deque<Word> words = new ArrayDeque<>();
        while (position < text.length() && ENDS.indexOf(text.charAt(position)) < 0) {
            char next = text.charAt(position);
            Matcher here = next == '<' ? HERE_DOCUMENT.matcher(text).region(position, text.length()) : null;
            if (continuesLine()) {
                position += 2;
            } else if (Character.isWhitespace(next)) {
                position++;
            } else if (here != null && here.lookingAt()) {
                words.add(new Word("-d" + here.group(2), lines.at(here.start(2))));
                position = here.end();
            } else {
                words.add(word());
            }
        }
        return words;
    }

    private boolean continuesLine() {
        return "\\^`".indexOf(text.charAt(position)) >= 0 && text.startsWith("\n", position + 1);
    }

    private Word word() throws MigrationException {
        int line = lines.at(position);
        StringBuilder word = new StringBuilder();
        char quote = 0;
        while (position < text.length()
                && (quote != 0
                        || !(Character.isWhitespace(text.charAt(position))
                                || ENDS.indexOf(text.charAt(position)) >= 0
                                || continuesLine()))) {
            char next = text.charAt(position++);
            if (next == '\\'
                    && quote != '\''
                    && position < text.length()
                    && (quote == 0 || "\"\\$`".indexOf(text.charAt(position)) >= 0)) {
                word.append(text.charAt(position++));
            } else if (quote == 0 && (next == '\'' || next == '"')) {
                quote = next;
            } else if (quote != 0 && next == quote) {
                quote = 0;
            } else {
                word.append(next);
            }
        }
        if (quote != 0) {
            throw MappingCode.UNCLOSED_QUOTE.failure(origin, line);
        }
        return new Word(word.toString(), line);
    }
}
