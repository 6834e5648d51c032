package io.es2doris.core.sink.doris;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.text.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The HTTP port of a front or back end. It never holds credentials. */
public record Endpoint(String scheme, String host, int port, String path) {
    public static final int FRONT_END_PORT = 8030;
    public static final int BACK_END_PORT = 8040;

    private static final String HOST_AND_PORT = "(\\[[\\p{XDigit}:.]+]|[-\\w.]+)(?::(\\d{1,5}))?";
    private static final Pattern TYPED = Pattern.compile("(?i)(?:(https?)://)?" + HOST_AND_PORT + "(/[-\\w./~]*?)?/*");
    /** Doris writes the password into its redirect, unescaped. */
    private static final Pattern REDIRECT = Pattern.compile(
            "(?is)(https?)://(?:.*@)?" + HOST_AND_PORT + "(/[-\\w./~]*?)?/api/[^/]+/[^/]+/_stream_load.*");

    /** Each text may hold several, joined by commas. */
    public static List<Endpoint> parse(List<String> texts, int defaultPort) throws MigrationException {
        List<Endpoint> endpoints = new ArrayList<>();
        for (String text : texts) {
            for (String one : text.strip().split("\\s*,\\s*", -1)) {
                endpoints.add(of(TYPED.matcher(one), defaultPort)
                        .orElseThrow(() -> LoadCode.LOAD_ADDRESS_INVALID.failure(Secrets.address(text))));
            }
        }
        return endpoints;
    }

    public static Endpoint plain(String host, int port) {
        return new Endpoint("http", host.replaceAll("[\\[\\]]", ""), port, "");
    }

    static Optional<Endpoint> ofRedirect(String location) {
        return of(REDIRECT.matcher(location), BACK_END_PORT);
    }

    private static Optional<Endpoint> of(Matcher parts, int defaultPort) {
        if (!parts.matches()) {
            return Optional.empty();
        }
        String scheme = Objects.requireNonNullElse(parts.group(1), "http").toLowerCase(Locale.ROOT);
        int port =
                parts.group(3) != null ? Integer.parseInt(parts.group(3)) : scheme.equals("https") ? 443 : defaultPort;
        String path = Objects.requireNonNullElse(parts.group(4), "").replaceFirst("/+$", "");
        return Optional.of(new Endpoint(scheme, parts.group(2).replaceAll("[\\[\\]]", ""), port, path))
                .filter(endpoint -> port >= 1 && port <= 65_535);
    }

    boolean isEncrypted() {
        return scheme.equals("https");
    }

    @Override
    public String toString() {
        return scheme + "://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port + path;
    }
}
