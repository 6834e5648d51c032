package io.es2doris.core.elastic;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.es2doris.core.Plans;
import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Lifecycle;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.net.Route;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Against a server on loopback that answers as each test says. */
class ClusterTest {
    private static final String GREETING = "{\"cluster_name\":\"prod\",\"version\":{\"number\":\"9.1.0\"}}";
    private static final Request SEARCH = Request.search(List.of("logs"), Json.object());

    private final CountDownLatch over = new CountDownLatch(1);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private HttpServer server;
    private String url;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.start();
        url = "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @AfterEach
    void stop() {
        over.countDown();
        server.stop(0);
        threads.shutdownNow();
    }

    private static void answer(HttpExchange exchange, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    private Cluster open(Duration timeout) throws MigrationException {
        ClusterAccess access = new ClusterAccess(
                Address.parse("", url), Credentials.basic("bob", "hunter2"), Accesses.TLS, Optional.empty(), timeout);
        return Cluster.open(access, Route.DIRECT, RetryPolicy.BRIEF, Progress.NONE);
    }

    private Cluster clusterWhoseSearches(HttpHandler searches) throws MigrationException {
        server.createContext("/", exchange -> answer(exchange, 200, GREETING));
        server.createContext("/logs", searches);
        return open(Accesses.TIMEOUT);
    }

    private ClusterException failureToOpen(String address) {
        return assertThrows(
                ClusterException.class,
                () -> Cluster.open(Accesses.to(address), Route.DIRECT, RetryPolicy.BRIEF, Progress.NONE));
    }

    private void stallInTheBody(HttpExchange exchange) throws IOException {
        exchange.sendResponseHeaders(200, 1000);
        exchange.getResponseBody().write(new byte[10]);
        exchange.getResponseBody().flush();
        try {
            over.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @ParameterizedTest(name = "{0} {2} -> {3}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            200 |          | <html><title>Sign in</title></html>  | CLUSTER_WEB_PAGE
            502 |          | <html>Bad Gateway</html>             | CLUSTER_WEB_PAGE
            403 |          | <html>Denied</html>                  | CLUSTER_WEB_PAGE
            400 |          | <html>sent to HTTPS port</html>      | CLUSTER_WANTS_HTTPS
            302 | kbn-name | ''                                   | CLUSTER_IS_KIBANA
            401 | osd-name | {}                                   | CLUSTER_IS_KIBANA
            301 | Location | ''                                   | CLUSTER_REDIRECTS
            401 |          | Unauthorized                         | CLUSTER_LOGIN_NEEDED
            403 |          | {"Message":"anonymous may not"}      | CLUSTER_FORBIDDEN
            200 |          | {"logs":{"mappings":{}}}             | NOT_A_CLUSTER
            200 |          | pong                                 | NOT_A_CLUSTER
            404 |          | 404 page not found                   | NOT_A_CLUSTER
            407 |          | ''                                   | CLUSTER_PROXY_FAILED
            """)
    void saysWhatAnsweredInPlaceOfACluster(int status, String header, String body, ClusterCode code) {
        server.createContext("/", exchange -> {
            if (header != null) {
                exchange.getResponseHeaders().add(header, "/login");
            }
            answer(exchange, status, body);
        });
        assertEquals(code, failureToOpen(url).diagnostic().code());
    }

    @Test
    void aPortWithNoServerIsUnreachable() {
        server.stop(0);
        assertEquals(
                ClusterCode.CLUSTER_UNREACHABLE, failureToOpen(url).diagnostic().code());
    }

    @Test
    void credentialsDoNotFollowARedirect() {
        AtomicInteger followed = new AtomicInteger();
        server.createContext("/elsewhere", exchange -> answer(exchange, 200, "" + followed.incrementAndGet()));
        String target = url.replace("127.0.0.1", "eve:hunter2@localhost") + "/elsewhere?token=hunter2";
        server.createContext("/", exchange -> {
            exchange.getResponseHeaders().add("Location", target);
            answer(exchange, 307, "");
        });
        ClusterException failure = failureToOpen(url.replace("//", "//bob:secret@"));
        assertEquals(0, followed.get());
        assertTrue(failure.getMessage().contains("/elsewhere\""), failure.getMessage());
        assertFalse(failure.getMessage().contains("hunter2"), failure.getMessage());
    }

    @Test
    void describesItself() throws Exception {
        try (Cluster cluster = clusterWhoseSearches(HttpExchange::close)) {
            assertEquals("Elasticsearch 9.1.0, cluster \"prod\", at " + url, cluster.description());
        }
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            404 | {"error":{"root_cause":[{"type":"inner","reason":null}],"type":"outer"}} | inner | false | false
            400 | {"error":"no handler"}                                                   | ''    | false | false
            429 | {"error":{"type":"circuit_breaking_exception"}}      | circuit_breaking_exception | true | true
            503 | {"error":{"type":"cluster_block_exception"}}         | cluster_block_exception    | false | true
            504 | <html></html>                                                            | ''    | false | true
            """)
    void tellsFailuresApart(int status, String body, String type, boolean busy, boolean passing) throws Exception {
        try (Cluster cluster = clusterWhoseSearches(exchange -> answer(exchange, status, body))) {
            ClusterException e = assertThrows(ClusterException.class, () -> cluster.bytes(SEARCH, Progress.NONE));
            assertEquals(
                    List.of(status, type, busy, passing),
                    List.of(e.status(), e.errorType(), e.isBusy(), e.isTransient()));
        }
    }

    @Test
    void aServerThatRepeatsTheLoginDoesNotGetItShown() throws Exception {
        try (Cluster cluster = clusterWhoseSearches(exchange -> answer(
                exchange, 500, "hunter2 in " + exchange.getRequestHeaders().getFirst("Authorization")))) {
            assertEquals(
                    "*** in Basic ***",
                    assertThrows(ClusterException.class, () -> cluster.json(SEARCH, Progress.NONE))
                            .reason());
        }
    }

    @Test
    void onlyAskTriesAgain() throws Exception {
        AtomicInteger calls = new AtomicInteger();
        try (Cluster cluster = clusterWhoseSearches(
                exchange -> answer(exchange, calls.incrementAndGet() < 3 ? 429 : 200, "{\"n\":1}"))) {
            assertThrows(ClusterException.class, () -> cluster.json(SEARCH, Progress.NONE));
            assertEquals(1, calls.get());
            assertEquals(1, cluster.ask(SEARCH, Progress.NONE).path("n").asInt());
        }
    }

    @Test
    void aLostReplyIsNotAskedForAgainBehindTheCallersBack() throws Exception {
        AtomicInteger calls = new AtomicInteger();
        try (Cluster cluster = clusterWhoseSearches(exchange -> {
            throw new IOException("dropped " + calls.incrementAndGet());
        })) {
            ClusterException e = assertThrows(ClusterException.class, () -> cluster.bytes(SEARCH, Progress.NONE));
            assertTrue(e.is(ClusterCode.CLUSTER_CONNECTION_LOST) && e.isTransient(), e.getMessage());
            assertEquals(1, calls.get());
        }
    }

    @ParameterizedTest(name = "length announced: {0}")
    @ValueSource(booleans = {true, false})
    void aReplyComesWholeUpToItsLimit(boolean announced) throws Exception {
        byte[] body = "0123456789".repeat(30_000).getBytes(StandardCharsets.UTF_8);
        try (Cluster cluster = clusterWhoseSearches(exchange -> {
            exchange.sendResponseHeaders(200, announced ? body.length : 0);
            exchange.getResponseBody().write(body);
            exchange.close();
        })) {
            ClusterException e = assertThrows(
                    ClusterException.class, () -> cluster.bytes(SEARCH.limitedTo(body.length - 1), Progress.NONE));
            assertEquals(ClusterCode.CLUSTER_REPLY_TOO_LARGE, e.diagnostic().code());
            Reply reply = cluster.bytes(SEARCH.limitedTo(body.length), Progress.NONE);
            assertArrayEquals(body, Arrays.copyOf(reply.bytes(), reply.length()));
        }
    }

    @Test
    @Timeout(120)
    void aBodyThatStallsTimesOut() {
        server.createContext("/", this::stallInTheBody);
        ClusterException e;
        // The same time-out bounds the connecting, which a busy machine can miss.
        do {
            e = assertThrows(ClusterException.class, () -> open(Duration.ofSeconds(1)));
        } while (e.is(ClusterCode.CLUSTER_UNREACHABLE));
        assertEquals(ClusterCode.CLUSTER_TIMEOUT, e.diagnostic().code());
    }

    @Test
    void anOptionOutlastsARefusalThatWasNotItsFault() throws Exception {
        List<String> bodies = new CopyOnWriteArrayList<>();
        try (Cluster cluster = clusterWhoseSearches(exchange -> {
            bodies.add(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            answer(exchange, bodies.size() < 3 ? 400 : 200, "{\"error\":\"no such field [exclude_vectors]\"}");
        })) {
            assertThrows(ClusterException.class, () -> cluster.bytes(SEARCH, Progress.NONE));
            ObjectNode empty = Json.object();
            cluster.bytes(Request.multiSearch(List.of("logs"), List.of(empty, empty)), Progress.NONE);
            String whole = "{\"_source\":{\"exclude_vectors\":false}}";
            assertEquals(List.of(whole, "{}", "{}\n" + whole + "\n"), bodies);
        }
    }

    @Test
    void cancellingEndsAWait() throws Exception {
        AtomicBoolean cancelled = new AtomicBoolean();
        try (Cluster cluster = clusterWhoseSearches(exchange -> {
            cancelled.set(true);
            stallInTheBody(exchange);
        })) {
            assertTrue(assertThrows(MigrationException.class, () -> cluster.bytes(SEARCH, cancelled::get))
                    .is(GeneralCode.CANCELLED));
        }
    }

    @Test
    void theCatalogFindsAnIndexsPolicyAndPipelines() throws Exception {
        server.createContext(
                "/",
                exchange -> answer(exchange, exchange.getRequestURI().getPath().equals("/") ? 200 : 404, GREETING));
        Map.of(
                        "/_ilm/policy/logs@ilm",
                        "{'logs@ilm': {'policy': {'phases': {'delete': {'min_age': '3d', 'actions': {'delete': {}}}}}}}",
                        "/_opendistro/_ism/explain/managed",
                        "{'managed': {'policy_id': 'p'}}",
                        "/_opendistro/_ism/policies/p",
                        "{'policy': {'default_state': 'a', 'states': [{'name': 'a'}]}}",
                        "/_ingest/pipeline/p",
                        "{'p': {'processors': [{'drop': {}}]}}")
                .forEach((path, body) ->
                        server.createContext(path, exchange -> answer(exchange, 200, Plans.json(body))));
        server.createContext("/_ingest/pipeline/hidden", exchange -> answer(exchange, 403, "{}"));
        try (Cluster cluster = open(Accesses.TIMEOUT)) {
            Catalog catalog = new ClusterCatalog(cluster);
            List<IndexMapping> indices = Lists.map(
                    Plans.sources(
                            "{'a': {'mappings': {}, 'settings': {'lifecycle.name': 'logs@ilm'}}, 'managed': {'mappings': {}}, 'z': {'mappings': {}}}"),
                    Source::newest);
            assertEquals(
                    Optional.of(Duration.ofDays(3)),
                    catalog.lifecycle(indices.get(0), Progress.NONE).flatMap(Lifecycle::kept));
            assertEquals(
                    Optional.of("p"),
                    catalog.lifecycle(indices.get(1), Progress.NONE).map(Lifecycle::name));
            assertEquals(Optional.empty(), catalog.lifecycle(indices.get(2), Progress.NONE));
            assertEquals(Optional.of(1), catalog.processors("p", Progress.NONE).map(JsonNode::size));
            assertEquals(
                    Optional.of(0), catalog.processors("absent", Progress.NONE).map(JsonNode::size));
            assertEquals(Optional.empty(), catalog.processors("hidden", Progress.NONE));
        }
    }
}
