package io.es2doris.core.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.net.Http;
import io.es2doris.core.text.Secrets;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says what a reply means that is not the JSON asked for: the cluster's refusal, or someone else's answer. */
final class BadReply {
    static final int TEXT_BYTES = 8 << 10;

    private static final int REASON_LENGTH = 400;
    private static final Pattern TITLE = Pattern.compile("(?is)<title[^>]*>([^<]*)<");
    private static final Set<String> OVERLOADS =
            Set.of("circuit_breaking_exception", "es_rejected_execution_exception", "rejected_execution_exception");

    private final ClusterAccess access;
    private final Request request;
    private final Http.Response response;
    private final String text;
    private final String type;
    private final String reason;

    /** The first line of what Amazon's gateway says; empty if something else answered. */
    private final String gateway;

    private BadReply(ClusterAccess access, Request request, Http.Response response) {
        this.access = access;
        this.request = request;
        this.response = response;
        text = Reply.of(response).start(TEXT_BYTES);
        JsonNode body = Reply.of(response).tree();
        JsonNode error = body.path("error");
        String message = body.path("message").asText(body.path("Message").asText(""));
        // Further lines repeat the request, with its session token.
        gateway = response.status() == 403 || response.status() == 401
                ? message.lines().findFirst().orElse("")
                : "";
        JsonNode cause =
                error.path("root_cause").has(0) ? error.path("root_cause").path(0) : error;
        type = cause.path("type").asText("");
        Matcher title = TITLE.matcher(text);
        String words = isPage()
                ? (title.find() ? title.group(1) : "")
                : error.isObject()
                        ? cause.path("reason").asText(type)
                        : error.isTextual() ? error.asText() : gateway.isEmpty() ? text : gateway;
        String safe = Texts.oneLine(access.hideSecretsIn(words)).strip();
        reason = safe.length() > REASON_LENGTH ? safe.substring(0, REASON_LENGTH) + "..." : safe;
    }

    static ClusterException of(ClusterAccess access, Request request, Http.Response response) {
        BadReply reply = new BadReply(access, request, response);
        Optional<Diagnostic> login = reply.ofAws();
        // AWS says 403 of a bad login, which must not pass for a privilege that one can do without.
        return new ClusterException(
                login.orElseGet(reply::diagnostic),
                login.isPresent() ? 401 : response.status(),
                reply.type,
                reply.reason,
                "");
    }

    private Optional<Diagnostic> ofAws() {
        String address = access.address().toString();
        if (gateway.startsWith("User: anonymous") && !access.credentials().isPresent()) {
            return Optional.of(ClusterCode.AWS_SIGNATURE_NEEDED.at(address));
        }
        return access.credentials()
                .signer()
                .filter(any -> !gateway.isEmpty() && !gateway.startsWith("User: "))
                .map(any -> ClusterCode.AWS_SIGNATURE_REFUSED.at(address, reason));
    }

    private boolean isPage() {
        return text.startsWith("<");
    }

    private Diagnostic diagnostic() {
        String address = access.address().toString();
        int status = response.status();
        Map<String, String> headers = response.headers();
        String answer = ("HTTP " + status + " " + reason).strip();
        if (headers.containsKey("kbn-name") || headers.containsKey("osd-name")) {
            return ClusterCode.CLUSTER_IS_KIBANA.at(address);
        }
        if (status / 100 == 3) {
            String place = Secrets.address(headers.getOrDefault("Location", ""));
            return ClusterCode.CLUSTER_REDIRECTS.at(address, access.hideSecretsIn(place));
        }
        if (status == 401) {
            boolean sent = access.credentials().isPresent();
            return (sent ? ClusterCode.CLUSTER_LOGIN_REFUSED : ClusterCode.CLUSTER_LOGIN_NEEDED).at(address);
        }
        if (status == 407) {
            return ClusterCode.CLUSTER_PROXY_FAILED.at(access.firstHop(), status);
        }
        if (status == 429 || OVERLOADS.contains(type)) {
            return ClusterCode.CLUSTER_BUSY.at(address, answer);
        }
        if (status == 400 && !access.address().isTls() && type.isEmpty() && text.contains("HTTPS")) {
            return ClusterCode.CLUSTER_WANTS_HTTPS.at(address, answer);
        }
        if (isPage()) {
            return ClusterCode.CLUSTER_WEB_PAGE.at(address, answer);
        }
        if (status / 100 == 2 || (request.isRoot() && (status == 400 || status == 404))) {
            return ClusterCode.NOT_A_CLUSTER.at(address, "HTTP " + status);
        }
        if (status == 403 && !"index_closed_exception".equals(type)) {
            return ClusterCode.CLUSTER_FORBIDDEN.at(address, request, reason);
        }
        return ClusterCode.CLUSTER_REQUEST_FAILED.at(address, request, answer);
    }
}
