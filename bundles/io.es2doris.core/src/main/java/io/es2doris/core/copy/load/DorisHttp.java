package io.es2doris.core.copy.load;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.net.Http;
import io.es2doris.core.net.Route;
import io.es2doris.core.text.Json;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
    private static final int REPLY_LIMIT = 128 << 20;
    private static final Pattern USER_INFO = Pattern.compile("(?<=://)[^/\\s\"]*@");

    private final Http http;
    private final String password;
    private final String authorization;

    public DorisHttp(Route route, String user, String password) {
        http = new Http(route, Optional.empty(), Optional.empty(), CONNECT_TIMEOUT);
        this.password = password;
        authorization =
                "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(StandardCharsets.UTF_8));
    }

    static String encoded(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20");
    }

    Answer get(Endpoint endpoint, String target, Duration timeout, Progress progress)
            throws Silence, MigrationException {
        return send("GET", endpoint + target, Map.of(), Http.Body.NONE, timeout, progress);
    }

    Answer send(
            String method, String url, Map<String, String> headers, Http.Body body, Duration timeout, Progress progress)
            throws Silence, MigrationException {
        Map<String, String> all = new HashMap<>(headers);
        all.put("Authorization", authorization);
        try {
            Http.Response response = http.send(
                    new Http.Call(method, new URI(url), all, body, timeout), REPLY_LIMIT, new byte[0], progress);
            return new Answer(
                    response.status(),
                    new String(response.bytes(), 0, response.length(), StandardCharsets.UTF_8),
                    Endpoint.ofRedirect(response.headers().getOrDefault("Location", "")));
        } catch (URISyntaxException e) {
            throw new Silence(TEXTS.get("badHostName"));
        } catch (ConnectException | UnknownHostException e) {
            throw new Silence(TEXTS.get("noConnection"));
        } catch (SocketTimeoutException e) {
            throw new Silence(TEXTS.get("noAnswer", timeout.toSeconds()));
        } catch (IOException e) {
            throw new Silence(safe(Objects.requireNonNullElse(e.getMessage(), e.toString())));
        } catch (MigrationException e) {
            if (e.is(GeneralCode.CANCELLED)) {
                throw e;
            }
            throw new Silence(e.diagnostic().cause());
        }
    }

    String safe(String text) {
        String hidden = password.isEmpty()
                ? text
                : text.replace(":" + password + "@", "@").replace(":" + encoded(password) + "@", "@");
        return USER_INFO.matcher(hidden).replaceAll("");
    }

    @Override
    public void close() {
        http.close();
    }
}
