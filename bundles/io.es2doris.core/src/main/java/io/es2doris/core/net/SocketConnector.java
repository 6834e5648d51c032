package io.es2doris.core.net;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.io.HttpClientConnectionOperator;
import org.apache.hc.client5.http.io.ManagedHttpClientConnection;
import org.apache.hc.client5.http.ssl.DefaultHostnameVerifier;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.io.HttpClientConnection;
import org.apache.hc.core5.http.io.HttpResponseInformationCallback;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.message.MessageSupport;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.pool.PoolConcurrencyPolicy;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/** Sets Apache HttpClient up, with the two things that it lacks: a {@link Route}, and Doris's early replies. */
final class SocketConnector extends HttpRequestExecutor implements HttpClientConnectionOperator {
    private record Way(InetSocketAddress server, boolean encrypted, Route.Forward firstHop, Progress call) {
        static Way of(HttpContext context) {
            return (Way) context.getAttribute(Way.class.getName());
        }
    }

    private static final Timeout CONTINUE_WAIT = Timeout.ofSeconds(4);
    private static final int PLENTY = 1 << 16;

    private final Route route;
    private final Optional<Http.Proxy> proxy;
    private final Optional<SSLContext> tls;
    private final Timeout connectTimeout;
    private final Map<InetSocketAddress, Route.Forward> forwards = new HashMap<>();
    /** Whether a server is behind a proxy that swallows the 100 Continue, so that waiting for it is no use. */
    private final Map<InetSocketAddress, Boolean> mute = new ConcurrentHashMap<>();

    /** With no retries, a connection that the server has closed should be noticed first; but looking takes a millisecond. */
    private volatile ConnectionConfig reuse = lookingAfter(TimeValue.ofMilliseconds(50));

    SocketConnector(Route route, Optional<Http.Proxy> proxy, Optional<SSLContext> tls, Duration connectTimeout) {
        this.route = route;
        this.proxy = proxy;
        this.tls = tls;
        this.connectTimeout = Timeout.of(connectTimeout);
    }

    CloseableHttpClient client() {
        // Elasticsearch sends a header for each deprecation.
        Http1Config heads = Http1Config.custom()
                .setMaxHeaderCount(PLENTY / 16)
                .setMaxLineLength(PLENTY)
                .build();
        PoolingHttpClientConnectionManager pool = new PoolingHttpClientConnectionManager(
                this,
                PoolConcurrencyPolicy.STRICT,
                null,
                null,
                new ManagedHttpClientConnectionFactory(heads, null, null));
        pool.setMaxTotal(PLENTY);
        pool.setDefaultMaxPerRoute(PLENTY);
        pool.setConnectionConfigResolver(any -> reuse);
        Optional<InetSocketAddress> through = proxy.filter(any -> !any.socks()).map(Http.Proxy::address);
        return HttpClientBuilder.create()
                .setConnectionManager(pool)
                .setRequestExecutor(this)
                .setProxy(through.map(any -> new HttpHost(any.getHostString(), any.getPort()))
                        .orElse(null))
                .setDefaultRequestConfig(RequestConfig.custom()
                        .setAuthenticationEnabled(false)
                        .setProtocolUpgradeEnabled(false)
                        .build())
                .setUserAgent("es2doris")
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableContentCompression()
                .disableCookieManagement()
                .disableConnectionState()
                .build();
    }

    /** After a failure, since this server may close its connections at once and without a word. */
    void distrustIdleConnections() {
        reuse = lookingAfter(TimeValue.ZERO_MILLISECONDS);
    }

    private static ConnectionConfig lookingAfter(TimeValue idle) {
        return ConnectionConfig.custom().setValidateAfterInactivity(idle).build();
    }

    /** Opens the tunnel, unless it is open. For one thread at a time, as is {@link #close}. */
    void prepare(URI uri, HttpContext context, Progress call) throws MigrationException {
        InetSocketAddress server = Http.hostAndPort(uri);
        InetSocketAddress first = proxy.map(Http.Proxy::address).orElse(server);
        Route.Forward forward = forwards.get(first);
        if (forward == null) {
            forward = route.open(first.getHostString(), first.getPort());
            forwards.put(first, forward);
        }
        context.setAttribute(
                Way.class.getName(), new Way(server, "https".equalsIgnoreCase(uri.getScheme()), forward, call));
    }

    @Override
    public void connect(
            ManagedHttpClientConnection connection,
            HttpHost host,
            InetSocketAddress local,
            TimeValue timeout,
            SocketConfig config,
            HttpContext context)
            throws IOException {
        Way way = Way.of(context);
        InetSocketAddress first = new InetSocketAddress(lookUp(way), way.firstHop.port());
        boolean socks = proxy.filter(Http.Proxy::socks).isPresent();
        Socket socket = new Socket(socks ? new Proxy(Proxy.Type.SOCKS, first) : Proxy.NO_PROXY);
        // Bound first, so that cancelling closes it.
        connection.bind(socket);
        try {
            socket.connect(socks ? way.server : first, connectTimeout.toMillisecondsIntBound());
        } catch (SocketException e) {
            throw new ConnectException(e.getMessage());
        }
        socket.setTcpNoDelay(true);
        if ("https".equalsIgnoreCase(host.getSchemeName())) {
            upgrade(connection, host, context);
        }
    }

    /** On another thread, since nothing interrupts a look-up. */
    private static InetAddress lookUp(Way way) throws IOException {
        FutureTask<InetAddress> lookUp = new FutureTask<>(() -> InetAddress.getByName(way.firstHop.host()));
        TaskGroup.inBackground("look-up", lookUp);
        while (!way.call.isCancelled()) {
            try {
                return lookUp.get(Http.POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillWaiting) {
                continue;
            } catch (ExecutionException e) {
                throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                break;
            }
        }
        throw new InterruptedIOException();
    }

    @Override
    public void upgrade(ManagedHttpClientConnection connection, HttpHost host, HttpContext context) throws IOException {
        InetSocketAddress server = Way.of(context).server;
        String name = server.getHostString();
        Socket plain = connection.getSocket();
        plain.setSoTimeout(connectTimeout.toMillisecondsIntBound());
        SSLSocket socket = (SSLSocket) tls.map(SSLContext::getSocketFactory)
                .orElseGet(() -> (SSLSocketFactory) SSLSocketFactory.getDefault())
                .createSocket(plain, name, server.getPort(), true);
        socket.startHandshake();
        // Not by the socket's own check, which matches no certificate to a name with an underscore.
        if (tls.isEmpty()) {
            new DefaultHostnameVerifier()
                    .verify(name, (X509Certificate) socket.getSession().getPeerCertificates()[0]);
        }
        connection.bind(socket, plain);
    }

    @Override
    public ClassicHttpResponse execute(
            ClassicHttpRequest request,
            HttpClientConnection connection,
            HttpResponseInformationCallback callback,
            HttpContext context)
            throws IOException, HttpException {
        Way way = Way.of(context);
        boolean tunnelling = request.getMethod().equals("CONNECT");
        connection.setSocketTimeout(tunnelling ? connectTimeout : Timeout.DISABLED);
        if (tunnelling || !way.encrypted) {
            proxy.flatMap(Http.Proxy::login).ifPresent(login -> request.setHeader("Proxy-Authorization", login));
        }
        ClassicHttpResponse response = request.containsHeader("Expect")
                ? expecting(request, connection, way.server)
                : super.execute(request, connection, callback, context);
        if (tunnelling && response.getCode() != 200) {
            throw new Http.ProxyRefusal(response.getCode());
        }
        return response;
    }

    /** Doris refuses a load with an early 200 and may close. The library would send the body, and lose that reply. */
    private ClassicHttpResponse expecting(
            ClassicHttpRequest request, HttpClientConnection connection, InetSocketAddress server)
            throws IOException, HttpException {
        connection.sendRequestHeader(request);
        connection.flush();
        boolean prompt =
                connection.isDataAvailable(mute.getOrDefault(server, false) ? Timeout.ONE_MILLISECOND : CONTINUE_WAIT);
        ClassicHttpResponse response = prompt ? connection.receiveResponseHeader() : null;
        boolean invited = response != null && response.getCode() < 200;
        if (response == null || invited) {
            try {
                connection.sendRequestEntity(request);
                connection.flush();
            } catch (SocketException closed) {
                // Reading finds the reply that came before the close, or else fails too.
            }
            do {
                response = connection.receiveResponseHeader();
                invited |= response.getCode() < 200;
            } while (response.getCode() < 200);
            mute.put(server, !invited);
        }
        if (!invited) {
            // The server may not have read the body, and would take the next request for it.
            response.setHeader("Connection", "close");
        }
        if (MessageSupport.canResponseHaveBody(request.getMethod(), response)) {
            connection.receiveResponseEntity(response);
        }
        return response;
    }

    void close() {
        forwards.values().forEach(Route.Forward::close);
        forwards.clear();
    }
}
