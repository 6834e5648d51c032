package io.es2doris.core.elastic;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.net.Http;
import io.es2doris.core.net.Route;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * All that it takes to reach a cluster.
 *
 * @param timeout the longest silence: while connecting, before a reply, or within one
 */
public record ClusterAccess(
        Address address, Credentials credentials, Tls tls, Optional<Proxy> proxy, Duration timeout) {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(60);
    private static final Duration LONGEST_CONNECT = Duration.ofSeconds(15);

    /** An HTTP or SOCKS proxy. */
    public record Proxy(Address address, Credentials credentials) {}

    /** With every default. */
    public static ClusterAccess to(String url) throws MigrationException {
        Address address = Address.parse("", url);
        return new ClusterAccess(address, address.credentials(), Tls.DEFAULT, Optional.empty(), DEFAULT_TIMEOUT);
    }

    Http client(Route route) {
        return new Http(
                route,
                proxy.map(own -> new Http.Proxy(
                                own.address.isSocks(), own.address.hostAndPort(), own.credentials.header()))
                        .or(() -> route.equals(Route.DIRECT) ? proxyOfTheJvm() : Optional.empty()),
                address.isTls() ? Optional.of(tls.context()) : Optional.empty(),
                Collections.min(List.of(LONGEST_CONNECT, timeout)));
    }

    private Optional<Http.Proxy> proxyOfTheJvm() {
        return Optional.ofNullable(ProxySelector.getDefault())
                .flatMap(selector ->
                        selector.select(URI.create(address.toString())).stream().findFirst())
                .filter(first -> first.type() == java.net.Proxy.Type.HTTP)
                .map(first -> new Http.Proxy(false, (InetSocketAddress) first.address(), Optional.empty()));
    }

    String hideSecretsIn(String text) {
        String safe = credentials.hideIn(text);
        return proxy.map(through -> through.credentials().hideIn(safe)).orElse(safe);
    }
}
