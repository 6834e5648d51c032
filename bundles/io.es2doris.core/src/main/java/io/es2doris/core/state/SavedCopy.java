package io.es2doris.core.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.TextFiles;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A copy that a state directory remembers. Running its job again resumes it, or catches up if it was finished.
 *
 * @param job without its secrets
 * @param journals the folder of each table's
 */
public record SavedCopy(
        Path file,
        Job job,
        String targetId,
        String targetName,
        Map<String, Path> journals,
        Instant updated,
        boolean finished) {
    private static final int FORMAT_VERSION = 1;

    public static Path folder(Path stateDirectory) {
        return stateDirectory.resolve("jobs");
    }

    /** The newest first. */
    public static List<SavedCopy> in(Path stateDirectory) throws MigrationException {
        List<SavedCopy> copies = new ArrayList<>();
        for (Path file : StateFiles.list(folder(stateDirectory))) {
            if (file.toString().endsWith(".json")) {
                read(file).ifPresent(copies::add);
            }
        }
        copies.sort(Comparator.comparing(SavedCopy::updated).reversed());
        return copies;
    }

    public List<String> tables() {
        return List.copyOf(journals.keySet());
    }

    void write() throws MigrationException {
        ObjectNode saved = Json.MAPPER
                .createObjectNode()
                .put("version", FORMAT_VERSION)
                .put("job", JobFile.text(job))
                .put("targetId", targetId)
                .put("targetName", targetName)
                .put("updated", updated.toString())
                .put("finished", finished);
        Path folder = Objects.requireNonNull(file.getParent());
        ObjectNode tables = saved.putObject("journals");
        journals.forEach(
                (table, journal) -> tables.put(table, folder.relativize(journal).toString()));
        StateFiles.write(file, saved.toString());
    }

    /** None if it is of a later format. */
    static Optional<SavedCopy> read(Path file) throws MigrationException {
        JsonNode saved = Json.read(file.toString(), TextFiles.read(file));
        if (saved.path("version").asInt() != FORMAT_VERSION) {
            return Optional.empty();
        }
        Map<String, Path> journals = new LinkedHashMap<>();
        saved.path("journals")
                .forEachEntry((table, journal) -> journals.put(
                        table, file.resolveSibling(journal.asText()).normalize()));
        return Optional.of(new SavedCopy(
                file,
                JobFile.parse(file + " (job)", saved.path("job").asText(), System.getenv()),
                saved.path("targetId").asText(),
                saved.path("targetName").asText(),
                journals,
                Instant.parse(saved.path("updated").asText()),
                saved.path("finished").asBoolean()));
    }
}
