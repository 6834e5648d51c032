package io.es2doris.core.job;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.Address;
import io.es2doris.core.elastic.CertificateFiles;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.elastic.ClusterAccess;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.elastic.Credentials;
import io.es2doris.core.elastic.Tls;
import io.es2doris.core.net.Route;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Opens the cluster that a job names. A setting that is an empty text counts as not given. */
public final class Clusters {
    private Clusters() {}

    /** @param route used only if {@code source.tunnel} is on */
    public static Cluster open(Job job, Route route, Progress progress) throws MigrationException {
        // Going direct would send the login to whatever has that address here, often localhost.
        if (job.isOn(SourceKeys.TUNNEL) && route.equals(Route.DIRECT)) {
            throw JobCode.NO_TUNNEL.failure(SourceKeys.TUNNEL.toString());
        }
        Address address = given(job, SourceKeys.CLOUD_ID)
                ? Address.ofCloudId(SourceKeys.CLOUD_ID.toString(), job.text(SourceKeys.CLOUD_ID))
                : Address.parse(SourceKeys.URL.toString(), job.text(SourceKeys.URL));
        ClusterAccess access = new ClusterAccess(
                address,
                credentials(job, address),
                tls(job),
                proxy(job),
                job.get(SourceKeys.TIMEOUT_SECONDS).map(Duration::ofSeconds).orElse(ClusterAccess.DEFAULT_TIMEOUT));
        return Cluster.open(access, job.isOn(SourceKeys.TUNNEL) ? route : Route.DIRECT, progress);
    }

    private static Credentials credentials(Job job, Address address) throws MigrationException {
        List<String> logins = Stream.of(SourceKeys.USER, SourceKeys.API_KEY, SourceKeys.BEARER_TOKEN)
                .filter(key -> given(job, key))
                .map(Key::toString)
                .toList();
        if (logins.size() > 1) {
            throw ClusterCode.SEVERAL_LOGINS.failure("", String.join(", ", logins));
        }
        if (given(job, SourceKeys.API_KEY)) {
            return Credentials.apiKey(SourceKeys.API_KEY.toString(), job.text(SourceKeys.API_KEY));
        }
        if (given(job, SourceKeys.BEARER_TOKEN)) {
            return Credentials.bearer(SourceKeys.BEARER_TOKEN.toString(), job.text(SourceKeys.BEARER_TOKEN));
        }
        return basic(job, SourceKeys.USER, SourceKeys.PASSWORD, address);
    }

    private static Credentials basic(Job job, Key<String> user, Key<String> password, Address address)
            throws MigrationException {
        if (given(job, user)) {
            return Credentials.basic(job.text(user).strip(), job.text(password));
        }
        requireWith(job, password, user);
        return address.credentials();
    }

    private static Tls tls(Job job) throws MigrationException {
        requireWith(job, SourceKeys.CLIENT_KEY, SourceKeys.CLIENT_CERT);
        Optional<Path> authorities = file(job, SourceKeys.CA_CERT);
        Optional<Path> certificate = file(job, SourceKeys.CLIENT_CERT);
        Key<String> fingerprint = SourceKeys.CA_FINGERPRINT;
        return new Tls(
                job.get(SourceKeys.VERIFY_SSL).orElse(true),
                authorities.isPresent() ? CertificateFiles.authorities(authorities.get()) : List.of(),
                given(job, fingerprint) ? Tls.fingerprint(fingerprint.toString(), job.text(fingerprint)) : "",
                certificate.isPresent()
                        ? CertificateFiles.identity(
                                certificate.get(),
                                file(job, SourceKeys.CLIENT_KEY),
                                job.text(SourceKeys.CLIENT_CERT_PASSWORD))
                        : List.of());
    }

    private static Optional<ClusterAccess.Proxy> proxy(Job job) throws MigrationException {
        if (!given(job, SourceKeys.PROXY)) {
            return Optional.empty();
        }
        Address address = Address.ofProxy(SourceKeys.PROXY.toString(), job.text(SourceKeys.PROXY));
        if (address.isTls()) {
            throw ClusterCode.PROXY_WITH_TLS.failure(SourceKeys.PROXY.toString());
        }
        Credentials login = basic(job, SourceKeys.PROXY_USER, SourceKeys.PROXY_PASSWORD, address);
        // Java takes a SOCKS login only from the JVM's one Authenticator, which in DBeaver is not ours to set.
        if (address.isSocks() && login.isPresent()) {
            throw ClusterCode.SOCKS_WITH_LOGIN.failure(SourceKeys.PROXY.toString());
        }
        return Optional.of(new ClusterAccess.Proxy(address, login));
    }

    private static void requireWith(Job job, Key<?> key, Key<?> needed) throws MigrationException {
        if (given(job, key) && !given(job, needed)) {
            throw ClusterCode.LOGIN_INCOMPLETE.failure(key.toString(), needed);
        }
    }

    private static Optional<Path> file(Job job, Key<Path> key) {
        return given(job, key) ? job.get(key) : Optional.empty();
    }

    private static boolean given(Job job, Key<?> key) {
        return !job.text(key).isBlank();
    }
}
