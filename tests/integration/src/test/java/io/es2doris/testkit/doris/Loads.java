package io.es2doris.testkit.doris;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.testkit.Login;
import io.es2doris.testkit.Reply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** A plain Stream Load client, for testing the double itself and recording a real Doris. */
final class Loads {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Loads() {}

    /** Loads JSON lines into table {@code t}, strictly and in UTC unless the headers say otherwise. */
    static JsonNode load(Doris doris, String lines, String... headers) {
        return new Reply(
                        200,
                        "",
                        send(
                                        doris,
                                        Integer.parseInt(doris.select("SHOW BACKENDS")
                                                .get(0)
                                                .get("HttpPort")),
                                        lines,
                                        headers)
                                .body())
                .json();
    }

    static HttpResponse<String> send(Doris doris, int port, String lines, String... headers) {
        HttpRequest.Builder request = request(doris, port, "t/_stream_load")
                .expectContinue(true)
                .headers("format", "json", "read_json_by_line", "true", "strict_mode", "true", "timezone", "+00:00")
                .PUT(HttpRequest.BodyPublishers.ofString(lines));
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        return send(request);
    }

    static String state(Doris doris, String label) {
        return new Reply(
                        200,
                        "",
                        send(request(doris, doris.httpPort(), "get_load_state?label=" + label))
                                .body())
                .json()
                .path("data")
                .asText();
    }

    private static HttpRequest.Builder request(Doris doris, int port, String path) {
        return HttpRequest.newBuilder(
                        URI.create("http://" + doris.host() + ":" + port + "/api/" + doris.database() + "/" + path))
                .timeout(Duration.ofSeconds(60))
                .header("Authorization", new Login(doris.user(), doris.password()).basic());
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) {
        try {
            return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
