package io.es2doris.core.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.net.Http;
import io.es2doris.core.net.Route;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** A cluster that has answered and accepted the login. Any number of threads may read from it; none can write. */
public final class Cluster implements AutoCloseable {
    private static final Texts TEXTS = Texts.beside(Cluster.class);
    private static final int RETRIES = 5;
    private static final long FIRST_PAUSE_MILLIS = 200;

    private final ClusterAccess access;
    private final Http http;
    private final JsonNode greeting;
    /** Those that searches carry, as far as the replies have shown. */
    private final Set<SearchOption> options = ConcurrentHashMap.newKeySet();

    private Cluster(ClusterAccess access, Http http, Progress progress) throws MigrationException {
        this.access = access;
        this.http = http;
        greeting = greet(progress);
        options.addAll(SearchOption.toTry(ServerVersion.of(greeting)));
    }

    public static Cluster open(ClusterAccess access, Route route, Progress progress) throws MigrationException {
        progress.begin(TEXTS.get("connecting", access.address()), Progress.UNKNOWN);
        Http http = access.client(route);
        try {
            return new Cluster(access, http, progress);
        } catch (MigrationException | RuntimeException e) {
            http.close();
            throw e;
        }
    }

    private JsonNode greet(Progress progress) throws MigrationException {
        Request root = Request.get("");
        Http.Response response = send(root, true, progress);
        JsonNode reply = Reply.of(response).tree();
        if (response.status() == 200 && ServerVersion.of(reply).isPresent()) {
            return reply;
        }
        ClusterException refusal = BadReply.of(access, root, response);
        if ((refusal.status() == 403 || refusal.status() == 405 || refusal.isBusy()) && answersSearches(progress)) {
            return MissingNode.getInstance();
        }
        throw refusal;
    }

    /** A user who may only read is refused the greeting, but may search a pattern that matches nothing. */
    private boolean answersSearches(Progress progress) throws MigrationException {
        JsonNode reply = Reply.of(send(Request.get(List.of("es2doris-no-such-index*"), "_search"), true, progress))
                .tree();
        return reply.has("_shards")
                || reply.path("error").path("type").asText("").equals("security_exception");
    }

    /** Without credentials. */
    public String address() {
        return access.address().toString();
    }

    /** Empty if the user may not see it. */
    public Optional<ServerVersion> version() {
        return ServerVersion.of(greeting);
    }

    /** One line that tells the user what answered. */
    public String description() {
        return Texts.oneLine(version()
                .map(version -> TEXTS.get(
                        "described", version, greeting.path("cluster_name").asText(""), address()))
                .orElseGet(() -> TEXTS.get("describedWithoutVersion", address())));
    }

    public List<Diagnostic> diagnostics() {
        return access.address().isTls() && !access.tls().verify()
                ? List.of(ClusterCode.CERT_CHECKS_OFF.at(address()))
                : List.of();
    }

    /** One attempt, with the reply as it came. */
    public Reply bytes(Request request, Progress progress) throws MigrationException {
        return Reply.of(accepted(request, progress));
    }

    /** One attempt. */
    public JsonNode json(Request request, Progress progress) throws MigrationException {
        boolean ambiguous =
                request.takes(SearchOption.UNREACHABLE_LIMIT) && !options.contains(SearchOption.UNREACHABLE_LIMIT);
        JsonNode tree = tree(request, progress);
        if (ambiguous && tree.findValues("terminated_early").stream().anyMatch(JsonNode::asBoolean)) {
            options.add(SearchOption.UNREACHABLE_LIMIT);
            return tree(request, progress);
        }
        return tree;
    }

    private JsonNode tree(Request request, Progress progress) throws MigrationException {
        Http.Response response = accepted(request, progress);
        JsonNode tree = Reply.of(response).tree();
        if (tree.isMissingNode()) {
            throw BadReply.of(access, request, response);
        }
        return tree;
    }

    /** As {@link #json}, but patiently. Not for a scroll page, which cannot be asked for twice. */
    public JsonNode ask(Request request, Progress progress) throws MigrationException {
        return patiently(() -> json(request, progress), progress);
    }

    /** A request, and whatever checks its reply. */
    public interface Attempt<T> {
        T run() throws MigrationException;
    }

    /**
     * Tries again after pauses that double, while the fault is one that passes. A time-out is not tried again: the
     * cluster may still be working on the first request.
     */
    public <T> T patiently(Attempt<T> attempt, Progress progress) throws MigrationException {
        for (int retry = 0; ; retry++) {
            try {
                return attempt.run();
            } catch (ClusterException e) {
                if (retry == RETRIES || !e.isTransient() || e.is(ClusterCode.CLUSTER_TIMEOUT)) {
                    throw e;
                }
                pause(FIRST_PAUSE_MILLIS << retry, progress);
            }
        }
    }

    private static void pause(long millis, Progress progress) throws MigrationException {
        try {
            for (long left = millis; left > 0; left -= Http.POLL_MILLIS) {
                progress.stopIfCancelled();
                Thread.sleep(Http.POLL_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw GeneralCode.CANCELLED.failure("");
        }
    }

    /** An option is given up for good only if the server refuses it by name, and then takes the request without it. */
    private Http.Response accepted(Request request, Progress progress) throws MigrationException {
        Set<SearchOption> sent = EnumSet.noneOf(SearchOption.class);
        options.stream().filter(request::takes).forEach(sent::add);
        Set<SearchOption> refused = EnumSet.copyOf(sent);
        Http.Response response;
        do {
            response = send(request.with(sent), false, progress);
        } while (response.status() == 400 && sent.removeIf(namedIn(Reply.of(response))));
        if (response.status() != 200 || Reply.of(response).start(64).startsWith("<")) {
            throw BadReply.of(access, request, response);
        }
        refused.removeAll(sent);
        options.removeAll(refused);
        return response;
    }

    private static Predicate<SearchOption> namedIn(Reply refusal) {
        String text = refusal.start(BadReply.TEXT_BYTES);
        return option -> text.contains("[" + option.key + "]");
    }

    private Http.Response send(Request request, boolean firstContact, Progress progress) throws MigrationException {
        try {
            return http.send(request.to(access), request.limit(), request.spare(), progress);
        } catch (Http.TooLarge e) {
            throw new ClusterException(
                    ClusterCode.CLUSTER_REPLY_TOO_LARGE.at(address(), request, Texts.bytes(request.limit())));
        } catch (IOException e) {
            throw new NetworkFaults(access, firstContact).of(e);
        }
    }

    /** Ends the requests that are under way, and the tunnel. */
    @Override
    public void close() {
        http.close();
    }

    @Override
    public String toString() {
        return description();
    }
}
