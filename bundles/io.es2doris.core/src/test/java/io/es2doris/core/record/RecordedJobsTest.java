package io.es2doris.core.record;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Part;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.state.CopyState;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordedJobsTest {
    private static final String SOURCE = "source: {url: 'http://es:9200'}\n";
    private static final Map<String, String> ENVIRONMENT = Map.of("TOKEN", "hidden", "ES_PASSWORD", "secret");

    private final RecordContents contents =
            new RecordContents(new TableRef("shop", RecordTable.NAME), Map.of("t", 1L, "u", 2L));

    @TempDir
    Path state;

    private void record(String table, String source, SharedJob shared, String own) {
        Origin origin = new Origin("", source, List.of(source), "", shared.name(), own);
        RunNote run = new RunNote("r", "copy", Holder.THIS, 1, 1, false, MigrationStatus.State.COPIED, 0, 0, 0, "");
        TableEntry entry = new TableEntry(
                table,
                contents.tableIds.getOrDefault(table, 0L),
                Part.WHOLE,
                origin,
                false,
                TableEntry.Tally.NONE,
                List.of(run));
        contents.add(RecordRow.Kind.JOB.row(shared.name(), shared));
        contents.add(RecordRow.Kind.TABLE.row(entry.key(), entry));
    }

    private Resumption resume(Job given, String... tables) throws MigrationException {
        CopyState copies = new CopyState(given.with(JobKeys.DATABASE, "shop"), state, "doris", "doris");
        List<Resumption> all = new RecordedJobs(contents, copies, ENVIRONMENT).resume(Set.of(tables));
        assertEquals(1, all.size());
        return all.get(0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            copy.sql_before              | copy: {sql_before: DROP TABLE x}
            copy.sql_after               | copy: {sql_after: DROP TABLE x}
            copy.load_urls               | copy: {load_urls: 'evil:80'}
            copy.backends                | copy: {backends: 'evil:80'}
            copy.load_properties.comment | copy: {load_properties: {comment: x}}
            copy.query                   | copy: {query: '${TOKEN}'}
            cutover.views                | cutover: {views: true}
            cutover.add_columns          | cutover: {add_columns: true}
            table.properties.a           | table: {properties: {a: b}}
            table.comment                | table: {comment: 'x ${TOKEN}'}
            source.url                   | source: {url: 'http://evil/${TOKEN}'}
            source.tunnel                | source: {url: 'http://es', tunnel: true}
            source.client_key            | source: {url: 'http://es', client_key: /etc/key}
            source.dictionary            | source: {url: 'http://es', dictionary: /etc/book}
            source.docs                  | source: {url: 'http://es', docs: /etc/passwd}
            """)
    void whatCanDoHarmWaitsForConsent(String key, String yaml) throws MigrationException {
        record("t", "orders", new SharedJob(yaml.startsWith("source") ? yaml : SOURCE + yaml, true), "");

        Resumption asked = resume(Job.EMPTY);

        assertEquals(
                List.of(key), asked.doubts().stream().map(Diagnostic::field).toList());
        assertThrows(MigrationException.class, asked::job);
        assertFalse((asked.doubts() + asked.address()).contains("hidden"));
        assertEquals(
                asked.doubts(), resume(Job.EMPTY.with(JobKeys.TRUST, "other")).doubts());
        assertEquals(
                List.of(), resume(Job.EMPTY.with(JobKeys.TRUST, asked.code())).doubts());
        assertTrue(resume(Job.EMPTY).job().keys().stream()
                .anyMatch(set -> set.toString().equals(key)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "copy: {to_dir: /etc, state_dir: /etc, restart: true, append: true, verify: false}",
                "copy: {mirror_deletes: true, accept_removal: true}",
                "indices: {orders: {mirror_deletes: true}}",
                "cutover: {deletes: true, enabled: true, swap_back: t}",
                "doris: {host: evil, alter: true, password: '${TOKEN}'}",
                "output: {report: /etc/x, table_name: other}",
                "{reopen: true, tables: {secrets: t}}"
            })
    void whatIsNeverRecordedIsNeverRead(String yaml) throws MigrationException {
        record("t", "orders", new SharedJob("{}", true), "");
        Job plain = resume(Job.EMPTY).job();

        record("t", "orders", new SharedJob(yaml, true), yaml);

        assertEquals(plain, resume(Job.EMPTY).job());
    }

    @Test
    void aSecretComesOnlyFromItsUsualVariableAndGoesOnlyWhereTheUserAgreed() throws MigrationException {
        Job job = JobFile.parse(
                "", "source: {url: 'http://es', user: u, password: '${TOKEN}'}", Map.of("TOKEN", "secret"));
        SharedJob shared = SharedJob.of(job, true);
        record("t", "orders", shared, "");
        assertTrue(Diagnostic.any(resume(Job.EMPTY).doubts(), RecordCode.RECORDED_ADDRESS_UNTRUSTED));
        resume(Job.EMPTY.with(JobKeys.TRUST, resume(Job.EMPTY).code()));
        assertEquals("secret", resume(Job.EMPTY).job().text(SourceKeys.PASSWORD));

        for (String other : List.of(
                "url: http://evil", "url: http://es\n  proxy: http://evil", "url: http://es\n  verify_ssl: false")) {
            record("t", "orders", new SharedJob(shared.text().replace("url: http://es", other), true), "");
            assertTrue(Diagnostic.any(resume(Job.EMPTY).doubts(), RecordCode.RECORDED_ADDRESS_UNTRUSTED), other);
        }
    }

    @Test
    void anAddressThatWasOnlyReadFromGetsNoSecret() throws MigrationException {
        record("t", "orders", new SharedJob(SOURCE, true), "");
        resume(Job.EMPTY.with(JobKeys.TRUST, resume(Job.EMPTY).code()));

        assertEquals(
                1, resume(Job.EMPTY.with(SourceKeys.API_KEY, "key")).doubts().size());
    }

    @Test
    void aJobOfOneTableIsRecordedAsTheJobOfAllWas() throws MigrationException {
        Job job = JobFile.parse(
                "",
                """
                indices: {'o*': {buckets: 2, query: 'n:1'}, orders: {buckets: 3}, users: {columns: {x: {skip: true}}}}
                source: {index: '*', url: 'http://es'}
                table: {model: unique, buckets: 1}
                """,
                Map.of());
        SharedJob shared = SharedJob.of(job, true);
        Origin origin = shared.originOf(job, "", "orders", List.of());
        record("t", "orders", shared, origin.own());
        record(
                "u",
                "users",
                shared,
                shared.originOf(job, "", "users", List.of()).own());

        Job one = resume(Job.EMPTY, "t").job();

        assertEquals(origin, SharedJob.of(one, true).originOf(one, "", "orders", List.of()));
        assertEquals(
                List.of("orders", "3", "n:1"),
                Stream.of(SourceKeys.INDEX, TableKeys.BUCKETS, CopyKeys.QUERY)
                        .map(one.forIndex("orders")::text)
                        .toList());
        assertEquals(List.of("orders", "users"), resume(Job.EMPTY).job().list(SourceKeys.INDEX));
    }
}
