package io.es2doris.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A running Elasticsearch or OpenSearch, and the few calls that tests need to fill it. */
public final class SearchServer {
    /** May do anything on a secured server. */
    public static final Login ADMIN = new Login("admin", "admin-secret");

    /** Holds only {@code read} and {@code view_index_metadata} on a secured server, so {@code GET /} is refused. */
    public static final Login READER = new Login("reader", "reader-secret");

    private static final AtomicInteger NAMES = new AtomicInteger();

    private final URI uri;
    private final boolean hasTypes;
    private final @Nullable Path caFile;
    private final HttpClient client;

    SearchServer(URI uri, boolean hasTypes, @Nullable Certificates certificates) {
        this.uri = uri;
        this.hasTypes = hasTypes;
        this.caFile = certificates == null ? null : certificates.caFile();
        HttpClient.Builder builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
        if (certificates != null) {
            builder.sslContext(certificates.clientContext());
        }
        this.client = builder.build();
    }

    /** One that is already running, without security. */
    public static SearchServer at(String url) {
        return new SearchServer(URI.create(url), false, null);
    }

    /** The address, without a trailing slash. */
    public URI uri() {
        return uri;
    }

    public String url() {
        return uri.toString();
    }

    /** The PEM file of the authority that signed a secured server's certificate. */
    public Path caFile() {
        return Optional.ofNullable(caFile).orElseThrow(() -> new IllegalStateException(uri + " has no TLS."));
    }

    /** A name that no other test uses and that no other such name starts with. */
    public static String uniqueName(String prefix) {
        return "%s_%04d".formatted(prefix, NAMES.incrementAndGet());
    }

    /** Creates an index of a unique name from a create-index body, by default with one shard and no replica. */
    public String createIndex(String prefix, String body) {
        return createIndexNamed(uniqueName(prefix), body);
    }

    public String createIndexNamed(String name, String body) {
        ObjectNode definition = (ObjectNode) Reply.ofJson(200, body).json();
        ObjectNode settings = definition.withObjectProperty("settings");
        String given = settings.toString();
        if (!given.contains("number_of_shards")) {
            settings.put("number_of_shards", 1);
        }
        if (!given.contains("number_of_replicas")) {
            settings.put("number_of_replicas", 0);
        }
        put("/" + name, definition.toString());
        return name;
    }

    /** Writes one-line documents under the ids 1, 2, 3 and so on, and refreshes. The type, up to 6, is {@code doc}. */
    public void index(String index, List<String> documents) {
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < documents.size(); i++) {
            lines.append("{\"index\":{\"_id\":\"").append(i + 1).append("\"}}\n");
            lines.append(documents.get(i)).append('\n');
        }
        bulk(index, lines.toString());
        refresh(index);
    }

    public void index(String index, String... documents) {
        index(index, List.of(documents));
    }

    /** Sends bulk lines and fails if any item fails. Does not refresh. */
    public void bulk(String index, String lines) {
        String path = "/" + index + (hasTypes ? "/doc" : "") + "/_bulk?filter_path=items.*.error";
        JsonNode failed =
                post(path, lines.endsWith("\n") ? lines : lines + "\n").path("items");
        if (!failed.isEmpty()) {
            throw new IllegalStateException(failed.size() + " bulk items failed, first " + failed.get(0));
        }
    }

    public void refresh(String index) {
        post("/" + index + "/_refresh", "");
    }

    public long count(String index) {
        return get("/" + index + "/_count").path("count").asLong();
    }

    public JsonNode get(String path) {
        return request("GET", path, "").orFail().json();
    }

    public JsonNode put(String path, String body) {
        return request("PUT", path, body).orFail().json();
    }

    public JsonNode post(String path, String body) {
        return request("POST", path, body).orFail().json();
    }

    public JsonNode delete(String path) {
        return request("DELETE", path, "").orFail().json();
    }

    /** Any request, as the administrator. An empty body sends none. The status is the caller's to judge. */
    public Reply request(String method, String path, String body) {
        return requestAs(caFile == null ? null : ADMIN, method, path, body);
    }

    public Reply requestAs(@Nullable Login login, String method, String path, String body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(uri + path))
                .timeout(Duration.ofMinutes(3))
                .header("Content-Type", "application/json")
                .method(method, body.isEmpty() ? BodyPublishers.noBody() : BodyPublishers.ofString(body));
        if (login != null) {
            request.header("Authorization", login.basic());
        }
        return send(request.build());
    }

    Reply send(HttpRequest request) {
        try {
            HttpResponse<String> response = client.send(request, BodyHandlers.ofString());
            String contentType = response.headers().firstValue("Content-Type").orElse("text/plain");
            return new Reply(response.statusCode(), contentType, response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(request.method() + " " + request.uri(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
