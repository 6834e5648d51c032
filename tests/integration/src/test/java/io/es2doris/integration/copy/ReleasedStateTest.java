package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.api.Migration;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.cutover.RebuiltTable;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.doris.Target;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.SavedCopy;
import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.Host;
import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.Login;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.SharedFiles;
import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.DorisDouble;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * What the first release wrote must open and go on. Its copy and its cutover were each killed just after Doris had
 * committed their second load of five rows; {@code doris.sql} is what Doris held then. Never write these files again.
 */
@Timeout(120)
class ReleasedStateTest {
    private static final String INDEX = "released-orders";
    private static final String INDEX_UUID = "dHBgIxIaRIqYtCOJW1MavQ";
    private static final Map<String, String> SECRETS = Map.of("ES_PASSWORD", "one", "DORIS_PASSWORD", "two");

    @TempDir
    Path folder;

    /** Today's Doris, under the id that the state knows it by. */
    private record KnownAs(String id, Target today) implements Target {
        @Override
        public String name() {
            return today.name();
        }

        @Override
        public Login login() {
            return today.login();
        }

        @Override
        public Connection connect(Progress progress) throws MigrationException {
            return today.connect(progress);
        }
    }

    private record OneConnection(Path stateDirectory, List<Target> targets) implements Host {
        @Override
        public Optional<Target> chosenTarget() {
            return Optional.empty();
        }

        @Override
        public Optional<String> chosenDatabase() {
            return Optional.empty();
        }

        @Override
        public void runInBackground(String title, Consumer<Progress> work) {
            work.accept(Progress.NONE);
        }
    }

    @BeforeEach
    void unpack() throws IOException {
        Path released = SharedFiles.checkout().resolve("tests/integration/src/test/resources/released");
        try (Stream<Path> files = Files.walk(released)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, folder.resolve(released.relativize(file)));
            }
        }
    }

    private Target restore(String name, Doris doris, SavedCopy saved) throws IOException {
        doris.execute(
                Files.readString(folder.resolve(name).resolve("doris.sql")).split(";\n", 0));
        return new KnownAs(
                saved.targetId(),
                new JdbcTarget(new Target.Login(doris.host(), doris.port(), doris.user(), doris.password())));
    }

    private static void assertEachOrderOnce(DorisDouble doris) {
        assertEquals(
                Rig.upTo(30),
                doris.column("SELECT n FROM orders").stream()
                        .map(Long::valueOf)
                        .sorted()
                        .toList());
        assertEquals(
                20,
                doris.labels().keySet().stream()
                        .filter(label -> label.startsWith("es2doris_"))
                        .mapToLong(doris::rowsOf)
                        .sum());
    }

    @Test
    void anUnfinishedCopyGoesOn() throws Exception {
        SearchServer es = SearchServers.openSearch();
        es.createIndexNamed(INDEX, Files.readString(folder.resolve("cutover/orders.json")));
        es.bulk(
                INDEX,
                IntStream.rangeClosed(1, 30)
                        .mapToObj(n -> "{\"index\": {\"_id\": \"%d\"}}\n{\"n\": %d, \"name\": \"order %d\"}\n"
                                .formatted(n, n, n))
                        .collect(Collectors.joining()));
        es.refresh(INDEX);
        Path state = folder.resolve("copy/state");
        SavedCopy saved = SavedCopy.in(state).get(0);
        assertEquals(
                5,
                Journal.peek(saved.journals().get(saved.tables().get(0)))
                        .orElseThrow()
                        .tally()
                        .loaded());
        try (DorisDouble doris = Doris.openDouble();
                FaultyProxy proxy = new FaultyProxy(es)) {
            proxy.on("_settings/index.uuid", HttpFault.rewrite(reply -> ((ObjectNode)
                                    reply.at("/" + INDEX + "/settings/index"))
                            .put("uuid", INDEX_UUID)))
                    .always();
            Job job = saved.job().with(SourceKeys.URL, proxy.url());
            Target target = restore("copy", doris, saved);

            RunResult<CopiedTable> result = Migration.of(job, target, state).copy(Progress.NONE);

            assertTrue(result.isComplete(), Rig.describe(result));
            assertEachOrderOnce(doris);
            assertTrue(SavedCopy.in(state).stream().allMatch(SavedCopy::finished));
        }
    }

    @Test
    void anUnfinishedCutoverGoesOnWithItsStagingTable() throws Exception {
        Path state = folder.resolve("cutover/state");
        SavedCopy saved = SavedCopy.in(state).get(0);
        Job job = saved.job()
                .with(SourceKeys.FILE, folder.resolve("cutover/orders.json").toString())
                .with(SourceKeys.DOCS, folder.resolve("cutover/orders.jsonl").toString())
                .with(TableKeys.COLUMN_TYPE.of("n"), "INT");
        try (DorisDouble doris = Doris.openDouble()) {
            Target target = restore("cutover", doris, saved);

            CutoverCase.only(Migration.of(job, target, state).cutover(Progress.NONE), RebuiltTable.Status.SWAPPED);

            assertEquals(Set.of("orders", "orders_old_20261231094319"), Set.copyOf(doris.tables()));
            assertEachOrderOnce(doris);
        }
    }

    @Test
    void aJobFileLoadsAndIsSavedAsItWas() throws Exception {
        Job job = JobFile.load(folder.resolve("job.yaml"), SECRETS).requireVariables();

        assertEquals("buyer", job.forIndex("orders").text(TableKeys.COLUMN_NAME.of("customer.name")));
        assertEquals(Files.readString(folder.resolve("job.yaml")), JobFile.text(job));
    }

    @Test
    void theWizardRecallsItsSourceAndConnection() throws Exception {
        Target last = JdbcTarget.of(Job.EMPTY.with(JobKeys.DORIS_HOST, "doris.example.com"));
        Draft draft = new Draft(new OneConnection(folder, List.of(JdbcTarget.of(Job.EMPTY), last)));

        draft.remembered().recall();

        assertEquals(Optional.of("Production"), draft.remembered().sourceName());
        assertEquals("https://search.example.com:9200", draft.settings().text(SourceKeys.URL));
        assertEquals(Optional.of(last), draft.target());
    }
}
