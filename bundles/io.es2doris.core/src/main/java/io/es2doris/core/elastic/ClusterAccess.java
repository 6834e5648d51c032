package io.es2doris.core.elastic;

import io.es2doris.core.net.Http;
import io.es2doris.core.net.Route;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;

/**
 * All that it takes to reach a cluster.
 *
 * @param timeout the longest silence: while connecting, before a reply, or within one
 */
public record ClusterAccess(
        Address address, Credentials credentials, Tls tls, Optional<Proxy> proxy, Duration timeout) {

    private static final Duration LONGEST_CONNECT = Duration.ofSeconds(15);

    /** An HTTP or SOCKS proxy. */
    public record Proxy(Address address, Credentials credentials) {}

    Http client(Route route) {
        Optional<Http.Proxy> through = proxy.map(own ->
                        new Http.Proxy(own.address.isSocks(), own.address.hostAndPort(), own.credentials.header()))
                .or(() -> route.equals(Route.DIRECT) ? proxyOfTheJvm() : Optional.empty());
        Optional<SSLContext> context = Optional.of(address)
                .filter(Address::isTls)
                .map(own -> tls.context(own.hostAndPort().getHostString()));
        return new Http(route, through, context, Collections.min(List.of(LONGEST_CONNECT, timeout)));
    }

    private Optional<Http.Proxy> proxyOfTheJvm() {
        return Optional.ofNullable(ProxySelector.getDefault())
                .flatMap(selector ->
                        selector.select(URI.create(address.toString())).stream().findFirst())
                .filter(first -> first.type() == java.net.Proxy.Type.HTTP)
                .map(first -> new Http.Proxy(false, (InetSocketAddress) first.address(), Optional.empty()));
    }

    String firstHop() {
        return proxy.map(Proxy::address).orElse(address).toString();
    }

    String hideSecretsIn(String text) {
        String safe = credentials.hideIn(text);
        return proxy.map(through -> through.credentials().hideIn(safe)).orElse(safe);
    }
}
