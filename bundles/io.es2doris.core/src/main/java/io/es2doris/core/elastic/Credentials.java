package io.es2doris.core.elastic;

import io.es2doris.core.diagnostic.MigrationException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** The value of an {@code Authorization} header, which no text ever shows. */
public final class Credentials {
    public static final Credentials NONE = new Credentials("");
    /** Hiding a shorter secret would garble messages, and so give it away. */
    private static final int SHORTEST_HIDDEN = 4;

    private final String header;
    private final List<String> secrets;

    private Credentials(String header, String... secrets) {
        this.header = header;
        this.secrets = List.of(secrets);
    }

    public static Credentials basic(String user, String password) {
        String token = base64(user + ":" + password);
        return new Credentials("Basic " + token, token, password);
    }

    /** From {@code id:key}, or from its encoded form. */
    public static Credentials apiKey(String key, String typed) throws MigrationException {
        String text = token(key, "ApiKey", typed);
        String token = text.contains(":") ? base64(text) : text;
        return new Credentials("ApiKey " + token, token, text.substring(text.indexOf(':') + 1));
    }

    public static Credentials bearer(String key, String typed) throws MigrationException {
        String token = token(key, "Bearer", typed);
        return new Credentials("Bearer " + token, token);
    }

    /** People paste the header's whole value, too. */
    private static String token(String key, String scheme, String typed) throws MigrationException {
        String token = typed.strip().replaceFirst("(?i)^" + scheme + "\\s+", "");
        if (!token.matches("\\p{Graph}+")) {
            throw ClusterCode.TOKEN_INVALID.failure(key);
        }
        return token;
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }

    public boolean isPresent() {
        return !header.isEmpty();
    }

    Optional<String> header() {
        return isPresent() ? Optional.of(header) : Optional.empty();
    }

    /** For a server's words, which may repeat what it was sent. */
    String hideIn(String text) {
        String safe = text;
        for (String secret : secrets) {
            safe = secret.length() < SHORTEST_HIDDEN ? safe : safe.replace(secret, "***");
        }
        return safe;
    }

    @Override
    public String toString() {
        return isPresent() ? header.replaceFirst(" .*", " ***") : "none";
    }
}
