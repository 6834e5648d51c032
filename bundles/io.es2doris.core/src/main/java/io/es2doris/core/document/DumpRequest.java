package io.es2doris.core.document;

import io.es2doris.core.text.Lists;
import io.es2doris.core.text.UrlText;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A request line of console text among documents, which says what the JSON below it is.
 *
 * @param index empty if its path names none; likewise {@code id} and {@code routing}
 */
record DumpRequest(Effect effect, String index, String id, String routing) {
    enum Effect {
        /** Its body is one document. */
        WRITES,
        /** Below it are bulk lines, or else whatever may be in a file without requests. */
        LISTS,
        /** It updates or deletes documents. */
        CHANGES,
        /** Its body is no document, though a reply below it may hold some. */
        OTHER
    }

    static final DumpRequest NONE = new DumpRequest(Effect.LISTS, "", "", "");

    private static final Pattern LINE = Pattern.compile(
            "(?i)(GET|PUT|POST|DELETE|HEAD)\\s+(?:https?://[^/]*)?/?([^\\s?{]*)(\\?[^\\s{]*)?(?:\\s+HTTP/[\\d.]+)?\\s*");
    private static final Pattern ROUTING = Pattern.compile("[?&]routing=([^&]*)");

    static Optional<DumpRequest> of(String line) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String method = parts.group(1).toUpperCase(Locale.ROOT);
        String path = parts.group(2).replaceFirst("/$", "");
        List<String> steps = Lists.map(List.of(path.split("/", -1)), UrlText::decoded);
        // The second step may be a type, as it was up to 6.x.
        boolean document = path.matches("[^_/][^/]*/(_doc|_create|[^_/][^/]*)(/[^_/][^/]*(/_create)?)?");
        Effect effect = path.matches("(.*/)?_bulk")
                ? Effect.LISTS
                : method.matches("GET|HEAD")
                        ? Effect.OTHER
                        : path.matches(".*/_(update|update_by_query|delete_by_query)(/.*)?")
                                        || (document && method.equals("DELETE"))
                                ? Effect.CHANGES
                                : document ? Effect.WRITES : Effect.OTHER;
        Matcher routing = ROUTING.matcher(Objects.requireNonNullElse(parts.group(3), ""));
        return Optional.of(new DumpRequest(
                effect,
                path.startsWith("_") ? "" : steps.get(0),
                effect == Effect.WRITES && steps.size() > 2 ? steps.get(2) : "",
                routing.find() ? UrlText.decoded(routing.group(1)) : ""));
    }
}
