package io.es2doris.core.compare;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.run.TableOutcome;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Map;

/**
 * What comparing one table with its source found.
 *
 * @param rejected documents that no row can hold
 * @param collapsed documents that another with the same key replaced
 * @param compared documents that were compared value by value
 * @param faults how many documents or rows have each kind of fault
 * @param findings the first few of each kind
 */
public record Verification(
        TableRef table,
        long documents,
        long rejected,
        long collapsed,
        long rows,
        long compared,
        Map<Finding.Kind, Long> faults,
        List<Finding> findings,
        List<Diagnostic> diagnostics)
        implements TableOutcome {
    private static final Texts TEXTS = Texts.beside(Verification.class);

    public Verification {
        faults = Map.copyOf(faults);
        findings = List.copyOf(findings);
        diagnostics = List.copyOf(diagnostics);
    }

    /** The comparison itself could not be made. */
    public static Verification failed(TableRef table, Diagnostic cause) {
        return new Verification(
                table, 0, 0, 0, 0, 0, Map.of(), List.of(), List.of(cause, VerifyCode.NOT_VERIFIED.at(table.table())));
    }

    public boolean passed() {
        return isDone();
    }

    /** @param passed what the caller makes of it, who may know why the sides differ */
    public Event verdict(boolean passed) {
        return new Event.Compared(passed, documents, rows, compared);
    }

    public long count(Finding.Kind kind) {
        return faults.getOrDefault(kind, 0L);
    }

    /** One line, without the table's name. */
    public String summary() {
        if (diagnostics.stream().anyMatch(found -> found.code() == VerifyCode.NOT_VERIFIED)) {
            return TEXTS.get("notVerified");
        }
        String counts = TEXTS.get("counts", Texts.count(documents), Texts.count(rows))
                + (rejected == 0 ? "" : TEXTS.get("rejected", Texts.count(rejected)))
                + (collapsed == 0 ? "" : TEXTS.get("collapsed", Texts.count(collapsed)));
        return TEXTS.get(passed() ? "passed" : "failed", counts, Texts.count(compared));
    }

    /** The summary, then a line for each finding. */
    @Override
    public String report() {
        return Texts.oneLine(table + ": " + summary())
                + Lists.join(findings, finding -> "\n  " + finding.line(), "")
                + "\n";
    }
}
