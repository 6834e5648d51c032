package io.es2doris.core.record;

import io.es2doris.core.cutover.Build;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.state.StateFiles;
import io.es2doris.core.text.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The cut-overs of one table name.
 *
 * @param origin of the last
 * @param unfinished whether the last has yet to be swapped in
 * @param builds the text of each build's file, by its id, without which another machine could not swap back
 */
record Rebuild(Origin origin, RunNote run, Map<Long, String> builds, boolean unfinished) {
    private static final String FILE = "\\d{1,18}\\.json";

    /** The table that the last swap put aside, if it is still there. */
    Optional<String> kept(String table, Set<String> existing) {
        return builds.keySet().stream()
                .sorted(Comparator.reverseOrder())
                .map(id -> new Build(table, id, "", "", Build.Phase.DONE).kept())
                .filter(existing::contains)
                .findFirst();
    }

    static Map<Long, String> buildsBeside(Path journal) throws MigrationException {
        Map<Long, String> builds = new TreeMap<>();
        for (Path file : StateFiles.list(Build.folderBeside(journal))) {
            String name = file.getFileName().toString();
            if (name.matches(FILE)) {
                builds.put(Long.valueOf(name.replace(".json", "")), TextFiles.read(file));
            }
        }
        return builds;
    }

    void restoreBeside(Path journal) throws MigrationException {
        for (Map.Entry<Long, String> build : builds.entrySet()) {
            Path file = Build.folderBeside(journal).resolve(build.getKey() + ".json");
            if (!Files.exists(file)) {
                StateFiles.write(file, build.getValue());
            }
        }
    }
}
