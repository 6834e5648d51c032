package io.es2doris.integration.query;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.api.Migration;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.query.SearchedTable;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.types.DorisVersion;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An index of a real search server, its plan, and if asked its copy in Doris. */
final class SearchedCopy implements AutoCloseable {
    static final String TABLE = "searched";

    final SearchServer server;
    final String index;

    private Job job = Job.EMPTY;
    private @Nullable DorisSession session;

    SearchedCopy(SearchServer server, String definition, List<String> documents) throws MigrationException {
        this.server = server;
        index = server.createIndex("searched_" + UUID.randomUUID().toString().substring(0, 8), definition);
        server.index(index, documents);
        set(SourceKeys.URL, server.url()).set(SourceKeys.INDEX, index).set(JobKeys.TABLE_NAME, TABLE);
    }

    /** The double is no query engine, so these tests need a real Doris. */
    static Doris realDoris() {
        assumeTrue(System.getenv("DORIS_URL") != null, "Only a real Doris answers searches: set DORIS_URL.");
        return Doris.open();
    }

    /** The embedded server runs no scripts; SEARCH_URL may name one that does. */
    static SearchServer fullestServer() {
        String url = System.getenv("SEARCH_URL");
        return url == null ? SearchServers.openSearch() : SearchServer.at(url);
    }

    SearchedCopy set(Key<?> key, Object... values) throws MigrationException {
        job = job.with(key, Stream.of(values).map(String::valueOf).toList());
        return this;
    }

    SearchedTable planned(String version) throws MigrationException {
        return table(
                Migration.of(job.with(JobKeys.DORIS_VERSION, List.of(version)).with(CopyKeys.ENABLED, true)));
    }

    private static SearchedTable table(Migration migration) throws MigrationException {
        return SearchedTable.of(migration.convert(Progress.NONE).plan().tables().get(0), "");
    }

    /** Returns the table, whose rows {@link #query} then reads. */
    SearchedTable copy(Doris doris, Path state) throws MigrationException {
        set(JobKeys.DORIS_HOST, doris.host()).set(JobKeys.DORIS_PORT, doris.port());
        set(JobKeys.DORIS_USER, doris.user()).set(JobKeys.DORIS_PASSWORD, doris.password());
        set(JobKeys.DATABASE, doris.database()).set(CopyKeys.LOAD_URLS, doris.host() + ":" + doris.httpPort());
        Migration migration = Migration.of(job, JdbcTarget.of(job), state);
        DorisVersion version = migration.server(Progress.NONE).version();
        RunResult<CopiedTable> result = migration.copy(Progress.NONE);
        assertEquals(server.count(index), doris.count(job.text(JobKeys.TABLE_NAME)), result::toString);
        session = DorisSession.open(JdbcTarget.of(job), Progress.NONE);
        session.execute("USE " + doris.database());
        return planned(version.toString());
    }

    List<Map<String, String>> query(String sql) throws MigrationException {
        return Objects.requireNonNull(session).query(sql);
    }

    JsonNode search(JsonNode body) {
        return server.post("/" + index + "/_search", body.toString());
    }

    @Override
    public void close() {
        Optional.ofNullable(session).ifPresent(DorisSession::close);
        server.delete("/" + index);
    }
}
