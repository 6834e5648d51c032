package io.es2doris.core.copy.load;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.net.Http;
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
public final class StreamLoad {
    private static final Texts TEXTS = Texts.beside(StreamLoad.class);
    private static final Duration QUICK = Duration.ofSeconds(20);

    private final DorisHttp http;
    private final List<Endpoint> addresses;
    private final List<Endpoint> backends;
    private final Map<String, String> headers;
    private final Duration timeout;
    private final Set<Endpoint> provedBackends = ConcurrentHashMap.newKeySet();
    private final AtomicInteger turn = new AtomicInteger();
    private volatile boolean reachedBackend;

    /**
     * @param addresses front or back ends, used in turn
     * @param backends if any, rows go to these in turn, and the addresses are only asked about labels
     */
    public StreamLoad(
            DorisHttp http,
            List<Endpoint> addresses,
            List<Endpoint> backends,
            Map<String, String> properties,
            Duration timeout) {
        this.http = http;
        this.addresses = List.copyOf(addresses);
        this.backends = List.copyOf(backends);
        this.timeout = timeout;
        headers = new TreeMap<>(LoadProperties.headers(properties, timeout));
        headers.put("Expect", "100-continue");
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
                } else if (attempt == tries || !isUnreachable(e)) {
                    throw e;
                }
            }
        }
    }

    private static boolean isUnreachable(MigrationException failure) {
        return failure.is(LoadCode.FRONTEND_UNREACHABLE) || failure.is(LoadCode.BACKEND_UNREACHABLE);
    }

    private static Outcome unreached(MigrationException failure) throws MigrationException {
        if (!isUnreachable(failure) && !failure.is(DorisCode.DORIS_NODE_ABSENT)) {
            throw failure;
        }
        return new Outcome(
                failure.is(LoadCode.FRONTEND_UNREACHABLE) ? Outcome.Kind.UNKNOWN : Outcome.Kind.ABSENT,
                failure.diagnostic().field() + ": " + failure.diagnostic().cause());
    }

    private Outcome probe(TableRef table, Progress progress) throws MigrationException {
        Endpoint backend = backend(table, progress);
        try {
            DorisHttp.Answer answer = putNothing(backend, table, progress);
            if (!isFromDoris(answer)) {
                throw new DorisHttp.Silence(
                        answer.location().isPresent()
                                ? TEXTS.get("redirected")
                                : TEXTS.get("notDoris", answer.status()));
            }
            reachedBackend = true;
            return outcome(answer).withNoRows();
        } catch (DorisHttp.Silence e) {
            throw LoadCode.BACKEND_UNREACHABLE.failure(backend.toString(), e.reason());
        }
    }

    private Endpoint backend(TableRef table, Progress progress) throws MigrationException {
        if (!backends.isEmpty()) {
            return next(backends);
        }
        Endpoint address = next(addresses);
        if (provedBackends.contains(address)) {
            return address;
        }
        DorisHttp.Answer answer;
        try {
            answer = putNothing(address, table, progress);
        } catch (DorisHttp.Silence e) {
            throw LoadCode.FRONTEND_UNREACHABLE.failure(address.toString(), e.reason());
        }
        if (answer.location().isPresent()) {
            Endpoint named = answer.location().get();
            if (address.isEncrypted() && !named.isEncrypted()) {
                throw LoadCode.BACKEND_NOT_ENCRYPTED.failure(named.toString());
            }
            return named;
        } else if (answer.json().has("Status")) {
            provedBackends.add(address);
            return address;
        } else if (!isFromDoris(answer)) {
            throw LoadCode.FRONTEND_UNREACHABLE.failure(address.toString(), TEXTS.get("notDoris", answer.status()));
        }
        Outcome refusal = outcome(answer).withNoRows();
        throw switch (refusal.kind()) {
            case REFUSED -> LoadCode.LOAD_REFUSED.failure(table.toString(), refusal.reason());
            case ABSENT -> DorisCode.DORIS_NODE_ABSENT.failure(address.toString(), refusal.reason() + ".");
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
            if (isCommitted(reply) && reply.path("NumberLoadedRows").asLong() != rows) {
                throw LoadCode.LOAD_SHORT.failure(table.toString(), label, reply.path("NumberLoadedRows"), rows);
            }
            Outcome outcome = outcome(answer);
            return rows == 1 && outcome.kind() == Outcome.Kind.DIVISIBLE
                    ? explained(outcome, reply, backend, progress)
                    : outcome;
        } catch (DorisHttp.Silence e) {
            return new Outcome(e.isRefusal() ? Outcome.Kind.ABSENT : Outcome.Kind.UNKNOWN, backend + ": " + e.reason());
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
            try {
                DorisHttp.Answer answer = http.get(backend, log.group(), QUICK, progress);
                detail = answer.status() == 200 ? answer.body() : "";
            } catch (DorisHttp.Silence e) {
                return outcome;
            }
        }
        return new Outcome(outcome.kind(), outcome.reason() + " " + http.safe(detail));
    }

    private static boolean isCommitted(JsonNode reply) {
        return List.of("Success", "Publish Timeout")
                .contains(reply.path("Status").asText(""));
    }

    private static boolean isFromDoris(DorisHttp.Answer answer) {
        return answer.status() == 401
                || answer.json().has("Status")
                || answer.json().has("msg");
    }

    private Outcome outcome(DorisHttp.Answer answer) {
        JsonNode reply = answer.json();
        if (!isFromDoris(answer)) {
            return new Outcome(Outcome.Kind.UNKNOWN, TEXTS.get("notDoris", answer.status()));
        } else if (isCommitted(reply)) {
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

    /** Unknown, too, if no front end can be asked. */
    Outcome state(String database, String label, Progress progress) throws MigrationException {
        String target = "/api/" + DorisHttp.encoded(database) + "/get_load_state?label=" + DorisHttp.encoded(label);
        String reason = "";
        for (Endpoint address :
                addresses.stream().filter(any -> !provedBackends.contains(any)).toList()) {
            try {
                DorisHttp.Answer answer = http.get(address, target, QUICK, progress);
                // Only the master knows, and a follower names it.
                Optional<Endpoint> master =
                        answer.location().filter(named -> named.isEncrypted() || !address.isEncrypted());
                if (master.isPresent()) {
                    answer = http.get(master.get(), target, QUICK, progress);
                }
                if (answer.json().path("code").asInt(-1) == 0) {
                    return Outcome.ofState(answer.json().path("data").asText(""));
                }
            } catch (DorisHttp.Silence e) {
                reason = e.reason();
            }
        }
        return new Outcome(Outcome.Kind.UNKNOWN, reason);
    }

    private DorisHttp.Answer putNothing(Endpoint endpoint, TableRef table, Progress progress)
            throws DorisHttp.Silence, MigrationException {
        return http.send("PUT", endpoint + path(table), headers, Http.Body.NONE, QUICK, progress);
    }

    private static String path(TableRef table) {
        return "/api/" + DorisHttp.encoded(table.database()) + "/" + DorisHttp.encoded(table.table()) + "/_stream_load";
    }
}
