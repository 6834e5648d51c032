package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.cli.Main;
import io.es2doris.core.api.Migration;
import io.es2doris.core.compare.Verification;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.Folders;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.DorisDouble;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A real search server behind a proxy, a Doris, a state directory, and a job that copies from one to the other. */
final class Rig<D extends Doris> implements AutoCloseable {
    static final String MAPPING =
            """
            {"properties": {"n": {"type": "long"}, "tags": {"type": "keyword"}, "at": {"type": "date"}}}""";
    static final String TABLE = "copied";

    final SearchServer es;
    final FaultyProxy proxy;
    final D doris;
    final Path state;
    Job job = Job.EMPTY;

    Rig(SearchServer es, D doris, Path folder) {
        this.es = es;
        this.doris = doris;
        proxy = new FaultyProxy(es);
        state = folder.resolve("state");
        set(SourceKeys.URL, proxy.url());
        set(JobKeys.DORIS_HOST, doris.host()).set(JobKeys.DORIS_PORT, doris.port());
        set(JobKeys.DORIS_USER, doris.user()).set(JobKeys.DORIS_PASSWORD, doris.password());
        set(JobKeys.DATABASE, doris.database()).set(JobKeys.TABLE_NAME, TABLE);
        set(CopyKeys.LOAD_URLS, doris.host() + ":" + doris.httpPort()).set(CopyKeys.RETRY_FOR, 20);
    }

    /** For tests that inject faults into Doris. */
    static Rig<DorisDouble> faulty(Path folder) {
        return new Rig<>(SearchServers.openSearch(), Doris.openDouble(), folder);
    }

    static Rig<Doris> plain(Path folder) {
        return new Rig<>(SearchServers.openSearch(), Doris.open(), folder);
    }

    Rig<D> set(Key<?> key, Object... values) {
        try {
            job = job.with(key, Stream.of(values).map(String::valueOf).toList());
        } catch (MigrationException e) {
            throw new AssertionError(e);
        }
        return this;
    }

    Rig<D> unset(Key<?> key) {
        job = job.without(key);
        return this;
    }

    /** The search with which a comparison ends. */
    static boolean closesComparison(FaultyProxy.Request request) {
        return request.body().contains("\"highest\"");
    }

    /** A search for the documents in a range of numbers. */
    static boolean readsWindow(FaultyProxy.Request request) {
        return request.body().contains("}},\"_doc\"]");
    }

    /** Copies that index in batches of 20, so that a small one has several. */
    Rig<D> from(String index, Model model) {
        return set(SourceKeys.INDEX, index).set(TableKeys.MODEL, model).set(CopyKeys.BATCH_ROWS, 20);
    }

    /** Makes the UNIQUE table beforehand as the first release would have, without {@code _batch}. */
    Rig<D> createAsFirstRelease() {
        try {
            Job copying = job.with(CopyKeys.ENABLED, true);
            Migration.of(copying, JdbcTarget.of(copying), state).createTables(Progress.NONE);
        } catch (MigrationException e) {
            throw new AssertionError(e);
        }
        doris.execute("ALTER TABLE " + TABLE + " DROP COLUMN _batch");
        return this;
    }

    static String document(int n) {
        return "{\"n\": " + n + ", \"tags\": [\"a\", \"b\"], \"at\": " + (1_700_000_000_000L + n * 1000L) + "}";
    }

    /** A new index whose documents have the ids and numbers from 1 to {@code count}. */
    static String numbered(SearchServer es, int shards, int count) {
        return numbered(es, SearchServer.uniqueName("copy"), shards, count);
    }

    static String numbered(SearchServer es, String name, int shards, int count) {
        es.createIndexNamed(
                name, "{\"settings\": {\"number_of_shards\": " + shards + "}, \"mappings\": " + MAPPING + "}");
        write(es, name, 1, count);
        return name;
    }

    static void write(SearchServer es, String index, int first, int last) {
        if (first <= last) {
            es.bulk(
                    index,
                    IntStream.rangeClosed(first, last)
                            .mapToObj(n -> "{\"index\": {\"_id\": \"" + n + "\"}}\n" + document(n) + "\n")
                            .collect(Collectors.joining()));
            es.refresh(index);
        }
    }

    RunResult<CopiedTable> run(Progress progress) {
        try {
            return Migration.of(job, JdbcTarget.of(job), state).copy(progress);
        } catch (MigrationException e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }

    RunResult<CopiedTable> run() {
        return run(Progress.NONE);
    }

    /** Starts the command line's copy in a JVM of its own, with a heap of 256 MB. */
    Process startInSmallHeap(String... wrapper) throws IOException, MigrationException {
        Path file = state.resolveSibling("job.yaml");
        JobFile.save(job.with(CopyKeys.STATE_DIR, state.toString()), file);
        List<String> command = new ArrayList<>(List.of(wrapper));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of("copy", "-f", file.toString()));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("DORIS_PASSWORD", doris.password());
        return builder.start();
    }

    /** Runs a copy of one table that must succeed. */
    CopiedTable copy() {
        RunResult<CopiedTable> result = run();
        assertTrue(result.isComplete(), () -> describe(result));
        CopiedTable table = result.tables().get(0);
        assertEquals(table.read(), table.loaded() + table.rejected());
        return table;
    }

    /** Runs a copy of one table that must end with this verdict, and returns what it found. */
    Verification endsAs(Verdict verdict) {
        RunResult<CopiedTable> result = run();
        assertEquals(verdict, result.tables().get(0).verdict().verdict(), () -> describe(result));
        return result.tables().get(0).verdict();
    }

    Verification verify() {
        try {
            return Migration.of(job, JdbcTarget.of(job), state)
                    .verify(Progress.NONE)
                    .tables()
                    .get(0);
        } catch (MigrationException e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }

    /** Runs a copy that must fail for that reason, and returns the message. */
    String fails(Code code) {
        List<Diagnostic> found;
        try {
            RunResult<CopiedTable> result =
                    Migration.of(job, JdbcTarget.of(job), state).copy(Progress.NONE);
            assertFalse(result.isComplete(), () -> describe(result));
            found = result.allDiagnostics();
        } catch (MigrationException e) {
            found = List.of(e.diagnostic());
        }
        List<Diagnostic> all = found;
        return all.stream()
                .filter(diagnostic -> diagnostic.code() == code)
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + code + " among "
                        + all.stream()
                                .filter(diagnostic -> diagnostic.severity() != Severity.NOTE)
                                .toList()))
                .message();
    }

    /** Runs a copy until the condition holds, and cancels it. */
    RunResult<CopiedTable> cancelWhen(BooleanSupplier condition) {
        RunResult<CopiedTable> result = run(condition::getAsBoolean);
        assertEquals(CopiedTable.Status.CANCELLED, result.tables().get(0).status(), () -> describe(result));
        return result;
    }

    static String describe(RunResult<CopiedTable> result) {
        return result.summary()
                + result.allDiagnostics().stream()
                        .map(found -> found.code() + " " + found.message())
                        .collect(Collectors.joining("\n"));
    }

    static boolean reports(CopiedTable table, Code code) {
        return table.diagnostics().stream().anyMatch(diagnostic -> diagnostic.code() == code);
    }

    List<Long> numbers() {
        return doris.column("SELECT n FROM " + TABLE).stream()
                .map(Long::valueOf)
                .sorted()
                .toList();
    }

    static List<Long> upTo(int count) {
        return LongStream.rangeClosed(1, count).boxed().toList();
    }

    /** Copies, and finds each of the numbers from 1 to {@code count} in the table once. */
    CopiedTable copiesExactly(int count) {
        CopiedTable table = copy();
        assertEquals(upTo(count), numbers());
        assertEquals(count, table.loaded());
        return table;
    }

    void loseState() {
        if (Files.exists(state)) {
            Folders.delete(state);
        }
    }

    List<Path> stateFiles(String regex) throws IOException {
        try (Stream<Path> files = Files.walk(state)) {
            return files.filter(file -> Files.isRegularFile(file)
                            && file.getFileName().toString().matches(regex))
                    .toList();
        }
    }

    @Override
    public void close() {
        proxy.close();
        doris.close();
    }
}
