package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.text.Lists;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Asks one thing about indices, such as their settings. While many tables take short turns, a request also answers for those
 * that come next. An answer stands for a second, and only until its index is searched, so whoever looks again to check a
 * search always gets a new one.
 */
final class Lookahead {
    /** @param nanos when it was asked for */
    record Answer(long nanos, JsonNode body) {}

    private static final Duration STANDS_FOR = Duration.ofSeconds(1);
    private static final int AHEAD = 25;

    private final Searcher searcher;
    private final String pointer;
    private final Set<String> unasked = new LinkedHashSet<>();

    /** By index, the latest request about it. */
    private final Map<String, CompletableFuture<Answer>> requests = new HashMap<>();

    private Set<String> expected = Set.of();

    /** @param pointer to where a reply has its indices */
    Lookahead(Searcher searcher, String pointer) {
        this.searcher = searcher;
        this.pointer = pointer;
    }

    /** Forgets every answer. Those about other indices than these are never kept. */
    synchronized void expect(List<String> indices) {
        expected = Set.copyOf(indices);
        requests.clear();
        unasked.clear();
        unasked.addAll(indices);
    }

    synchronized void searched(String index) {
        requests.remove(index);
    }

    /**
     * By index, without those that the reply leaves out.
     *
     * @param indices that fit one request
     */
    Map<String, Answer> ask(List<String> indices, Function<List<String>, Request> question, Progress progress)
            throws MigrationException {
        Optional<Map<String, Answer>> standing = standing(indices);
        if (standing.isPresent()) {
            return standing.get();
        }
        List<String> more = withNext(indices);
        try {
            return send(indices, more, question, progress);
        } catch (ClusterException e) {
            if (e.isTransient() || more.size() == indices.size()) {
                throw e;
            }
            // Another table's index may be the one that is gone, closed or forbidden.
            return send(indices, indices, question, progress);
        }
    }

    private synchronized Optional<Map<String, Answer>> standing(List<String> indices) {
        Map<String, Answer> answers = new HashMap<>();
        for (String index : indices) {
            Answer reply =
                    requests.getOrDefault(index, new CompletableFuture<>()).getNow(null);
            if (reply == null || searcher.clock().hasPassed(STANDS_FOR, reply.nanos)) {
                return Optional.empty();
            }
            pick(index, reply, answers);
        }
        return Optional.of(answers);
    }

    private synchronized List<String> withNext(List<String> indices) {
        if (Collections.disjoint(unasked, indices)) {
            return indices;
        }
        indices.forEach(unasked::remove);
        List<String> next = unasked.stream().limit(AHEAD).toList();
        List<String> fitting =
                Request.batches(Lists.concat(indices, next), Integer.MAX_VALUE).get(0);
        fitting.forEach(unasked::remove);
        return fitting;
    }

    private Map<String, Answer> send(
            List<String> wanted, List<String> asked, Function<List<String>, Request> question, Progress progress)
            throws MigrationException {
        CompletableFuture<Answer> request = new CompletableFuture<>();
        synchronized (this) {
            // Before it is sent, so that a search that ends meanwhile takes the answer away.
            Lists.filter(asked, expected::contains).forEach(index -> requests.put(index, request));
        }
        Answer reply = new Answer(
                searcher.clock().nanos(),
                searcher.ask(question.apply(asked), progress).at(pointer));
        request.complete(reply);
        Map<String, Answer> answers = new HashMap<>();
        wanted.forEach(index -> pick(index, reply, answers));
        return answers;
    }

    private static void pick(String index, Answer reply, Map<String, Answer> answers) {
        if (reply.body.has(index)) {
            answers.put(index, new Answer(reply.nanos, reply.body.path(index)));
        }
    }
}
