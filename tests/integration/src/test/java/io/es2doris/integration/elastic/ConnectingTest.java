package io.es2doris.integration.elastic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.CertificateFiles;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.elastic.ClusterCatalog;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.net.Http;
import io.es2doris.core.net.Route;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.source.cluster.Clusters;
import io.es2doris.testkit.Certificates;
import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.PBEParameterSpec;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logins, certificates, proxies and tunnels: on a secured Elasticsearch, and on a TLS mock for what that lacks. */
class ConnectingTest {
    @TempDir
    static Path folder;

    private static Certificates certificates;

    private final List<HttpExchange> heard = new CopyOnWriteArrayList<>();
    private HttpsServer mock;

    @BeforeAll
    static void makeCertificates() throws IOException {
        certificates = Certificates.create(folder);
    }

    @AfterEach
    void stopMock() {
        if (mock != null) {
            mock.stop(0);
        }
    }

    private Job mock(boolean needsClientCertificate) throws Exception {
        return mock(certificates, needsClientCertificate);
    }

    private Job mock(Certificates certificates, boolean needsClientCertificate) throws Exception {
        KeyStore keys = KeyStore.getInstance(certificates.keyStore().toFile(), Certificates.PASSWORD.toCharArray());
        KeyManagerFactory own = KeyManagerFactory.getInstance("PKIX");
        own.init(keys, Certificates.PASSWORD.toCharArray());
        TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
        trusted.init(keys);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
        mock = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        mock.setHttpsConfigurator(new HttpsConfigurator(context) {
            @Override
            public void configure(HttpsParameters connection) {
                SSLParameters parameters = context.getDefaultSSLParameters();
                parameters.setNeedClientAuth(needsClientCertificate);
                connection.setSSLParameters(parameters);
            }
        });
        mock.createContext("/", exchange -> {
            heard.add(exchange);
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("{\"version\":{\"number\":\"9.0.0\"}}".getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        mock.start();
        return Logins.to("https://localhost:" + port())
                .with(SourceKeys.CA_CERT, certificates.caFile().toString());
    }

    private int port() {
        return mock.getAddress().getPort();
    }

    private Route tunnelTo(int port) {
        return (host, ignored) -> new Route.Forward("127.0.0.1", port, () -> {});
    }

    private static Job secured() throws MigrationException {
        return Logins.as(SearchServer.ADMIN, SearchServers.ELASTICSEARCH_7.get());
    }

    private static MigrationException fails(ClusterCode code, Job job, Route route) {
        MigrationException failure = assertThrows(
                MigrationException.class, () -> Clusters.open(job, route, RetryPolicy.BRIEF, Progress.NONE));
        assertEquals(code, failure.diagnostic().code(), failure.getMessage());
        return failure;
    }

    private static MigrationException fails(ClusterCode code, Job job) {
        return fails(code, job, Route.DIRECT);
    }

    private static String offered(MigrationException failure) {
        return ((ClusterException) failure).fingerprint().orElseThrow();
    }

    private static void connects(Job job, Route route) throws MigrationException {
        try (Cluster cluster = Clusters.open(job, route, RetryPolicy.BRIEF, Progress.NONE)) {
            assertTrue(cluster.version().isPresent());
        }
    }

    private static void connects(Job job) throws MigrationException {
        connects(job, Route.DIRECT);
    }

    @Test
    void aReaderConnectsWithoutSeeingTheVersion() throws Exception {
        try (Cluster cluster = Logins.open(Logins.as(SearchServer.READER, SearchServers.ELASTICSEARCH_7.get()))) {
            assertEquals(Optional.empty(), cluster.version());
            assertEquals(List.of(), cluster.diagnostics());
        }
    }

    @Test
    void aWrongOrMissingLoginIsNamed() throws Exception {
        String message = fails(ClusterCode.CLUSTER_LOGIN_REFUSED, secured().with(SourceKeys.PASSWORD, "hunter2"))
                .getMessage();
        assertFalse(message.contains("hunter2"));
        fails(
                ClusterCode.CLUSTER_LOGIN_REFUSED,
                secured().without(SourceKeys.USER).without(SourceKeys.PASSWORD).with(SourceKeys.API_KEY, "a:b"));
        fails(
                ClusterCode.CLUSTER_LOGIN_NEEDED,
                secured().without(SourceKeys.USER).without(SourceKeys.PASSWORD));
        fails(ClusterCode.LOGIN_INCOMPLETE, secured().without(SourceKeys.USER));
        fails(ClusterCode.SEVERAL_LOGINS, secured().with(SourceKeys.API_KEY, "a:b"));
    }

    @Test
    void aLoginInTheUrlIsUsedAndNotShown() throws Exception {
        String url = SearchServers.ELASTICSEARCH_7.get().url();
        Job job = secured()
                .without(SourceKeys.USER)
                .without(SourceKeys.PASSWORD)
                .with(SourceKeys.URL, url.replace("//", "//admin:" + SearchServer.ADMIN.password() + "@"));
        try (Cluster cluster = Logins.open(job)) {
            assertEquals(url, cluster.address());
            assertFalse((cluster + " " + job).contains(SearchServer.ADMIN.password()));
        }
    }

    @Test
    void theWrongSchemeOrPathIsNamed() throws Exception {
        SearchServer plain = SearchServers.openSearch();
        fails(
                ClusterCode.CLUSTER_WANTS_HTTPS,
                Logins.to(SearchServers.ELASTICSEARCH_7.get().url().replace("https", "http")));
        fails(ClusterCode.CLUSTER_WANTS_HTTP, Logins.to(plain.url().replace("http", "https")));
        fails(ClusterCode.NOT_A_CLUSTER, Logins.to(plain.url() + "/" + plain.createIndex("inurl", "{}")));
        String transport =
                plain.get("/_nodes/_local").findValue("transport_address").asText();
        assertTrue(fails(ClusterCode.CLUSTER_WANTS_HTTPS, Logins.to("http://" + transport))
                .getMessage()
                .contains("port is the HTTP one"));
    }

    @Test
    void anUntrustedCertificateOffersItsAuthoritysFingerprint() throws Exception {
        Job job = secured().without(SourceKeys.CA_CERT);
        String fingerprint = offered(fails(ClusterCode.CLUSTER_CERT_UNTRUSTED, job));
        byte[] authority = CertificateFiles.authorities(
                        SearchServers.ELASTICSEARCH_7.get().caFile())
                .get(0)
                .getEncoded();
        String hex =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(authority));
        for (String spelling : List.of(fingerprint, hex, "sha256 Fingerprint=" + fingerprint + "\n")) {
            connects(job.with(SourceKeys.CA_FINGERPRINT, spelling));
        }
        assertEquals(hex, fingerprint.replace(":", "").toLowerCase(Locale.ROOT));
        fails(ClusterCode.CLUSTER_CERT_CHANGED, job.with(SourceKeys.CA_FINGERPRINT, "0".repeat(64)));
        fails(ClusterCode.FINGERPRINT_INVALID, job.with(SourceKeys.CA_FINGERPRINT, "0".repeat(40)));
        fails(
                ClusterCode.CLUSTER_CERT_UNTRUSTED,
                job.with(SourceKeys.CA_CERT, certificates.caFile().toString()));
    }

    @Test
    void switchingChecksOffWarns() throws Exception {
        try (Cluster cluster = Logins.open(secured().without(SourceKeys.CA_CERT).with(SourceKeys.VERIFY_SSL, false))) {
            assertEquals(
                    ClusterCode.CERT_CHECKS_OFF,
                    new ClusterCatalog(cluster).diagnostics().get(0).code());
        }
    }

    @Test
    void aCaFileIsReadAsWindowsSavesIt() throws Exception {
        Job job = mock(false);
        String pem = "\uFEFFsubject=test\r\n"
                + Files.readString(certificates.caFile()).replace("\n", "\r\n");
        byte[] der = CertificateFiles.authorities(certificates.caFile()).get(0).getEncoded();
        for (byte[] file :
                List.of(pem.getBytes(StandardCharsets.UTF_8), pem.getBytes(StandardCharsets.UTF_16LE), der)) {
            connects(job.with(
                    SourceKeys.CA_CERT,
                    Files.write(folder.resolve("saved.crt"), file).toString()));
        }
        fails(ClusterCode.CA_FILE_INVALID, job.with(SourceKeys.CA_CERT, write("empty.crt", "")));
        Path unmarked = Files.writeString(folder.resolve("wide.crt"), pem.substring(1), StandardCharsets.UTF_16LE);
        assertTrue(fails(ClusterCode.CA_FILE_INVALID, job.with(SourceKeys.CA_CERT, unmarked.toString()))
                .getMessage()
                .contains("save it as UTF-8"));
        fails(
                ClusterCode.CA_FILE_INVALID,
                job.with(SourceKeys.CA_CERT, certificates.keyStore().toString()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            true  | id:key          | ApiKey aWQ6a2V5
            true  | aWQ6a2V5        | ApiKey aWQ6a2V5
            true  | ApiKey aWQ6a2V5 | ApiKey aWQ6a2V5
            false | ' t0ken '       | Bearer t0ken
            """)
    void keysAndTokensAreSentUnderThePathPrefix(boolean apiKey, String typed, String header) throws Exception {
        Job job = mock(false).with(apiKey ? SourceKeys.API_KEY : SourceKeys.BEARER_TOKEN, typed);
        try (Cluster cluster = Logins.open(job.with(SourceKeys.URL, job.text(SourceKeys.URL) + "/es/"))) {
            cluster.json(Request.get(List.of("logs"), "_mapping"), Progress.NONE);
        }
        assertEquals(header, heard.get(1).getRequestHeaders().getFirst("Authorization"));
        assertEquals("/es/logs/_mapping", heard.get(1).getRequestURI().getPath());
    }

    @Test
    void aClientCertificateIsReadInEachOfItsForms() throws Exception {
        Job job = mock(true);
        fails(ClusterCode.CLUSTER_HANDSHAKE_FAILED, job);
        Job pkcs12 = job.with(SourceKeys.CLIENT_CERT, certificates.keyStore().toString());
        connects(pkcs12.with(SourceKeys.CLIENT_CERT_PASSWORD, Certificates.PASSWORD));
        fails(ClusterCode.CLIENT_CERT_INVALID, pkcs12.with(SourceKeys.CLIENT_CERT_PASSWORD, "wrong"));

        KeyStore keys = KeyStore.getInstance(certificates.keyStore().toFile(), Certificates.PASSWORD.toCharArray());
        byte[] key = keys.getKey("server", Certificates.PASSWORD.toCharArray()).getEncoded();
        byte[] bareKey = Arrays.copyOfRange(key, 9 + key[6], key.length);
        String certificate = pem("CERTIFICATE", keys.getCertificate("server").getEncoded());
        Job pem = job.with(SourceKeys.CLIENT_CERT, write("client.crt", certificate));
        fails(ClusterCode.CLIENT_KEY_INVALID, pem);
        connects(pem.with(SourceKeys.CLIENT_KEY, write("client.key", pem("PRIVATE KEY", key))));
        connects(pem.with(SourceKeys.CLIENT_KEY, write("client.key", pem("EC PRIVATE KEY", bareKey))));
        connects(job.with(SourceKeys.CLIENT_CERT, write("both.pem", pem("PRIVATE KEY", key) + certificate)));
        Job locked = pem.with(SourceKeys.CLIENT_KEY, write("client.key", pem("ENCRYPTED PRIVATE KEY", encrypted(key))));
        connects(locked.with(SourceKeys.CLIENT_CERT_PASSWORD, "lock"));
        fails(ClusterCode.CLIENT_KEY_INVALID, locked);
    }

    private static byte[] encrypted(byte[] key) throws Exception {
        String algorithm = "PBEWithSHA1AndDESede";
        Cipher cipher = Cipher.getInstance(algorithm);
        cipher.init(
                Cipher.ENCRYPT_MODE,
                SecretKeyFactory.getInstance(algorithm).generateSecret(new PBEKeySpec("lock".toCharArray())),
                new PBEParameterSpec(new byte[8], 100));
        return new EncryptedPrivateKeyInfo(cipher.getParameters(), cipher.doFinal(key)).getEncoded();
    }

    private static String pem(String label, byte[] der) {
        return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(der));
    }

    private static String write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    @Test
    void throughATunnelTheRealNameIsSentAndChecked() throws Exception {
        Job job = mock(false).with(SourceKeys.TUNNEL, true);
        AtomicInteger closed = new AtomicInteger();
        connects(
                job.with(SourceKeys.URL, "https://localhost:1"),
                (host, port) -> new Route.Forward("127.0.0.1", port(), closed::incrementAndGet));
        assertEquals("localhost:1", heard.get(0).getRequestHeaders().getFirst("Host"));
        assertEquals(1, closed.get());

        // The certificate is good for the tunnel's own end, which must not count.
        Job other = job.with(SourceKeys.URL, "https://search.invalid");
        String own = offered(fails(ClusterCode.CLUSTER_CERT_WRONG_NAME, other, tunnelTo(port())));
        connects(other.with(SourceKeys.CA_FINGERPRINT, own), tunnelTo(port()));
        String authority =
                offered(fails(ClusterCode.CLUSTER_CERT_UNTRUSTED, job.without(SourceKeys.CA_CERT), tunnelTo(port())));
        fails(ClusterCode.CLUSTER_CERT_WRONG_NAME, other.with(SourceKeys.CA_FINGERPRINT, authority), tunnelTo(port()));
    }

    @Test
    void aTunnelCarriesPlainHttpAndIsUsedOnlyOnRequest() throws Exception {
        SearchServer server = SearchServers.openSearch();
        connects(
                Logins.to("http://search.invalid:9200").with(SourceKeys.TUNNEL, true),
                tunnelTo(server.uri().getPort()));
        Job needsTunnel = Logins.to(server.url()).with(SourceKeys.TUNNEL, true);
        assertTrue(assertThrows(
                        MigrationException.class,
                        () -> Clusters.open(needsTunnel, Route.DIRECT, RetryPolicy.BRIEF, Progress.NONE))
                .is(SourceCode.NO_TUNNEL));
        connects(Logins.to(server.url()), (host, port) -> {
            throw new AssertionError("No tunnel was asked for");
        });
    }

    @Test
    void aProxyTunnelsTlsAndNeverSeesTheClustersLogin() throws Exception {
        int port = SearchServers.ELASTICSEARCH_7.get().uri().getPort();
        try (ConnectProxy open = new ConnectProxy(port, "");
                ConnectProxy guarded = new ConnectProxy(port, "Proxy-Authorization: Basic ZXZlOnB3")) {
            connects(secured().with(SourceKeys.PROXY, "127.0.0.1:" + open.port()));
            Job job = secured().with(SourceKeys.PROXY, "http://127.0.0.1:" + guarded.port());
            fails(ClusterCode.CLUSTER_PROXY_FAILED, job);
            fails(
                    ClusterCode.CLUSTER_PROXY_FAILED,
                    job.with(SourceKeys.PROXY_USER, "eve").with(SourceKeys.PROXY_PASSWORD, "no"));
            connects(job.with(SourceKeys.PROXY_USER, "eve").with(SourceKeys.PROXY_PASSWORD, "pw"));
            assertTrue(open.heads.get(0).startsWith("CONNECT 127.0.0.1:" + port));
            assertFalse((open.heads + " " + guarded.heads).contains("\nAuthorization"));
        }
    }

    @Test
    void aNameWithAnUnderscoreIsCheckedLikeAnyOther(@TempDir Path own) throws Exception {
        Job job = mock(Certificates.createFor("es_node_1", own), false)
                .with(SourceKeys.TUNNEL, true)
                .with(SourceKeys.URL, "https://es_node_1:9200");
        connects(job, tunnelTo(port()));
        assertEquals("es_node_1:9200", heard.get(0).getRequestHeaders().getFirst("Host"));
        fails(
                ClusterCode.CLUSTER_CERT_WRONG_NAME,
                job.with(SourceKeys.URL, "https://es_node_2:9200"),
                tunnelTo(port()));
        fails(ClusterCode.CLUSTER_CERT_UNTRUSTED, job.without(SourceKeys.CA_CERT), tunnelTo(port()));
    }

    /** As Doris's certificates are. */
    @Test
    void aNameWithAnUnderscoreIsCheckedUnderTheJvmsOwnTrust(@TempDir Path own) throws Exception {
        Certificates named = Certificates.createFor("doris_be_1", own);
        mock(named, false);
        SSLContext usual = SSLContext.getDefault();
        SSLContext.setDefault(named.clientContext());
        try (Http http = new Http(tunnelTo(port()), Optional.empty(), Optional.empty(), Duration.ofMinutes(1))) {
            assertEquals(200, status(http, "https://doris_be_1/"));
            assertThrows(SSLException.class, () -> status(http, "https://doris_be_2/"));
            assertThrows(SSLException.class, () -> status(http, "https://doris/"));
        } finally {
            SSLContext.setDefault(usual);
        }
    }

    private static int status(Http http, String url) throws Exception {
        Http.Call call = new Http.Call("GET", URI.create(url), Map.of(), Http.Body.NONE, Duration.ofMinutes(1));
        return http.send(call, 1 << 10, new byte[0], Progress.NONE).status();
    }

    @Test
    void aSocksProxyLooksTheHostUpAndCarriesEitherScheme() throws Exception {
        Job job = mock(false).with(SourceKeys.URL, "https://localhost:1");
        try (ConnectProxy secure = new ConnectProxy(port(), "localhost");
                ConnectProxy plain =
                        new ConnectProxy(SearchServers.openSearch().uri().getPort(), "")) {
            job = job.with(SourceKeys.PROXY, "socks5://127.0.0.1:" + secure.port());
            connects(job);
            connects(
                    job.with(SourceKeys.PROXY, "socks5://gate.invalid").with(SourceKeys.TUNNEL, true),
                    tunnelTo(secure.port()));
            fails(ClusterCode.CLUSTER_CERT_WRONG_NAME, job.with(SourceKeys.URL, "https://localhost.invalid"));
            fails(ClusterCode.CLUSTER_SOCKS_FAILED, job.with(SourceKeys.URL, "https://search.invalid"));
            fails(ClusterCode.SOCKS_WITH_LOGIN, job.with(SourceKeys.PROXY_USER, "eve"));
            connects(Logins.to("http://es_node.invalid:9200")
                    .with(SourceKeys.PROXY, "socks5h://127.0.0.1:" + plain.port()));
            assertEquals(List.of("SOCKS es_node.invalid:9200"), plain.heads);
        }
    }

    @Test
    void aProxyCarriesPlainHttp() throws Exception {
        try (FaultyProxy proxy = new FaultyProxy(SearchServers.openSearch())) {
            proxy.on("", (request, server) -> server.apply(request.withTarget("/")))
                    .always();
            connects(Logins.to("http://search.invalid:9200")
                    .with(SourceKeys.PROXY, proxy.url().replace("//", "//eve:pw@")));
            assertEquals("http://search.invalid:9200/", proxy.requests().get(0).target());
            assertEquals("Basic ZXZlOnB3", proxy.requests().get(0).headers().get("Proxy-Authorization"));
        }
    }
}
