package io.es2doris.core.state;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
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
public record CopyState(Job job, Path directory, String targetId, String targetName) {
    private static final int NAME_LENGTH = 40;
    private static final int DIGEST_LENGTH = 12;
    private static final String TARGET_FILE = "target";

    public Optional<Ledger> ledger(String table) throws MigrationException {
        return Journal.peek(journal(table));
    }

    /** Of a copy that has written its table. */
    public Optional<Ledger> copied(String table) throws MigrationException {
        return ledger(table).filter(known -> known.hasBatches() || known.isComplete());
    }

    /** The table with the columns that its copy wrote, if there was one. */
    public TablePlan asCopied(TablePlan table) throws MigrationException {
        return copied(table.name())
                .map(known -> TableShapes.pin(table, known.terms().table()))
                .orElse(table);
    }

    /** The table as a copy that has begun will go on writing it, whatever today's profile suggests. */
    public TablePlan asBegun(TablePlan table) throws MigrationException {
        boolean goesOn = ledger(table.name())
                .filter(known -> job.isOn(CopyKeys.ENABLED) && !job.isOn(CopyKeys.RESTART) && known.hasBatches())
                .filter(known -> known.terms().settings().equals(CopyTerms.settings(job, table)))
                .isPresent();
        return goesOn ? asCopied(table) : table;
    }

    public CopyState with(Job other) {
        return new CopyState(other, directory, targetId, targetName);
    }

    /** Where the first release saved the jobs of cutovers. */
    public static Path ofCutovers(Path stateDirectory) {
        return stateDirectory.resolve("cutovers");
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
        return CopyKeys.part(job).isWhole() ? "" : CopyKeys.part(job).toString();
    }

    private String destination() {
        return targetId + "\n" + job.text(JobKeys.DATABASE);
    }

    private Path journals(String table) {
        return directory.resolve("copies").resolve(folderName(table, table + "\n" + part()));
    }

    public Path journal(String table) {
        return journals(table).resolve(folderName(job.text(JobKeys.DATABASE), destination()));
    }

    /** Inside its parent's, so that it moves with that and ends with it. */
    public static Path childJournal(Path parent, Ledger ledger, String path) {
        return parent.resolve("children").resolve(folderName(path, path + "\n" + ledger.run()));
    }

    /** A file that is there while a swap leaves it open which table has the name, and so which journal is its own. */
    public Path swapFlag(String table) {
        return journal(table).resolveSibling(journal(table).getFileName() + ".swapping");
    }

    /** Labels a journal's folder with its target, for people and for {@link #unfinishedElsewhere}. */
    public void label(String table) throws MigrationException {
        Path file = journal(table).resolve(TARGET_FILE);
        String label = new TableRef(job.text(JobKeys.DATABASE), table) + " (" + targetName + ")\n";
        try {
            StateFiles.createFolder(journal(table));
            Files.writeString(file, label);
        } catch (IOException e) {
            throw StateFiles.unwritable(file, e);
        }
    }

    /** Another Doris or database that the same source was being copied to: more likely a slip than a second copy. */
    public Optional<String> unfinishedElsewhere(TablePlan table) throws MigrationException {
        for (Path other : StateFiles.list(journals(table.name()))) {
            if (!other.equals(journal(table.name()))
                    && Files.exists(other.resolve(TARGET_FILE))
                    && Journal.peek(other)
                            .filter(ledger -> ledger.hasBatches() && !ledger.isComplete())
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
    public void save(List<String> tables, boolean finished) throws MigrationException {
        String sources = Stream.<Key<?>>of(
                        SourceKeys.FILE, SourceKeys.DOCS, SourceKeys.INDEX, JobKeys.TABLE_NAME, JobKeys.TABLE_PREFIX)
                .map(job::text)
                .collect(Collectors.joining("\n"));
        Path file =
                SavedCopy.folder(directory).resolve(digest(destination() + "\n" + part() + "\n" + sources) + ".json");
        // Consent to remove rows, or to do without some, holds for one run.
        Job kept = job.without(
                CutoverKeys.DELETES,
                CutoverKeys.ACCEPT_REJECTS,
                CopyKeys.ACCEPT_REMOVAL,
                CopyKeys.RESTART,
                CopyKeys.STATE_DIR);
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
