package io.es2doris.core.sink.doris;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.net.Http;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.sink.Extent;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Stream Load. A front end is asked, with no rows and no label, which back end to use, so that rows never travel twice
 * and the redirect, which holds the password, is never followed by a library.
 */
final class StreamLoad {
    private static final Duration QUICK = Duration.ofSeconds(20);

    private final DorisHttp http;
    private final List<Endpoint> addresses;
    private final List<Endpoint> backends;
    private final Map<String, String> headers;
    private final Duration timeout;
    private final Set<Endpoint> provedBackends = ConcurrentHashMap.newKeySet();
    private final AtomicInteger turn = new AtomicInteger();
    private volatile boolean reachedBackend;

    /** @param addresses front or back ends, used in turn; if the job names back ends, only asked about labels */
    StreamLoad(Job job, DorisHttp http, List<Endpoint> addresses) throws MigrationException {
        this.http = http;
        this.addresses = addresses;
        backends = Endpoint.parse(job.list(CopyKeys.BACKENDS), Endpoint.BACK_END_PORT);
        timeout = job.seconds(CopyKeys.LOAD_TIMEOUT);
        headers = LoadProperties.headers(job.byName(CopyKeys.LOAD_PROPERTY), timeout);
    }

    /** Loads nothing into the table, through the first address that works. It throws if none ever has. */
    Outcome sendNothing(TableRef table, Progress progress) throws MigrationException {
        int tries = Math.max(2, (backends.isEmpty() ? addresses : backends).size());
        for (int attempt = 1; ; attempt++) {
            try {
                return probe(table, progress);
            } catch (MigrationException e) {
                if (e.is(DorisCode.DORIS_NODE_ABSENT) || (attempt == tries && reachedBackend)) {
                    return unreached(e);
                } else if (attempt == tries || !e.is(LoadCode.FRONTEND_UNREACHABLE, LoadCode.BACKEND_UNREACHABLE)) {
                    throw e;
                }
            }
        }
    }

    private static Outcome unreached(MigrationException failure) throws MigrationException {
        if (!failure.is(LoadCode.FRONTEND_UNREACHABLE, LoadCode.BACKEND_UNREACHABLE, DorisCode.DORIS_NODE_ABSENT)) {
            throw failure;
        }
        return new Outcome(
                failure.is(LoadCode.FRONTEND_UNREACHABLE) ? Outcome.Kind.UNKNOWN : Outcome.Kind.ABSENT,
                failure.diagnostic().field() + ": " + failure.diagnostic().cause());
    }

    private Outcome probe(TableRef table, Progress progress) throws MigrationException {
        Endpoint backend = backend(table, progress);
        DorisHttp.Answer answer = putNothing(backend, table, progress);
        if (!answer.isFromDoris()) {
            throw LoadCode.BACKEND_UNREACHABLE.failure(backend.toString(), answer.complaint());
        }
        reachedBackend = true;
        return outcome(answer).withNoRows();
    }

    private Endpoint backend(TableRef table, Progress progress) throws MigrationException {
        if (!backends.isEmpty()) {
            return next(backends);
        }
        Endpoint address = next(addresses);
        if (provedBackends.contains(address)) {
            return address;
        }
        DorisHttp.Answer answer = putNothing(address, table, progress);
        if (answer.location().isPresent()) {
            Endpoint named = answer.location().get();
            if (address.isEncrypted() && !named.isEncrypted()) {
                throw LoadCode.BACKEND_NOT_ENCRYPTED.failure(named.toString());
            }
            return named;
        } else if (answer.json().has("Status")) {
            provedBackends.add(address);
            return address;
        } else if (!answer.isFromDoris()) {
            throw LoadCode.FRONTEND_UNREACHABLE.failure(address.toString(), answer.complaint());
        }
        Outcome refusal = outcome(answer).withNoRows();
        throw switch (refusal.kind()) {
            case REFUSED -> refusal.failure(table);
            case ABSENT -> refusal.failure(address);
            default -> LoadCode.BACKEND_UNREACHABLE.failure(address.toString(), refusal.reason());
        };
    }

    private Endpoint next(List<Endpoint> endpoints) {
        return endpoints.get(Math.floorMod(turn.getAndIncrement(), endpoints.size()));
    }

    Outcome send(TableRef table, String label, Extent lines, long rows, Progress progress) throws MigrationException {
        Endpoint backend;
        try {
            backend = backend(table, progress);
        } catch (MigrationException e) {
            return unreached(e);
        }
        Map<String, String> labelled = new TreeMap<>(headers);
        labelled.put("label", label);
        try (InputStream content = lines.open()) {
            Http.Body body = new Http.Body(content, lines.bytes());
            DorisHttp.Answer answer =
                    http.send("PUT", backend + path(table), labelled, body, timeout.plus(QUICK), progress);
            JsonNode reply = answer.json();
            if (!answer.isFromDoris()) {
                boolean absent = answer.status() == DorisHttp.Answer.NO_CONNECTION;
                return new Outcome(
                        absent ? Outcome.Kind.ABSENT : Outcome.Kind.UNKNOWN, backend + ": " + answer.complaint());
            } else if (isCommitted(reply) && reply.path("NumberLoadedRows").asLong() != rows) {
                throw LoadCode.LOAD_SHORT.failure(table.toString(), label, reply.path("NumberLoadedRows"), rows);
            }
            Outcome outcome = outcome(answer);
            return rows == 1 && outcome.kind() == Outcome.Kind.DIVISIBLE
                    ? explained(outcome, reply, backend, progress)
                    : outcome;

        } catch (IOException e) {
            throw TextFiles.unreadable(lines.file().toString(), e);
        }
    }

    /** The error log is asked of the back end that we reached, not of whatever host its URL names. */
    private Outcome explained(Outcome outcome, JsonNode reply, Endpoint backend, Progress progress)
            throws MigrationException {
        String detail = reply.path("FirstErrorMsg").asText("");
        Matcher log = Pattern.compile("/api/_load_error_log\\?file=[-\\w./%]+")
                .matcher(reply.path("ErrorURL").asText(""));
        if (detail.isEmpty() && log.find()) {
            DorisHttp.Answer answer = http.get(backend + log.group(), QUICK, progress);
            detail = answer.status() == 200 ? answer.body() : "";
        }
        return new Outcome(outcome.kind(), outcome.reason() + " " + http.safe(detail));
    }

    private static boolean isCommitted(JsonNode reply) {
        return List.of("Success", "Publish Timeout")
                .contains(reply.path("Status").asText(""));
    }

    private Outcome outcome(DorisHttp.Answer answer) {
        JsonNode reply = answer.json();
        if (isCommitted(reply)) {
            return Outcome.ofState(reply.path("Status").asText().equals("Success") ? "VISIBLE" : "COMMITTED");
        }
        String message = http.safe(Stream.of("Message", "msg", "data")
                .map(key -> reply.path(key).asText(""))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(": ")));
        return answer.status() == 401
                ? new Outcome(Outcome.Kind.REFUSED, "HTTP 401 " + message)
                : Outcome.ofError(message);
    }

    /** Nothing if no front end knows, or can be asked. */
    Optional<Outcome> state(String database, String label, Progress progress) throws MigrationException {
        String target = "/api/" + DorisHttp.encoded(database) + "/get_load_state?label=" + DorisHttp.encoded(label);
        for (Endpoint address :
                addresses.stream().filter(any -> !provedBackends.contains(any)).toList()) {
            DorisHttp.Answer answer = http.get(address + target, QUICK, progress);
            // Only the master knows, and a follower names it.
            Optional<Endpoint> master =
                    answer.location().filter(named -> named.isEncrypted() || !address.isEncrypted());
            JsonNode reply = (master.isPresent() ? http.get(master.get() + target, QUICK, progress) : answer).json();
            if (reply.path("code").asInt(-1) == 0) {
                return Optional.of(Outcome.ofState(reply.path("data").asText("")))
                        .filter(state -> !state.is(Outcome.Kind.UNKNOWN));
            }
        }
        return Optional.empty();
    }

    private DorisHttp.Answer putNothing(Endpoint to, TableRef table, Progress progress) throws MigrationException {
        return http.send("PUT", to + path(table), headers, Http.Body.NONE, QUICK, progress);
    }

    private static String path(TableRef table) {
        return "/api/" + DorisHttp.encoded(table.database()) + "/" + DorisHttp.encoded(table.table()) + "/_stream_load";
    }
}
