package io.es2doris.testkit;

import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;

/** The servers that all tests of one JVM share. Each starts when it is first asked for, and stops with the JVM. */
public enum SearchServers {
    /** Embedded, so by far the cheapest. */
    OPENSEARCH_2(() -> EmbeddedOpenSearch.launch()),
    ELASTICSEARCH_5(() -> process(Distribution.V5, false)),
    ELASTICSEARCH_6(() -> process(Distribution.V6, false)),
    /** With TLS, {@link SearchServer#ADMIN} and {@link SearchServer#READER}. */
    ELASTICSEARCH_7(() -> process(Distribution.V7, true)),
    /** This build answers {@code GET /} with 405. */
    ELASTICSEARCH_8(() -> process(Distribution.V8, false)),
    /** It needs a later Java than the build does, so it runs beside the tests, as the next does. */
    ELASTICSEARCH_9(null),
    OPENSEARCH_3(null);

    private static final Map<String, SearchServer> NAMED = new ConcurrentHashMap<>();

    @SuppressWarnings("ImmutableEnumChecker") // Starting on first use is the purpose of this enum.
    private final @Nullable Once server;

    SearchServers(@Nullable Supplier<SearchServer> starter) {
        this.server = starter == null ? null : new Once(starter);
    }

    /** Skips the test if the server is one that runs beside the tests, and no variable gives its address. */
    public SearchServer get() {
        String variable = name() + "_URL";
        return server != null
                ? server.get()
                : named(variable).orElseGet(() -> Assumptions.abort(variable + " is not set."));
    }

    /** The server of most tests, unless {@code SEARCH_URL} names another for them. */
    public static SearchServer openSearch() {
        return named("SEARCH_URL").orElseGet(OPENSEARCH_2::get);
    }

    private static Optional<SearchServer> named(String variable) {
        return Optional.ofNullable(System.getenv(variable))
                .map(url -> NAMED.computeIfAbsent(url, any -> new SearchServer(URI.create(url), false, null)));
    }

    private static SearchServer process(Distribution distribution, boolean secured) {
        return ElasticsearchProcess.startSmall(distribution, secured).server();
    }

    /** Remembers a failure too, so that a server that cannot start costs one wait and not one for each test. */
    private static final class Once {
        private final Supplier<SearchServer> starter;
        private @Nullable SearchServer server;
        private @Nullable RuntimeException failure;

        Once(Supplier<SearchServer> starter) {
            this.starter = starter;
        }

        synchronized SearchServer get() {
            if (failure != null) {
                throw new IllegalStateException("The server failed to start earlier.", failure);
            }
            if (server == null) {
                try {
                    server = starter.get();
                } catch (RuntimeException e) {
                    failure = e;
                    throw e;
                }
            }
            return server;
        }
    }
}
