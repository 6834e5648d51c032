package io.es2doris.core.source.cluster;

import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.Address;
import io.es2doris.core.elastic.AwsSigner;
import io.es2doris.core.elastic.CertificateFiles;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.elastic.ClusterAccess;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.elastic.Credentials;
import io.es2doris.core.elastic.Tls;
import io.es2doris.core.net.Route;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.SourceCode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Opens the cluster that a job names. A setting that is an empty text counts as not given. */
public final class Clusters {
    private Clusters() {}

    /** @param route used only if {@code source.tunnel} is on */
    public static Cluster open(Job job, Route route, RetryPolicy retries, Progress progress) throws MigrationException {
        // Going direct would send the login to whatever has that address here, often localhost.
        if (job.isOn(SourceKeys.TUNNEL) && route.equals(Route.DIRECT)) {
            throw SourceCode.NO_TUNNEL.failure(SourceKeys.TUNNEL.toString());
        }
        Address address = address(job);
        ClusterAccess access = new ClusterAccess(
                address,
                credentials(job, address, retries.clock()),
                tls(job),
                proxy(job),
                job.seconds(SourceKeys.TIMEOUT_SECONDS));
        return Cluster.open(access, job.isOn(SourceKeys.TUNNEL) ? route : Route.DIRECT, retries, progress);
    }

    public static Address address(Job job) throws MigrationException {
        return given(job, SourceKeys.CLOUD_ID)
                ? Address.ofCloudId(SourceKeys.CLOUD_ID.toString(), job.text(SourceKeys.CLOUD_ID))
                : Address.parse(SourceKeys.URL.toString(), job.text(SourceKeys.URL));
    }

    private static Credentials credentials(Job job, Address address, Clock clock) throws MigrationException {
        Optional<Key<?>> aws =
                SourceKeys.AWS.stream().filter(key -> given(job, key)).findFirst();
        List<String> logins = Stream.concat(
                        Stream.<Key<?>>of(SourceKeys.USER, SourceKeys.API_KEY, SourceKeys.BEARER_TOKEN), aws.stream())
                .filter(key -> given(job, key))
                .map(Key::toString)
                .toList();
        if (logins.size() > 1) {
            throw ClusterCode.SEVERAL_LOGINS.failure("", String.join(", ", logins));
        }
        if (aws.isPresent() || address.isCollection()) {
            return Credentials.aws(signer(job, address, clock));
        }
        if (given(job, SourceKeys.API_KEY)) {
            return Credentials.apiKey(SourceKeys.API_KEY.toString(), job.text(SourceKeys.API_KEY));
        }
        if (given(job, SourceKeys.BEARER_TOKEN)) {
            return Credentials.bearer(SourceKeys.BEARER_TOKEN.toString(), job.text(SourceKeys.BEARER_TOKEN));
        }
        return basic(job, SourceKeys.USER, SourceKeys.PASSWORD, address);
    }

    private static AwsSigner signer(Job job, Address address, Clock clock) throws MigrationException {
        String region = given(job, SourceKeys.AWS_REGION)
                ? job.text(SourceKeys.AWS_REGION).strip()
                : address.awsRegion().orElseThrow(() -> ClusterCode.AWS_REGION_NEEDED.failure(address.toString()));
        String service = given(job, SourceKeys.AWS_SERVICE)
                ? job.text(SourceKeys.AWS_SERVICE).strip().toLowerCase(Locale.ROOT)
                : address.isCollection() ? "aoss" : "es";
        return AwsSigner.of(service, region, job.text(SourceKeys.AWS_PROFILE).strip(), clock);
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
                job.isOn(SourceKeys.VERIFY_SSL),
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
