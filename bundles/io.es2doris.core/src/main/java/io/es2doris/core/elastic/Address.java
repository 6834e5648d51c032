package io.es2doris.core.elastic;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.net.Http;
import io.es2doris.core.text.Secrets;
import io.es2doris.core.text.UrlText;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a cluster or a proxy listens. Credentials that were typed into its URL are kept out of every text. */
public final class Address {
    private static final Pattern SCHEME = Pattern.compile("(?i)https?://");
    private static final Pattern PROXY_SCHEME = Pattern.compile("(?i)(https?|socks(5h?)?)://");
    private static final Pattern USER_INFO = Pattern.compile("(?s)^(\\s*[A-Za-z][A-Za-z0-9+.-]*://)?(.*)@");
    private static final Pattern BLANKS_AROUND = Pattern.compile("^[\\h\\v\\uFEFF]+|[\\h\\v]+$");
    private static final Pattern AMAZON =
            Pattern.compile(".*\\.([a-z]{2,4}(?:-[a-z]+)+-\\d+)\\.(?:.*\\.)?(?:amazonaws\\.com(?:\\.cn)?|on\\.aws)");
    private static final int MAX_PORT = 65_535;

    private final URI uri;
    private final Credentials credentials;

    private Address(URI uri, Credentials credentials) {
        this.uri = uri;
        this.credentials = credentials;
    }

    /** @param key the setting that holds it, for messages */
    public static Address parse(String key, String typed) throws MigrationException {
        return parse(key, typed, SCHEME);
    }

    /** With no scheme, an HTTP proxy's. */
    public static Address ofProxy(String key, String typed) throws MigrationException {
        return parse(key, typed.contains("://") ? typed : "http://" + typed.strip(), PROXY_SCHEME);
    }

    private static Address parse(String key, String typed, Pattern scheme) throws MigrationException {
        String text = BLANKS_AROUND.matcher(typed).replaceAll("");
        String bare = withoutQuery(USER_INFO.matcher(text).replaceFirst("$1"));
        String shown = Secrets.address(text);
        if (!scheme.matcher(text).lookingAt()) {
            throw ClusterCode.URL_WITHOUT_SCHEME.failure(key, shown, shown.replaceFirst("^\\w*:?//", ""));
        }
        Matcher userInfo = USER_INFO.matcher(text);
        Credentials credentials = userInfo.find() ? credentials(key, userInfo.group(2)) : Credentials.NONE;
        try {
            // To URI a name with an underscore, such as Docker Compose makes, is no host.
            URI strict = new URI(bare.replace('_', 'x'));
            if (strict.getHost() != null && strict.getPort() != 0 && strict.getPort() <= MAX_PORT) {
                return new Address(new URI(bare.replaceFirst("/+$", "")), credentials);
            }
        } catch (URISyntaxException malformed) {
            throw ClusterCode.URL_INVALID.failure(key, shown);
        }
        throw ClusterCode.URL_INVALID.failure(key, shown);
    }

    /** From Elastic Cloud's {@code label:base64(domain[:port]$cluster[:port]$kibana)}. */
    public static Address ofCloudId(String key, String cloudId) throws MigrationException {
        try {
            String encoded = cloudId.substring(cloudId.lastIndexOf(':') + 1).replaceAll("\\s", "");
            String[] parts = new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8).split("\\$", -1);
            if (parts.length < 2 || !(parts[0] + " " + parts[1]).matches("[\\w.-]+(:\\d+)? [\\w-]+(:\\d+)?")) {
                throw ClusterCode.CLOUD_ID_INVALID.failure(key);
            }
            String[] domain = parts[0].split(":", -1);
            String[] cluster = parts[1].split(":", -1);
            String port = cluster.length > 1 ? ":" + cluster[1] : domain.length > 1 ? ":" + domain[1] : "";
            return parse(key, "https://" + cluster[0] + "." + domain[0] + port);
        } catch (IllegalArgumentException notBase64) {
            throw ClusterCode.CLOUD_ID_INVALID.failure(key);
        }
    }

    /** Less what follows the path, where tokens travel. */
    static String withoutQuery(String url) {
        return url.replaceFirst("(?s)[?#].*", "");
    }

    private static Credentials credentials(String key, String userInfo) throws MigrationException {
        // The @ may as well belong to the path, and a wrong guess would send the password to another host.
        if (userInfo.matches("(?s).*[/?#].*")) {
            throw ClusterCode.URL_AMBIGUOUS.failure(key);
        }
        String[] parts = userInfo.split(":", 2);
        return Credentials.basic(UrlText.decoded(parts[0]), parts.length > 1 ? UrlText.decoded(parts[1]) : "");
    }

    /** Those that were typed into the URL. */
    public Credentials credentials() {
        return credentials;
    }

    /** The region in one of Amazon's own host names. */
    public Optional<String> awsRegion() {
        return Optional.of(AMAZON.matcher(hostAndPort().getHostString()))
                .filter(Matcher::matches)
                .map(host -> host.group(1));
    }

    /** Whether the host's name is that of a collection of Amazon OpenSearch Serverless. */
    public boolean isCollection() {
        return awsRegion().isPresent() && hostAndPort().getHostString().matches(".*\\.aoss[.-].*");
    }

    public boolean isTls() {
        return "https".equalsIgnoreCase(uri.getScheme());
    }

    public boolean isSocks() {
        return uri.getScheme().matches("(?i)socks.*");
    }

    InetSocketAddress hostAndPort() {
        return Http.hostAndPort(uri);
    }

    /** With the path prefix, and no slash at the end. */
    @Override
    public String toString() {
        return uri.toASCIIString();
    }
}
