package io.es2doris.core.job;

import io.es2doris.core.copy.journal.Journal;
import io.es2doris.core.copy.journal.Ledger;
import io.es2doris.core.copy.journal.StateFiles;
import io.es2doris.core.copy.read.Part;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where one job's copy keeps its state: a journal for each table in {@code copies/TABLE/TARGET}, and the job itself in
 * {@code jobs/}.
 */
record CopyState(Job job, Path directory, String targetId, String targetName) {
    private static final int NAME_LENGTH = 40;
    private static final int DIGEST_LENGTH = 12;
    private static final String TARGET_FILE = "target";

    static CopyState of(Job job, Target target, Path stateDirectory) {
        Path directory = job.get(CopyKeys.STATE_DIR).orElse(stateDirectory).toAbsolutePath();
        return job.get(CopyKeys.TO_DIR)
                .map(folder -> folder.toAbsolutePath().normalize().toString())
                .map(folder -> new CopyState(job, directory, folder, folder))
                .orElseGet(() -> new CopyState(job, directory, target.id(), target.name()));
    }

    static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, DIGEST_LENGTH);
    }

    /** Readable, yet safe and distinct on any file system. */
    private static String folderName(String name, String identity) {
        String safe = name.replaceAll("[^\\w-]", "_");
        return safe.substring(0, Math.min(safe.length(), NAME_LENGTH)) + "-" + digest(identity);
    }

    private String part() {
        return job.get(CopyKeys.PART)
                .filter(part -> !part.isWhole())
                .map(Part::toString)
                .orElse("");
    }

    private String place() {
        return targetId + "\n" + job.text(JobKeys.DATABASE);
    }

    private Path journals(String table) {
        return directory.resolve("copies").resolve(folderName(table, table + "\n" + part()));
    }

    Path journal(String table) {
        return journals(table).resolve(folderName(job.text(JobKeys.DATABASE), place()));
    }

    Path rejects(String table) {
        String part = part().isEmpty() ? "" : ".part" + new CopySettings(job).part();
        return job.get(CopyKeys.TO_DIR)
                .map(folder -> folder.resolve(table + part + ".rejects.jsonl"))
                .orElseGet(() -> journal(table).resolve("rejects.jsonl"));
    }

    /** Labels a journal's folder with its target, for people and for {@link #unfinishedElsewhere}. */
    void label(String table) throws MigrationException {
        if (!job.has(CopyKeys.TO_DIR)) {
            Path file = journal(table).resolve(TARGET_FILE);
            String label = new TableRef(job.text(JobKeys.DATABASE), table) + " (" + targetName + ")\n";
            try {
                StateFiles.replace(file, out -> out.write(label.getBytes(StandardCharsets.UTF_8)));
            } catch (IOException e) {
                throw StateFiles.unwritable(file, e);
            }
        }
    }

    /** Another Doris or database that the same source was being copied to: more likely a slip than a second copy. */
    Optional<String> unfinishedElsewhere(TablePlan table) throws MigrationException {
        for (Path other : job.has(CopyKeys.TO_DIR) ? List.<Path>of() : StateFiles.list(journals(table.name()))) {
            if (!other.equals(journal(table.name()))
                    && Files.exists(other.resolve(TARGET_FILE))
                    && Journal.peek(other)
                            .filter(ledger -> ledger.hasBatches() && !ledger.hasRun(Ledger.COMPLETE))
                            .filter(ledger -> ledger.terms()
                                    .source()
                                    .equals(table.source().name()))
                            .isPresent()) {
                return Optional.of(TextFiles.read(other.resolve(TARGET_FILE)).strip());
            }
        }
        return Optional.empty();
    }

    /** Keeps the job, without its secrets, so that it can be offered again. */
    void save(List<String> tables, boolean finished) throws MigrationException {
        String sources = Stream.<Key<?>>of(
                        SourceKeys.FILE, SourceKeys.DOCS, SourceKeys.INDEX, JobKeys.TABLE_NAME, JobKeys.TABLE_PREFIX)
                .map(job::text)
                .collect(Collectors.joining("\n"));
        Path file = SavedCopy.folder(directory).resolve(digest(place() + "\n" + part() + "\n" + sources) + ".json");
        // Consent to remove rows, or to do without some, holds for one run.
        Job kept = job.without(CutoverKeys.DELETES)
                .without(CutoverKeys.ACCEPT_REJECTS)
                .without(CopyKeys.RESTART)
                .without(CopyKeys.STATE_DIR);
        for (Key<Path> key : List.of(SourceKeys.FILE, SourceKeys.DIR, SourceKeys.DOCS, CopyKeys.TO_DIR)) {
            kept = kept.has(key)
                    ? kept.with(
                            key, kept.get(key).orElseThrow().toAbsolutePath().toString())
                    : kept;
        }
        Map<String, Path> journals = new LinkedHashMap<>();
        tables.forEach(table -> journals.put(table, journal(table)));
        new SavedCopy(file, kept, targetId, targetName, journals, Instant.now(), finished).write();
    }
}
