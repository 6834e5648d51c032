package io.es2doris.core.record;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.state.StateFiles;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.TextFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The recorded jobs that a state directory's user has run or agreed to. Its file has a line for each, of two digests: what
 * it is about, and what was agreed.
 */
final class Trust {
    private static final String FILE = "trusted";
    private static final String TITLE = "es2doris trust 1";

    private final Path file;
    private final String database;
    private final Map<String, String> agreed = new LinkedHashMap<>();

    /** Since it was read; empty for consent that is withdrawn. */
    private final Map<String, String> changes = new LinkedHashMap<>();

    /** What a user can agree to. */
    enum Matter {
        JOB,
        REBUILD,
        MIRRORING
    }

    Trust(CopyState state) throws MigrationException {
        file = state.directory().resolve(FILE);
        database = state.job().text(JobKeys.DATABASE);
        read();
    }

    private void read() throws MigrationException {
        agreed.clear();
        List<String> lines = Files.exists(file) ? TextFiles.read(file).lines().toList() : List.of();
        if (lines.contains(TITLE)) {
            lines.stream()
                    .map(line -> line.split(" ", -1))
                    .filter(pair -> pair.length == 2)
                    .forEach(pair -> agreed.put(pair[0], pair[1]));
        }
    }

    static String digest(Object... parts) {
        try {
            byte[] text = Json.MAPPER.valueToTree(parts).toString().getBytes(StandardCharsets.UTF_8);
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text), 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** All that decides what a run reads and does. A family's indices come and go. */
    static String terms(Origin origin) {
        return digest(origin.job(), origin.source(), origin.own());
    }

    /** @param subject an entry's key, or the table of a rebuild */
    boolean covers(Matter matter, String subject, Origin origin) {
        return terms(origin).equals(agreed.get(digest(matter, database, subject)));
    }

    void set(Matter matter, String subject, Origin origin, boolean agrees) {
        String about = digest(matter, database, subject);
        String before = agrees ? agreed.put(about, terms(origin)) : agreed.remove(about);
        if (!Objects.equals(before, agreed.get(about))) {
            changes.put(about, agreed.getOrDefault(about, ""));
        }
    }

    /** It keeps what other runs have saved meanwhile. Of two processes that save at one moment, one is asked again. */
    void save() throws MigrationException {
        if (changes.isEmpty()) {
            return;
        }
        synchronized (Trust.class) {
            read();
            agreed.putAll(changes);
            agreed.values().removeIf(String::isEmpty);
            Stream<String> lines = agreed.entrySet().stream().map(line -> line.getKey() + " " + line.getValue() + "\n");
            StateFiles.write(file, TITLE + "\n" + lines.collect(Collectors.joining()));
        }
        changes.clear();
    }
}
