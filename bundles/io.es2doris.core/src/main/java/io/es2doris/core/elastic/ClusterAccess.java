package io.es2doris.core.elastic;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import java.time.Duration;
import java.util.Optional;

/**
 * All that it takes to reach a cluster.
 *
 * @param timeout the longest silence: while connecting, before a reply, or within one
 */
public record ClusterAccess(
        Address address, Credentials credentials, Tls tls, Optional<Proxy> proxy, Duration timeout) {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(Job.EMPTY.value(SourceKeys.TIMEOUT_SECONDS));

    /** An HTTP proxy. */
    public record Proxy(Address address, Credentials credentials) {}

    /** With every default. */
    public static ClusterAccess to(String url) throws MigrationException {
        Address address = Address.parse("", url);
        return new ClusterAccess(address, address.credentials(), Tls.DEFAULT, Optional.empty(), DEFAULT_TIMEOUT);
    }

    String hideSecretsIn(String text) {
        String safe = credentials.hideIn(text);
        return proxy.map(through -> through.credentials().hideIn(safe)).orElse(safe);
    }
}
