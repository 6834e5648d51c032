package io.es2doris.core.elastic;

import io.es2doris.core.diagnostic.MigrationException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The value of an {@code Authorization} header, or what makes one for each request, which no text ever shows. */
public final class Credentials {
    public static final Credentials NONE = new Credentials("");
    /** Hiding a shorter secret would garble messages, and so give it away. */
    private static final int SHORTEST_HIDDEN = 4;

    private final String header;
    private final List<String> secrets;

    private final Optional<AwsSigner> signer;

    private Credentials(String header, String... secrets) {
        this(Optional.empty(), header, secrets);
    }

    private Credentials(Optional<AwsSigner> signer, String header, String... secrets) {
        this.signer = signer;
        this.header = header;
        this.secrets = List.of(secrets);
    }

    public static Credentials aws(AwsSigner signer) {
        return new Credentials(Optional.of(signer), "");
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
        return !header.isEmpty() || signer.isPresent();
    }

    Optional<String> header() {
        return Optional.of(header).filter(text -> !text.isEmpty());
    }

    Optional<AwsSigner> signer() {
        return signer;
    }

    boolean areForCollection() {
        return signer.filter(AwsSigner::isForCollection).isPresent();
    }

    /** For a server's words, which may repeat what it was sent. */
    String hideIn(String text) {
        String safe = text;
        for (String secret : signer.<Collection<String>>map(AwsSigner::tokens).orElse(secrets)) {
            safe = secret.length() < SHORTEST_HIDDEN ? safe : safe.replace(secret, "***");
        }
        return safe;
    }

    @Override
    public String toString() {
        return signer.isPresent() ? "AWS ***" : isPresent() ? header.replaceFirst(" .*", " ***") : "none";
    }
}
