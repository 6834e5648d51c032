package io.es2doris.core.sink.doris;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.Target;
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
final class DorisHttp implements AutoCloseable {
    /**
     * @param body for want of an answer, the reason; never the exception, which might quote a redirect
     * @param location where a redirect leads
     */
    record Answer(int status, String body, Optional<Endpoint> location) {
        static final int SILENCE = 0;
        static final int NO_CONNECTION = -1;

        JsonNode json() {
            try {
                return Json.MAPPER.readTree(body);
            } catch (JsonProcessingException notJson) {
                return MissingNode.getInstance();
            }
        }

        boolean isFromDoris() {
            return status == 401 || json().has("Status") || json().has("msg");
        }

        /** Why it is not from Doris. */
        String complaint() {
            return status <= SILENCE
                    ? body
                    : location.isPresent() ? TEXTS.get("redirected") : TEXTS.get("notDoris", status);
        }
    }

    private static final Texts TEXTS = Texts.beside(DorisHttp.class);
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final int REPLY_LIMIT = 128 << 20;
    private static final Pattern USER_INFO = Pattern.compile("(?<=://)[^/\\s\"]*@");

    private final Http http;
    private final String password;
    private final String authorization;

    DorisHttp(Route route, Target.Login login) {
        http = new Http(route, Optional.empty(), Optional.empty(), CONNECT_TIMEOUT);
        password = login.password();
        authorization = "Basic "
                + Base64.getEncoder().encodeToString((login.user() + ":" + password).getBytes(StandardCharsets.UTF_8));
    }

    static String encoded(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20");
    }

    Answer get(String url, Duration timeout, Progress progress) throws MigrationException {
        return send("GET", url, Map.of(), Http.Body.NONE, timeout, progress);
    }

    Answer send(
            String method, String url, Map<String, String> headers, Http.Body body, Duration timeout, Progress progress)
            throws MigrationException {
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
            return silence(TEXTS.get("badHostName"));
        } catch (ConnectException | UnknownHostException e) {
            return new Answer(Answer.NO_CONNECTION, TEXTS.get("noConnection"), Optional.empty());
        } catch (SocketTimeoutException e) {
            return silence(TEXTS.get("noAnswer", timeout.toSeconds()));
        } catch (IOException e) {
            return silence(safe(Objects.requireNonNullElse(e.getMessage(), e.toString())));
        } catch (MigrationException e) {
            if (e.is(GeneralCode.CANCELLED)) {
                throw e;
            }
            return silence(e.diagnostic().cause());
        }
    }

    private static Answer silence(String reason) {
        return new Answer(Answer.SILENCE, reason, Optional.empty());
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
