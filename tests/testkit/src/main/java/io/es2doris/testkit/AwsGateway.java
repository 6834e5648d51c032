package io.es2doris.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.es2doris.testkit.FaultyProxy.Request;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Stands in for Amazon's gateway in front of a real OpenSearch. It checks each signature by the published steps, without
 * the AWS SDK. As a serverless collection it serves only the documented operations, and hides the shards.
 *
 * @param service {@code es} or {@code aoss}
 */
public record AwsGateway(String service) implements HttpFault {
    public static final String REGION = "eu-west-1";
    public static final String KEY_ID = "AKIDSTANDIN";
    public static final String SECRET = "stand-in/secret+key";
    public static final String TOKEN = "stand-in/session+token==";

    private static final Pattern AUTHORIZATION = Pattern.compile(
            "AWS4-HMAC-SHA256 Credential=" + KEY_ID + "/(\\d{8})/\\S+, SignedHeaders=(\\S+), Signature=(\\w+)");
    private static final Pattern OF_COLLECTION = Pattern.compile("/_cat/indices(/[^/]+)?|/_resolve/index/[^/]+"
            + "|(/[^_/][^/]*)?/_(alias|mapping|settings|count|mget|msearch|search|search/point_in_time)");
    private static final Pattern NOT_IN_COLLECTION =
            Pattern.compile("scroll|preference|_seq_no|seq_no_primary_term|\"slice\"");

    @Override
    public Reply answer(Request request, Function<Request, Reply> server) {
        boolean collection = service.equals("aoss");
        String authorization = request.headers().getOrDefault("Authorization", "");
        Matcher signed = AUTHORIZATION.matcher(authorization);
        if (signed.matches() && signed.group(3).equals(signature(request, signed.group(1), signed.group(2)))) {
            return collection ? asCollection(request, server) : server.apply(request);
        } else if (collection) {
            return Reply.ofJson(
                    403, "{\"status\":403,\"error\":{\"reason\":\"403 Forbidden\",\"type\":\"Forbidden\"}}");
        } else if (authorization.isEmpty()) {
            return Reply.ofJson(403, "{\"Message\":\"User: anonymous is not authorized to perform: es:ESHttpGet\"}");
        }
        return Reply.ofJson(
                403,
                "{\"message\":\"The signature does not match.\\n\\nExpected:\\nx-amz-security-token:" + TOKEN + "\"}");
    }

    private static Reply asCollection(Request request, Function<Request, Reply> server) {
        if (!OF_COLLECTION.matcher(URI.create(request.target()).getRawPath()).matches()
                || NOT_IN_COLLECTION.matcher(request.target() + request.body()).find()) {
            return new Reply(404, "text/plain", "");
        }
        Reply reply = server.apply(request);
        String shardless = reply.body().replaceAll("(\"_shards\":\\{\"total\":)\\d+(,\"successful\":)\\d+", "$10$20");
        return new Reply(reply.status(), reply.contentType(), shardless);
    }

    private String signature(Request request, String day, String signedHeaders) {
        URI target = URI.create(request.target());
        Map<String, String> headers = request.headers();
        String payload = sha256(request.body());
        if (!payload.equals(headers.get("x-amz-content-sha256"))
                || !TOKEN.equals(headers.get("x-amz-security-token"))
                || !signedHeaders.contains("host")) {
            return "";
        }
        String canonical = String.join(
                "\n",
                request.method(),
                encoded(target.getRawPath()).replace("%2F", "/"),
                Stream.ofNullable(target.getRawQuery())
                        .flatMap(query -> Stream.of(query.split("&", -1)))
                        .map(pair -> encoded(URLDecoder.decode(pair, UTF_8)).replaceFirst("%3D", "="))
                        .sorted(Comparator.comparing(pair -> pair.substring(0, pair.indexOf('='))))
                        .collect(Collectors.joining("&")),
                Stream.of(signedHeaders.split(";", -1))
                        .map(name -> name + ":" + headers.get(name) + "\n")
                        .collect(Collectors.joining()),
                signedHeaders,
                payload);
        List<String> scope = List.of(day, REGION, service, "aws4_request");
        byte[] key = ("AWS4" + SECRET).getBytes(UTF_8);
        for (String step : scope) {
            key = hmac(key, step);
        }
        String text = String.join(
                "\n", "AWS4-HMAC-SHA256", headers.get("x-amz-date"), String.join("/", scope), sha256(canonical));
        return HexFormat.of().formatHex(hmac(key, text));
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~");
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] hmac(byte[] key, String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            return mac.doFinal(text.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
