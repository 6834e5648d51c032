package io.es2doris.core.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.net.Http;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** One request that reads. There is no way to make one that writes. */
public final class Request {
    public static final int DEFAULT_LIMIT = 128 << 20;
    /** Leaves room for a path prefix and parameters in the 4,096 bytes of a request line. */
    private static final int NAME_BYTES_PER_LINE = 3_000;
    /** Some endpoints that change an index, such as _refresh and _flush, answer to GET as well. */
    private static final Pattern READING_ENDPOINT = Pattern.compile("|_(alias|cat|cluster|component_template|count"
            + "|data_stream|field_caps|index_template|mapping|nodes|resolve|search|search_shards|segments|settings|stats|template"
            + "|ilm/policy|ingest/pipeline|(plugins|opendistro)/_ism/(explain|policies))"
            + "(/[^?#]*)?");

    /** The text of a body, which is written once it is known which options the server takes. */
    private record Body(Predicate<SearchOption> takes, Function<Set<SearchOption>, String> text) {
        static Body of(Object text) {
            return new Body(option -> false, options -> text.toString());
        }

        static Body ofSearch(JsonNode search) {
            return new Body(option -> option.bearsOn(search), options -> SearchOption.written(search, options));
        }
    }

    private final String method;
    private final String target;
    private final Body body;
    private final int limit;
    private final byte[] spare;

    private Request(String method, String target, Body body, int limit, byte[] spare) {
        this.method = method;
        this.target = target;
        this.body = body;
        this.limit = limit;
        this.spare = spare;
    }

    /** @param endpoint such as {@code _cat/shards}; names in it must have passed through {@link #path} */
    public static Request get(String endpoint) {
        return of("GET", reading(endpoint), Body.of(""));
    }

    public static Request get(List<String> names, String endpoint) {
        return of("GET", path(names) + "/" + reading(endpoint), Body.of(""));
    }

    public static Request search(List<String> names, JsonNode body) {
        return of("POST", path(names) + "/_search", Body.ofSearch(body));
    }

    /** OpenSearch's. It holds segments for a while, as a scroll does, and changes nothing. */
    public static Request openPointInTime(List<String> names, String keepAlive) {
        return of("POST", path(names) + "/_search/point_in_time", Body.of("")).with("keep_alive", keepAlive);
    }

    /** @param body names the point in time */
    public static Request searchPointInTime(JsonNode body) {
        return of("POST", "_search", Body.ofSearch(body));
    }

    public static Request closePointInTime(String id) {
        return of("DELETE", "_search/point_in_time", Body.of(Json.tree(Map.of("pit_id", List.of(id)))));
    }

    public static Request count(List<String> names, JsonNode body) {
        Body text = new Body(SearchOption.FROZEN_INDICES::equals, options -> body.toString());
        return of("POST", path(names) + "/_count", text);
    }

    public static Request multiGet(String name, JsonNode body) {
        return of("POST", path(List.of(name)) + "/_mget", Body.of(body));
    }

    /** @param lines a header and a body for each search */
    public static Request multiSearch(List<? extends JsonNode> lines) {
        return of("POST", "_msearch", joined(lines));
    }

    /** The same, for searches whose headers name no index. */
    public static Request multiSearch(List<String> names, List<? extends JsonNode> lines) {
        return of("POST", path(names) + "/_msearch", joined(lines));
    }

    private static Body joined(List<? extends JsonNode> lines) {
        List<? extends List<? extends JsonNode>> pairs = Lists.slices(lines, 2);
        return new Body(
                option -> pairs.stream().anyMatch(pair -> option.bearsOn(pair.get(1))),
                options -> Lists.join(
                        pairs, pair -> pair.get(0) + "\n" + SearchOption.written(pair.get(1), options) + "\n", ""));
    }

    public static Request scroll(String id, String keepAlive) {
        JsonNode body = Json.object().put("scroll", keepAlive).put("scroll_id", id);
        return of("POST", "_search/scroll", Body.of(body));
    }

    public static Request clearScroll(String id) {
        return of("DELETE", "_search/scroll", Body.of(Json.tree(Map.of("scroll_id", List.of(id)))));
    }

    private static Request of(String method, String path, Body body) {
        return new Request(method, "/" + path, body, DEFAULT_LIMIT, new byte[0]);
    }

    private static String reading(String endpoint) {
        if (!READING_ENDPOINT.matcher(endpoint).matches()) {
            throw new IllegalArgumentException("Not an endpoint that only reads: " + endpoint);
        }
        return endpoint;
    }

    /** With a URL parameter. */
    public Request with(String name, Object value) {
        String parameter = (target.contains("?") ? "&" : "?") + name + "=" + encoded(value.toString());
        return new Request(method, target + parameter, body, limit, spare);
    }

    /** A longer reply fails with {@link ClusterCode#CLUSTER_REPLY_TOO_LARGE}, without being held. */
    public Request limitedTo(int replyBytes) {
        return new Request(method, target, body, replyBytes, spare);
    }

    /** The reply goes into this array if it fits. */
    public Request into(byte[] array) {
        return new Request(method, target, body, limit, array);
    }

    /** Names or patterns as one step of a path. */
    public static String path(List<String> names) {
        // No name would mean every index, and one with an underscore first would be another endpoint.
        if (names.isEmpty() || names.stream().anyMatch(name -> name.isEmpty() || name.startsWith("_"))) {
            throw new IllegalArgumentException("Not names of indices: " + names);
        }
        return Lists.join(names, Request::encoded, ",");
    }

    /** The names in order, in lists of at most {@code most} that each fit a request line. */
    public static List<List<String>> batches(Collection<String> names, int most) {
        List<List<String>> batches = new ArrayList<>();
        int bytes = 0;
        for (String name : names) {
            int length = encoded(name).length() + 1;
            if (batches.isEmpty()
                    || bytes + length > NAME_BYTES_PER_LINE
                    || batches.get(batches.size() - 1).size() == most) {
                batches.add(new ArrayList<>());
                bytes = 0;
            }
            batches.get(batches.size() - 1).add(name);
            bytes += length;
        }
        return batches;
    }

    static String encoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%3A", ":");
    }

    boolean takes(SearchOption option) {
        return body.takes.test(option);
    }

    /** @param options of those that it {@link #takes} */
    Request with(Set<SearchOption> options) {
        Request written = new Request(method, target, Body.of(body.text.apply(options)), limit, spare);
        return options.contains(SearchOption.FROZEN_INDICES)
                ? written.with(SearchOption.FROZEN_INDICES.key, false)
                : written;
    }

    boolean isRoot() {
        return target.equals("/");
    }

    int limit() {
        return limit;
    }

    byte[] spare() {
        return spare;
    }

    Http.Call to(ClusterAccess access) {
        Map<String, String> headers = new HashMap<>(Map.of("Accept", "application/json"));
        access.credentials().header().ifPresent(login -> headers.put("Authorization", login));
        String text = body.text.apply(Set.of());
        if (!text.isEmpty()) {
            headers.put("Content-Type", text.endsWith("\n") ? "application/x-ndjson" : "application/json");
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        Http.Body content = new Http.Body(new ByteArrayInputStream(bytes), bytes.length);
        return new Http.Call(method, URI.create(access.address() + target), headers, content, access.timeout());
    }

    /** The method and the path, with a long list of names cut short. */
    @Override
    public String toString() {
        return method + " " + Address.withoutQuery(target).replaceFirst(",[^/]*", ",...");
    }
}
