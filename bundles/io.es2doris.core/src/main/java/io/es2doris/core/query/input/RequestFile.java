package io.es2doris.core.query.input;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.ConsoleRequest;
import io.es2doris.core.query.QueryJson;
import io.es2doris.core.settings.QueryKeys.Language;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The searches in a file or a typed text.
 *
 * @param diagnostics what it holds besides
 */
public record RequestFile(String origin, List<RequestGroup> groups, List<Diagnostic> diagnostics) {

    private static final Pattern JSON_START =
            Pattern.compile("(?s)(?:\\s++|(?://|#)[^\\n]*+|/\\*.*?\\*/)*+(?:\\{|\\[\\s*+[{\\]])");
    private static final Pattern PHRASE = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"?");

    /** An operator in lower case, a comparison with no colon before it, or a space before a colon. */
    private static final Pattern ONLY_KQL =
            Pattern.compile("(?<![^\\s(])(?:and|or|not)\\s|[\\w\"]\\s*+[<>]|\\s:|:\\s*+\\{[^{}:]*+:(?![^{}]*\\sTO\\s)");

    /** A line goes on where it, or the next one, shows that it does. */
    private static final Pattern GOES_ON =
            Pattern.compile("(?i)(?:\\b(?:and|or|not)|&&|\\|\\||[({:])\\n|\\n(?:(?:and|or)\\s|&&|\\|\\||[)}])");

    /** @param origin what its requests are named after */
    public static RequestFile parse(String origin, String written, Optional<Language> language)
            throws MigrationException {
        String text =
                ConsoleRequest.withoutPasteMarks(written).replace("\r\n", "\n").replace('\r', '\n');
        RequestGroups found = new RequestGroups(origin);
        if (SlowLog.isOne(text)) {
            SlowLog.read(text, found);
        } else if (JSON_START.matcher(text).lookingAt()) {
            new JsonRequests(found).read(JsonPiece.split(ConsoleRequest.withJsonStrings(text), 1));
        } else {
            List<ConsoleRequest> requests = ConsoleRequest.allIn(origin, text);
            if (requests.isEmpty()) {
                readStrings(text, language, found);
            }
            new HttpRequests(found).read(requests);
        }
        if (found.all().isEmpty()) {
            found.diagnostics.add(InputCode.NO_SEARCH_FOUND.at(origin));
        }
        return new RequestFile(
                origin, found.all(), found.diagnostics.stream().distinct().toList());
    }

    /** One on each line. */
    private static void readStrings(String text, Optional<Language> chosen, RequestGroups found)
            throws MigrationException {
        List<String> lines = text.lines()
                .map(line -> line.strip().matches("(?s)(#|//).*") ? "" : line.strip())
                .toList();
        for (int first = 0, end = 1; first < lines.size(); first = end++) {
            while (end < lines.size()
                    && !lines.get(first).isEmpty()
                    && GOES_ON.matcher(lines.get(end - 1) + "\n" + lines.get(end))
                            .find()) {
                end++;
            }
            String string = String.join(" ", lines.subList(first, end)).strip();
            if (!string.isEmpty()) {
                boolean kql = chosen.map(Language.KQL::equals)
                        .orElseGet(() -> ONLY_KQL.matcher(PHRASE.matcher(string).replaceAll("\"\""))
                                .find());
                NamedRequest.Body body = fields -> QueryJson.clause("query", SavedObjects.typed(string, kql, fields));
                NamedRequest request = NamedRequest.of(found.nameOf(first + 1), List.of(), body);
                Diagnostic guess = InputCode.STRING_READ_AS.at("", kql ? "KQL" : "Lucene");
                found.add(chosen.isPresent() ? request : request.noting(List.of(guess)));
            }
        }
    }
}
