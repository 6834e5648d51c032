package io.es2doris.core.sink.doris;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.net.HttpClients;
import io.es2doris.core.net.Route;
import io.es2doris.core.text.Json;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/** Requests to Doris's HTTP ports, through the connection's tunnel. No text that leaves here holds the password. */
public final class DorisHttp implements AutoCloseable {
    /** @param location where a redirect leads */
    record Answer(int status, String body, Optional<Endpoint> location) {
        JsonNode json() {
            try {
                return Json.MAPPER.readTree(body);
            } catch (JsonProcessingException notJson) {
                return MissingNode.getInstance();
            }
        }
    }

    /** No answer came. The message is fit to show, and there is no cause, which might quote a redirect. */
    static final class Silence extends Exception {
        private static final long serialVersionUID = 1L;

        Silence(String reason) {
            super(reason);
        }

        String reason() {
            return String.valueOf(getMessage());
        }

        /** Whether no connection was made at all. */
        boolean isRefusal() {
            return reason().equals(TEXTS.get("noConnection"));
        }
    }

    private static final Texts TEXTS = Texts.beside(DorisHttp.class);
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final Pattern USER_INFO = Pattern.compile("(?<=://)[^/\\s\"]*@");

    private final Route route;
    private final String password;
    private final String authorization;
    private final Map<Endpoint, Route.Forward> forwards = new HashMap<>();
    private final Map<Boolean, HttpClient> clients = new ConcurrentHashMap<>();

    public DorisHttp(Route route, String user, String password) {
        this.route = route;
        this.password = password;
        authorization =
                "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(StandardCharsets.UTF_8));
    }

    private static HttpClient client(boolean encrypted) {
        return (encrypted ? HttpClients.secure() : HttpClients.plain())
                .proxy(HttpClient.Builder.NO_PROXY)
                .connectTimeout(CONNECT_TIMEOUT)
                .build();
    }

    static String encoded(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20");
    }

    Answer send(Endpoint endpoint, String target, HttpRequest.Builder request, Duration timeout, Progress progress)
            throws Silence, MigrationException {
        CompletableFuture<HttpResponse<String>> future;
        try {
            request.uri(URI.create(reach(endpoint) + target)).header("Authorization", authorization);
            future = clients.computeIfAbsent(endpoint.isEncrypted(), DorisHttp::client)
                    .sendAsync(request.build(), HttpResponse.BodyHandlers.ofString(StandardCharsets.UTF_8));
        } catch (IllegalArgumentException e) {
            throw new Silence(TEXTS.get("badHostName"));
        }
        try {
            HttpResponse<String> response = await(future, timeout, progress);
            return new Answer(
                    response.statusCode(),
                    response.body(),
                    response.headers().firstValue("Location").flatMap(Endpoint::ofRedirect));
        } finally {
            future.cancel(true);
        }
    }

    private <T> T await(CompletableFuture<T> future, Duration timeout, Progress progress)
            throws Silence, MigrationException {
        long deadline = System.nanoTime() + timeout.toNanos();
        while (System.nanoTime() < deadline) {
            try {
                return future.get(100, TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillWaiting) {
                progress.stopIfCancelled();
            } catch (InterruptedException e) {
                throw TaskGroup.interrupted(e);
            } catch (ExecutionException e) {
                Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
                throw new Silence(
                        cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException
                                ? TEXTS.get("noConnection")
                                : safe(Objects.requireNonNullElse(cause.getMessage(), cause.toString())));
            }
        }
        throw new Silence(TEXTS.get("noAnswer", timeout.toSeconds()));
    }

    String safe(String text) {
        String hidden = password.isEmpty()
                ? text
                : text.replace(":" + password + "@", "@").replace(":" + encoded(password) + "@", "@");
        return USER_INFO.matcher(hidden).replaceAll("");
    }

    private synchronized Endpoint reach(Endpoint endpoint) throws Silence, MigrationException {
        Route.Forward forward = forwards.get(endpoint);
        if (forward == null) {
            try {
                forward = route.open(endpoint.host(), endpoint.port());
            } catch (MigrationException e) {
                if (e.is(GeneralCode.CANCELLED)) {
                    throw e;
                }
                throw new Silence(e.diagnostic().cause());
            }
            forwards.put(endpoint, forward);
        }
        return endpoint.at(forward.host(), forward.port());
    }

    @Override
    public synchronized void close() {
        forwards.values().forEach(Route.Forward::close);
        forwards.clear();
        clients.values().forEach(HttpClients::stop);
        clients.clear();
    }
}
