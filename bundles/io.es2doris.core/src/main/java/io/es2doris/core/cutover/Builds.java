package io.es2doris.core.cutover;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalCode;
import io.es2doris.core.state.StateFiles;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The record of one table's rebuilds, a file for each, which one process at a time may hold. */
final class Builds implements AutoCloseable {
    private static final int FORMAT_VERSION = 1;

    /** For a build with children, which an earlier release would swap back without them. */
    private static final int CHILDREN_VERSION = 2;

    private final Path folder;
    private final String table;
    /** Held for its lock alone. */
    private final Journal lock;

    Builds(Path folder, String table) throws MigrationException {
        this.folder = folder;
        this.table = table;
        try {
            lock = Journal.open(folder, false);
        } catch (MigrationException e) {
            throw e.is(JournalCode.COPY_RUNNING) ? CutoverCode.CUTOVER_RUNNING.failure(table) : e;
        }
    }

    Optional<Build> latest(Predicate<Build> condition) throws MigrationException {
        List<Build> builds = new ArrayList<>();
        for (Path file : StateFiles.list(folder)) {
            if (file.toString().endsWith(".json")) {
                builds.add(read(file));
            }
        }
        return builds.stream().filter(condition).max(Comparator.comparingLong(Build::id));
    }

    Build begin(String settings, List<String> children) throws MigrationException {
        return save(
                Build.begin(table, latest(any -> true).map(Build::id).orElse(0L), settings, children),
                Build.Phase.BUILDING);
    }

    Build save(Build build, Build.Phase phase) throws MigrationException {
        Build next = new Build(table, build.id(), build.mark(), build.settings(), phase, build.children());
        ObjectNode saved = Json.MAPPER.valueToTree(next);
        StateFiles.write(
                folder.resolve(build.id() + ".json"),
                saved.put("version", next.children().isEmpty() ? FORMAT_VERSION : CHILDREN_VERSION)
                        .toString());
        return next;
    }

    private Build read(Path file) throws MigrationException {
        JsonNode saved = Json.read(file.toString(), TextFiles.read(file));
        Build.Phase phase = Stream.of(Build.Phase.values())
                .filter(known -> known.name().equals(saved.path("phase").asText()))
                .filter(any -> Set.of(FORMAT_VERSION, CHILDREN_VERSION)
                                .contains(saved.path("version").asInt())
                        && !saved.path("mark").asText().isBlank())
                .findFirst()
                .orElseThrow(() -> CutoverCode.CUTOVER_STATE_UNREADABLE.failure(file.toString()));
        String mark = saved.path("mark").asText();
        return new Build(
                table,
                saved.path("id").asLong(),
                mark,
                saved.path("settings").asText(),
                phase,
                saved.path("children").valueStream().map(JsonNode::asText).toList());
    }

    @Override
    public void close() {
        lock.close();
    }
}
