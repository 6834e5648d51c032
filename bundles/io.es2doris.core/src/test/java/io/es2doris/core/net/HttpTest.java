package io.es2doris.core.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLoggerFactory;

/** Against a socket on loopback that answers each request's head as the test says. */
@Timeout(300)
class HttpTest {
    private interface Script {
        void answer(Socket socket) throws IOException, InterruptedException;
    }

    private static final Duration LONG = Duration.ofMinutes(4);
    private static final int LIMIT = 1 << 20;

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<String> heads = new CopyOnWriteArrayList<>();
    private final List<Socket> connections = new CopyOnWriteArrayList<>();
    private final Route tunnel = (host, port) -> new Route.Forward("127.0.0.1", listener.getLocalPort(), () -> {});
    private String url = "http://127.0.0.1:" + listener.getLocalPort();
    private Http http;

    HttpTest() throws IOException {}

    @AfterEach
    void stop() throws IOException {
        if (http != null) {
            http.close();
        }
        listener.close();
        threads.shutdownNow();
    }

    private void serve(Route route, Script script) {
        http = new Http(route, Optional.empty(), Optional.empty(), LONG);
        threads.submit(() -> {
            while (true) {
                Socket socket = listener.accept();
                connections.add(socket);
                threads.submit(() -> converse(socket, script));
            }
        });
    }

    private Void converse(Socket socket, Script script) throws IOException, InterruptedException {
        try (socket) {
            StringBuilder head = new StringBuilder();
            for (int next; (next = socket.getInputStream().read()) >= 0; ) {
                if (head.append((char) next).indexOf("\r\n\r\n") >= 0) {
                    heads.add(head.toString());
                    head.setLength(0);
                    script.answer(socket);
                }
            }
            return null;
        }
    }

    private static void write(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    }

    private static void reply(Socket socket, String status, String body) throws IOException {
        write(socket, "HTTP/1.1 " + status + "\r\nContent-Length: " + body.length() + "\r\n\r\n" + body);
    }

    private Http.Response get(int limit, byte[] spare) throws Exception {
        Http.Call call = new Http.Call("GET", URI.create(url + "/"), Map.of(), Http.Body.NONE, LONG);
        return http.send(call, limit, spare, Progress.NONE);
    }

    private Http.Response get() throws Exception {
        return get(LIMIT, new byte[0]);
    }

    private Http.Response put(byte[] rows) throws Exception {
        Http.Body body = new Http.Body(new ByteArrayInputStream(rows), rows.length);
        Http.Call call = new Http.Call("PUT", URI.create(url + "/"), Map.of("Expect", "100-continue"), body, LONG);
        return http.send(call, LIMIT, new byte[0], Progress.NONE);
    }

    private static String text(Http.Response response) {
        return new String(response.bytes(), 0, response.length(), ISO_8859_1);
    }

    @Test
    void aHostWithAnUnderscoreIsNamedThroughATunnel() throws Exception {
        serve(tunnel, socket -> reply(socket, "200 OK", "hello"));
        url = "http://doris_be_1:8040";
        assertEquals("hello", text(get()));
        assertTrue(heads.get(0).contains("\r\nHost: doris_be_1:8040\r\n"), heads.get(0));
        assertFalse(heads.get(0).contains("Upgrade"), heads.get(0));
    }

    @Test
    void theLimitBindsTheInflatedBytes() throws Exception {
        byte[] body = "0123456789".repeat(30_000).getBytes(ISO_8859_1);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(body);
        }
        serve(Route.DIRECT, socket -> reply(socket, "200 OK\r\nContent-Encoding: gzip", packed.toString(ISO_8859_1)));
        Http.Response whole = get(body.length, new byte[0]);
        assertArrayEquals(body, Arrays.copyOf(whole.bytes(), whole.length()));
        assertThrows(Http.TooLarge.class, () -> get(body.length - 1, new byte[LIMIT]));
        assertEquals(1, connections.size());
    }

    @ParameterizedTest(name = "on this machine: {0}")
    @ValueSource(booleans = {true, false})
    void gzipIsAskedForOnceALinkHasProvedSlow(boolean local) throws Exception {
        int length = 200_000;
        serve(local ? Route.DIRECT : tunnel, socket -> {
            write(socket, "HTTP/1.1 200 OK\r\nContent-Length: " + length + "\r\n\r\n");
            Thread.sleep(heads.size() == 1 ? 2_500 : 100);
            socket.getOutputStream().write(new byte[length]);
        });
        get();
        do {
            get();
        } while (heads.size() < 20 && !heads.get(heads.size() - 1).contains("Accept-Encoding: gzip"));
        assertFalse(heads.get(0).contains("gzip"));
        assertTrue(heads.get(heads.size() - 1).contains("gzip"));
    }

    @Test
    void aReplyGoesIntoTheSpareArrayIfItFits() throws Exception {
        serve(Route.DIRECT, socket -> reply(socket, "200 OK", "hello"));
        byte[] spare = new byte[5];
        assertSame(spare, get(LIMIT, spare).bytes());
        assertEquals("hello", text(get(LIMIT, new byte[4])));
    }

    @Test
    void aConnectionThatTheServerClosedIsNotUsedAgain() throws Exception {
        serve(Route.DIRECT, socket -> reply(socket, "200 OK", "hello"));
        get();
        connections.get(0).shutdownOutput();
        Thread.sleep(Http.POLL_MILLIS);
        assertEquals("hello", text(get()));
        assertEquals(List.of(2, 2), List.of(connections.size(), heads.size()));
    }

    @Test
    void aServerThatClosesAfterEveryReplyCostsAtMostOneFailure() throws Exception {
        serve(Route.DIRECT, socket -> reply(socket, "200 OK", "hello"));
        int failures = 0;
        for (int call = 0; call < 10; call++) {
            try {
                assertEquals("hello", text(get()));
                connections.get(connections.size() - 1).shutdownOutput();
            } catch (IOException closed) {
                failures++;
            }
        }
        assertTrue(failures <= 1, failures + " failures");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cancel", "interrupt", "silence"})
    void aCallerIsFreedFromASocketThatSaysNothing(String cause) throws Exception {
        Thread caller = Thread.currentThread();
        serve(Route.DIRECT, socket -> {
            if (cause.equals("interrupt")) {
                caller.interrupt();
            }
        });
        Duration timeout = cause.equals("silence") ? Duration.ofSeconds(1) : LONG;
        Http.Call call = new Http.Call("GET", URI.create(url + "/"), Map.of(), Http.Body.NONE, timeout);
        Progress progress = () -> cause.equals("cancel") && !heads.isEmpty();

        Exception failure = assertThrows(Exception.class, () -> http.send(call, LIMIT, new byte[0], progress));
        assertEquals(cause.equals("interrupt"), Thread.interrupted());
        if (cause.equals("silence")) {
            assertInstanceOf(SocketTimeoutException.class, failure);
        } else {
            assertTrue(assertInstanceOf(MigrationException.class, failure).is(GeneralCode.CANCELLED));
        }
    }

    @ParameterizedTest(name = "{0} to {1} bytes, after an invitation: {2}")
    @CsvSource({"200, 10, false", "200, 16000000, false", "307, 16000000, false", "413, 16000000, true"})
    void anEarlyReplyIsReadThoughTheServerCloses(int status, int bytes, boolean invited) throws Exception {
        serve(Route.DIRECT, socket -> {
            socket.setTcpNoDelay(true);
            write(socket, invited ? "HTTP/1.1 100 Continue\r\n\r\n" : "");
            reply(socket, status + " Early", "no");
            socket.close();
        });
        Http.Response response = put(new byte[bytes]);
        assertEquals(List.of(status, "no"), List.of(response.status(), text(response)));
    }

    @ParameterizedTest(name = "100 Continue arrives: {0}")
    @ValueSource(booleans = {true, false})
    void aBodyIsSentOnceAndOnlyAnInvitationKeepsTheConnection(boolean invited) throws Exception {
        serve(Route.DIRECT, socket -> {
            write(socket, invited ? "HTTP/1.1 100 Continue\r\n\r\n" : "");
            reply(socket, "200 OK", new String(socket.getInputStream().readNBytes(4), ISO_8859_1));
        });
        for (String rows : List.of("1234", "5678")) {
            assertEquals(rows, text(put(rows.getBytes(ISO_8859_1))));
        }
        assertEquals(List.of(invited ? 1 : 2, 2), List.of(connections.size(), heads.size()));
    }

    @Test
    void closingEndsACallItsConnectionAndItsThread() throws Exception {
        List<Thread> others = workers();
        CompletableFuture<List<Thread>> own = new CompletableFuture<>();
        Semaphore hungUp = new Semaphore(0);
        serve(Route.DIRECT, socket -> {
            own.complete(workers().stream()
                    .filter(thread -> !others.contains(thread))
                    .toList());
            http.close();
            try {
                socket.getInputStream().readAllBytes();
            } finally {
                hungUp.release();
            }
        });
        assertTrue(assertThrows(MigrationException.class, this::get).is(GeneralCode.CANCELLED));
        hungUp.acquire();
        assertEquals(1, own.get().size());
        own.get().get(0).join();
        assertTrue(assertThrows(MigrationException.class, this::get).is(GeneralCode.CANCELLED));
    }

    private static List<Thread> workers() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("es2doris-http"))
                .toList();
    }

    @Test
    void theLibrarysLogGoesNowhere() {
        assertInstanceOf(NOPLoggerFactory.class, LoggerFactory.getILoggerFactory());
    }
}
