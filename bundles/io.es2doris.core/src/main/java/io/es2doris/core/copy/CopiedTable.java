package io.es2doris.core.copy;

import io.es2doris.core.compare.Verification;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.run.TableOutcome;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * What became of one table's documents. The counts are of every run of its journal, and read = loaded + rejected.
 *
 * @param loadedNow by this run
 * @param rescued values in {@code _rescued}, by field
 */
public record CopiedTable(
        TableRef table,
        Status status,
        long read,
        long loaded,
        long rejected,
        long loadedNow,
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

    /** A line, if there are several. */
    static String totals(List<CopiedTable> tables) {
        long done = tables.stream().filter(CopiedTable::isDone).count();
        long read = tables.stream().mapToLong(CopiedTable::read).sum();
        long loaded = tables.stream().mapToLong(CopiedTable::loaded).sum();
        long rejected = tables.stream().mapToLong(CopiedTable::rejected).sum();
        return tables.size() > 1
                ? TEXTS.get("summary.total", done, tables.size(), counts(read, loaded, rejected)) + "\n"
                : "";
    }

    private static String counts(long read, long loaded, long rejected) {
        return TEXTS.get("summary.counts", Texts.count(read), Texts.count(loaded), Texts.count(rejected));
    }

    /** A line, and an indented one for each thing more that there is to say. */
    public String summary() {
        StringJoiner lines = new StringJoiner("\n  ");
        lines.add(TEXTS.get(
                "summary." + status,
                table,
                counts(read, loaded, rejected),
                Texts.count(loadedNow),
                Texts.time(elapsed)));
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
