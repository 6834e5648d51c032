package io.es2doris.core.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a cluster says that it is. */
public record ServerVersion(boolean openSearch, String number) {
    private static final Pattern NUMBER = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})");

    static Optional<ServerVersion> of(JsonNode root) {
        String number = root.path("version").path("number").asText("");
        boolean openSearch =
                root.path("version").path("distribution").asText("").equals("opensearch")
                        || root.path("tagline").asText("").contains("OpenSearch");
        return NUMBER.matcher(number).lookingAt()
                ? Optional.of(new ServerVersion(openSearch, number))
                : Optional.empty();
    }

    /** Against an Elasticsearch version. Every OpenSearch counts as 7.10, from which it was forked. */
    public boolean isAtLeast(int major, int minor) {
        Matcher own = NUMBER.matcher(openSearch ? "7.10" : number);
        int ownMajor = own.lookingAt() ? Integer.parseInt(own.group(1)) : -1;
        return ownMajor > major || (ownMajor == major && Integer.parseInt(own.group(2)) >= minor);
    }

    @Override
    public String toString() {
        return (openSearch ? "OpenSearch " : "Elasticsearch ") + number;
    }
}
