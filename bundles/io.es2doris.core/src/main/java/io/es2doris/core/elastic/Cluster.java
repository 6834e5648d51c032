package io.es2doris.core.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Fault;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.HitParser;
import io.es2doris.core.document.SearchPage;
import io.es2doris.core.net.Http;
import io.es2doris.core.net.Route;
import java.io.IOException;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** A cluster that has answered and accepted the login. Any number of threads may read from it; none can write. */
public final class Cluster implements AutoCloseable {
    private static final Texts TEXTS = Texts.beside(Cluster.class);

    private final ClusterAccess access;
    private final Http http;
    private final RetryPolicy retries;
    private final JsonNode greeting;
    /** Those that searches carry, as far as the replies have shown. */
    private final Set<SearchOption> options = ConcurrentHashMap.newKeySet();

    private Cluster(ClusterAccess access, Http http, RetryPolicy retries, Progress progress) throws MigrationException {
        this.access = access;
        this.http = http;
        this.retries = retries;
        greeting = isCollection() ? greetCollection(progress) : greet(progress);
        // The version only spares a refusal. It may be hidden, and Elastic's serverless says 8.11 whatever it runs.
        if (isAtLeast(6, 0).orElse(true)) {
            options.add(SearchOption.EXACT_TOTALS);
        }
        if (isAtLeast(6, 6).orElse(!isCollection())) {
            options.add(SearchOption.FROZEN_INDICES);
        }
        if (isAtLeast(8, 0).orElse(!isCollection())) {
            options.add(SearchOption.VECTORS);
        }
    }

    public static Cluster open(ClusterAccess access, Route route, RetryPolicy retries, Progress progress)
            throws MigrationException {
        progress.begin(Step.CONNECT, access.address().toString(), Progress.UNKNOWN);
        Http http = access.client(route);
        try {
            return new Cluster(access, http, retries, progress);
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

    /** It has no greeting. A refusal with a type of OpenSearch's own comes from behind the login. */
    private JsonNode greetCollection(Progress progress) throws MigrationException {
        Request list = Request.get("_cat/indices").with("format", "json").with("h", "index");
        Http.Response response = send(list, true, progress);
        ClusterException refusal = BadReply.of(access, list, response);
        if (Reply.of(response).tree().isArray() || refusal.errorType().endsWith("_exception")) {
            return MissingNode.getInstance();
        }
        throw refusal.status() == 403 ? ClusterCode.AWS_COLLECTION_FORBIDDEN.failure(address()) : refusal;
    }

    /** Of Amazon OpenSearch Serverless, which has no scroll, shards, statistics or sequence numbers. */
    public boolean isCollection() {
        return access.credentials().areForCollection();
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

    Optional<Boolean> isAtLeast(int major, int minor) {
        return version().map(version -> version.isAtLeast(major, minor));
    }

    /** One line that tells the user what answered. */
    public String description() {
        String name = greeting.path("cluster_name").asText("");
        return Texts.oneLine(version()
                .map(version -> TEXTS.get("described", version, name, address()))
                .orElseGet(() ->
                        TEXTS.get(isCollection() ? "describedCollection" : "describedWithoutVersion", address())));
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

    /** The hits of a reply, with the values that were asked for beside their sources. */
    public SearchPage page(Reply reply, Collection<HitFields> asked) throws IOException {
        SearchPage page = HitParser.page(reply.bytes(), reply.length(), HitFields.completion(asked));
        countShards(page.envelope());
        return page;
    }

    /** A collection says of every search that it took no shards, which from any other server is a fault. */
    private JsonNode countShards(JsonNode reply) {
        if (isCollection()) {
            reply.path("responses").forEach(this::countShards);
            if (Searches.searchedNoShard(reply)) {
                reply.withObject("/_shards").put("total", 1).put("successful", 1);
            }
        }
        return reply;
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
        return countShards(tree);
    }

    /** As {@link #json}, with retries. Not for a scroll page, which cannot be asked for twice. */
    public JsonNode ask(Request request, Progress progress) throws MigrationException {
        return retries.run(() -> json(request, progress), e -> fault(e, Fault.PASSING), progress);
    }

    /** For a question that the caller can go without: only a lost connection is worth the policy's whole time. */
    public <T> T askIfAble(RetryPolicy.Attempt<T> question, Progress progress) throws MigrationException {
        return retries.run(question, e -> fault(e, Fault.MINOR), progress);
    }

    /** A time-out is not tried again: the cluster may still be working on the first request. */
    private static Fault fault(MigrationException e, Fault ofRefusal) {
        if (!(e instanceof ClusterException failed) || !failed.isTransient() || e.is(ClusterCode.CLUSTER_TIMEOUT)) {
            return Fault.LASTING;
        }
        return failed.status() == 0 ? Fault.PASSING : ofRefusal;
    }

    public RetryPolicy retries() {
        return retries;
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
            Http.Call call = request.to(access);
            Optional<AwsSigner> signer = access.credentials().signer();
            return http.send(
                    signer.isPresent() ? signer.get().sign(call) : call, request.limit(), request.spare(), progress);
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
