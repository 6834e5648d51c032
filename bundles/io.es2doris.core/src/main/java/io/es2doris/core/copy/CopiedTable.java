package io.es2doris.core.copy;

import io.es2doris.core.compare.Verification;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.run.TableOutcome;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * What became of one table's documents. The first three counts are of the versions that every run of its journal read,
 * and read = loaded + rejected; the verification counts documents and rows.
 *
 * @param loadedNow by this run, and likewise {@code rejectedNow}
 * @param rescued values in {@code _rescued}, by field
 */
public record CopiedTable(
        TableRef table,
        String source,
        Status status,
        long read,
        long loaded,
        long rejected,
        long loadedNow,
        long rejectedNow,
        Duration elapsed,
        Map<String, Long> rescued,
        Optional<Path> rejectsFile,
        Optional<Verification> verification,
        List<Diagnostic> diagnostics)
        implements TableOutcome {
    public enum Status {
        DONE,
        CANCELLED,
        FAILED,
        NOT_RUN
    }

    private static final Texts TEXTS = Texts.beside(CopiedTable.class);
    private static final int FIELDS_SHOWN = 5;
    private static final int FINDINGS_SHOWN = 10;

    public CopiedTable {
        rescued = Collections.unmodifiableMap(new TreeMap<>(rescued));
        diagnostics = List.copyOf(diagnostics);
    }

    @Override
    public boolean isDone() {
        return status == Status.DONE;
    }

    @Override
    public String report() {
        return summary() + "\n";
    }

    /** Its verification, or else that there is none. */
    public Verification verdict() {
        return verification.orElseGet(
                () -> Verification.notChecked(table, source, Instant.now(), Severity.ERROR.among(diagnostics)));
    }

    /** A line, if there are several. */
    static String totals(List<CopiedTable> tables) {
        long done = tables.stream().filter(CopiedTable::isDone).count();

        long loaded = tables.stream().mapToLong(CopiedTable::loadedNow).sum();
        long rejected = tables.stream().mapToLong(CopiedTable::rejectedNow).sum();
        return tables.size() > 1
                ? TEXTS.get("summary.total", done, tables.size(), counts(loaded, rejected)) + "\n"
                : "";
    }

    private static String counts(long loaded, long rejected) {
        return TEXTS.get("summary.counts", Texts.count(loaded + rejected), Texts.count(loaded), Texts.count(rejected));
    }

    /** A line, and an indented one for each thing more that there is to say. */
    public String summary() {
        StringJoiner lines = new StringJoiner("\n  ");
        lines.add(TEXTS.get("summary." + status, table, counts(loadedNow, rejectedNow), Texts.time(elapsed)));
        if (!rescued.isEmpty()) {
            List<String> fields = rescued.entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .map(field -> Texts.oneLine(field.getKey()) + " (" + Texts.count(field.getValue()) + ")")
                    .toList();
            lines.add(TEXTS.get("summary.rescued", Texts.list(fields, FIELDS_SHOWN)));
        }
        rejectsFile.ifPresent(file -> lines.add(TEXTS.get("summary.rejects", file)));
        verification.ifPresent(found -> {
            lines.add(found.summary());
            found.findings().stream().limit(FINDINGS_SHOWN).forEach(finding -> lines.add("  " + finding.line()));
        });
        return lines.toString();
    }
}
