package io.es2doris.core.net;

import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.EntityTemplate;
import org.apache.hc.core5.io.CloseMode;

/** The one HTTP client, for any number of threads. It never retries or follows a redirect, and no wait is endless. */
public final class Http implements AutoCloseable {
    /** @param login the value of {@code Proxy-Authorization} */
    public record Proxy(boolean socks, InetSocketAddress address, Optional<String> login) {}

    public record Body(InputStream content, long length) {
        public static final Body NONE = new Body(InputStream.nullInputStream(), 0);
    }

    /** @param timeout the longest wait for the reply, or for more of it */
    public record Call(String method, URI uri, Map<String, String> headers, Body body, Duration timeout) {}

    /** The body is the first {@code length} of the bytes. Headers are found in any case. */
    @SuppressWarnings("ArrayRecordComponent") // a copy would double the cost of a page
    public record Response(int status, Map<String, String> headers, byte[] bytes, int length) {}

    public static final class TooLarge extends IOException {
        private static final long serialVersionUID = 1L;
    }

    /** An HTTP proxy would not open a tunnel. */
    public static final class ProxyRefusal extends IOException {
        private static final long serialVersionUID = 1L;

        public final int status;

        ProxyRefusal(int status) {
            this.status = status;
        }
    }

    static final long POLL_MILLIS = 100;
    private static final int ERROR_LIMIT = 4 << 20;
    private static final int CHUNK = 128 << 10;
    private static final Pattern BEFORE_PORT = Pattern.compile(":(?=\\d*$)");
    private final SocketConnector connector;
    private final CloseableHttpClient client;
    private final Set<Exchange> underWay = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    private final LinkSpeed link = new LinkSpeed();

    /**
     * @param route leads to the proxy, if there is one
     * @param tls in place of the JVM's own; it must check the server's name too
     */
    public Http(Route route, Optional<Proxy> proxy, Optional<SSLContext> tls, Duration connectTimeout) {
        connector = new SocketConnector(route, proxy, tls, connectTimeout);
        client = connector.client();
        Thread watcher = new Thread(this::watch, "es2doris-http");
        watcher.setDaemon(true);
        watcher.start();
    }

    /** Not looked up. {@link URI} itself sees no host in a name with an underscore. */
    public static InetSocketAddress hostAndPort(URI uri) {
        String[] parts = BEFORE_PORT.split(uri.getRawAuthority(), -1);
        int usual =
                switch (uri.getScheme().toLowerCase(Locale.ROOT)) {
                    case "https" -> 443;
                    case "http" -> 80;
                    default -> 1080; // SOCKS
                };
        int port = parts.length == 1 || parts[1].isEmpty() ? usual : Integer.parseInt(parts[1]);
        return InetSocketAddress.createUnresolved(parts[0].replace("[", "").replace("]", ""), port);
    }

    /**
     * @param limit of the reply's bytes, once inflated
     * @param spare takes the reply if it fits
     * @throws IOException if no whole reply came: a {@link ConnectException} if nothing was sent, and a {@link
     *     SocketTimeoutException} after a silence
     */
    public Response send(Call call, int limit, byte[] spare, Progress progress) throws IOException, MigrationException {
        Exchange exchange = new Exchange(call, progress);
        try {
            begin(exchange);
            return exchange.run(limit, spare);
        } catch (IOException | RuntimeException e) {
            connector.distrustIdleConnections();
            throw exchange.failure(e);
        } finally {
            exchange.request.cancel();
            underWay.remove(exchange);
        }
    }

    private synchronized void begin(Exchange exchange) throws MigrationException {
        exchange.stopIfUnwanted();
        connector.prepare(exchange.call.uri(), exchange.context, exchange.request::isCancelled);
        exchange.lastHeard = System.nanoTime();
        underWay.add(exchange);
    }

    /** A thread that waits on a socket cannot be interrupted, so this one closes the socket under it. */
    private void watch() {
        while (!closed) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
            for (Exchange exchange : underWay) {
                if (exchange.isUnwanted() || exchange.isOverdue()) {
                    exchange.request.cancel();
                }
            }
        }
    }

    /** Ends the calls that are under way, and the tunnels. */
    @Override
    public synchronized void close() {
        closed = true;
        underWay.forEach(exchange -> exchange.request.cancel());
        client.close(CloseMode.GRACEFUL);
        connector.close();
    }

    private final class Exchange {
        final Call call;
        final Progress progress;
        final Thread caller = Thread.currentThread();
        final HttpUriRequestBase request;
        final HttpClientContext context = HttpClientContext.create();
        volatile long lastHeard = System.nanoTime();

        Exchange(Call call, Progress progress) {
            this.call = call;
            this.progress = progress;
            request = new HttpUriRequestBase(call.method(), call.uri());
            call.headers().forEach(request::setHeader);
            if (!call.method().equals("GET")) {
                request.setEntity(new EntityTemplate(call.body().length(), null, null, this::upload));
            }
            if (link.isSlow()) {
                request.setHeader("Accept-Encoding", "gzip");
            }
        }

        boolean isUnwanted() {
            return closed || caller.isInterrupted() || progress.isCancelled();
        }

        void stopIfUnwanted() throws MigrationException {
            if (isUnwanted()) {
                throw GeneralCode.CANCELLED.failure("");
            }
        }

        boolean isOverdue() {
            return System.nanoTime() - lastHeard >= call.timeout().toNanos();
        }

        IOException failure(Exception cause) throws MigrationException {
            stopIfUnwanted();
            if (request.isCancelled()) {
                return context.getRequest() == null ? new ConnectException() : new SocketTimeoutException();
            }
            // Sockets have a time-out only while they connect.
            return cause instanceof SocketTimeoutException
                    ? new ConnectException()
                    : cause instanceof IOException failure ? failure : new IOException(cause);
        }

        /** The library's own copying makes a system call for each 4 KB. */
        void upload(OutputStream out) throws IOException {
            byte[] chunk = new byte[(int) Math.min(CHUNK, call.body().length())];
            for (long left = call.body().length(); left > 0; ) {
                int count = call.body().content().read(chunk);
                if (count < 0) {
                    throw new EOFException();
                }
                out.write(chunk, 0, count);
                left -= count;
            }
        }

        /** Closing a reply would read it to its end, so one that fails is left for the caller to cancel. */
        Response run(int limit, byte[] spare) throws IOException {
            ClassicHttpResponse head = client.executeOpen(null, request, context);
            long start = System.nanoTime();
            lastHeard = start;
            Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            head.headerIterator().forEachRemaining(header -> headers.putIfAbsent(header.getName(), header.getValue()));
            HttpEntity body = head.getEntity();
            if (body == null || body.getContentLength() == 0) {
                head.close();
                return new Response(head.getCode(), headers, spare, 0);
            }
            int most = head.getCode() == 200 ? limit : ERROR_LIMIT;
            boolean gzip = "gzip".equalsIgnoreCase(body.getContentEncoding());
            long announced = gzip ? 0 : body.getContentLength();
            if (announced > most) {
                throw new TooLarge();
            }
            // A little over, so that the array also holds the next page if it is used again.
            byte[] bytes = announced > spare.length ? new byte[(int) Math.min(most, announced + announced / 8)] : spare;
            InputStream in = gzip ? new GZIPInputStream(body.getContent(), CHUNK / 8) : body.getContent();
            int length = 0;
            for (int next; (next = in.read()) >= 0; lastHeard = System.nanoTime()) {
                if (length == most) {
                    throw new TooLarge();
                } else if (length == bytes.length) {
                    bytes = Arrays.copyOf(bytes, (int) Math.min(most, Math.max(CHUNK / 8, 2L * length)));
                }
                bytes[length++] = (byte) next;
                length += Math.max(0, in.read(bytes, length, Math.min(most, bytes.length) - length));
            }
            in.close();
            if (!gzip) {
                link.received(length, System.nanoTime() - start);
            }
            return new Response(head.getCode(), headers, bytes, length);
        }
    }
}
