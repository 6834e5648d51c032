package io.es2doris.core.compare;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.run.TableOutcome;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What comparing one table with its source found.
 *
 * @param findings the first few of each kind
 */
public record Verification(
        TableRef table,
        List<String> sources,
        Verdict verdict,
        Map<Tally, Long> counts,
        List<Finding> findings,
        Instant checkedAt,
        List<Diagnostic> diagnostics)
        implements TableOutcome {
    private static final Texts TEXTS = Texts.beside(Verification.class);
    private static final int EXAMPLES = 20;

    public Verification {
        sources = List.copyOf(sources);
        counts = Map.copyOf(counts);
        findings = List.copyOf(findings);
        diagnostics = List.copyOf(diagnostics);
    }

    /** No comparison was made, or none that still holds. */
    public static Verification notChecked(TableRef table, String source, Instant time, List<Diagnostic> reasons) {
        return new Verification(table, List.of(source), Verdict.NOT_CHECKED, Map.of(), List.of(), time, reasons);
    }

    public Verification with(Map<Tally, Long> moreCounts, List<Diagnostic> others) {
        Map<Tally, Long> all = new HashMap<>(counts);
        all.putAll(moreCounts);
        return new Verification(table, sources, verdict, all, findings, checkedAt, others);
    }

    /** With that of one of its children. */
    public Verification plus(Verification child) {
        Map<Tally, Long> all = new HashMap<>(counts);
        child.counts.forEach((what, count) -> all.merge(what, count, Long::sum));
        return new Verification(
                table,
                sources,
                verdict.worse(child.verdict),
                all,
                Lists.concat(findings, child.findings),
                checkedAt,
                Lists.concat(diagnostics, child.diagnostics));
    }

    public long count(Tally what) {
        return counts.getOrDefault(what, 0L);
    }

    public long documents() {
        return count(Tally.DOCUMENTS);
    }

    public long rows() {
        return count(Tally.ROWS);
    }

    public long missing() {
        return count(Tally.MISSING);
    }

    /** All the rows too many. */
    public long extra() {
        return count(Tally.EXTRA) + count(Tally.DELETED) + count(Tally.DOUBLED);
    }

    public long differing() {
        return count(Tally.DIFFERING);
    }

    public long rejected() {
        return count(Tally.REJECTED);
    }

    public Event event() {
        List<String> examples =
                findings.stream().limit(EXAMPLES).map(Finding::line).toList();
        // Beside the rows of deleted documents, newer writes are no fault either.
        boolean newer = verdict == Verdict.DIFFERS && isDone();
        return new Event.Compared(
                verdict,
                documents(),
                rows(),
                newer ? 0 : missing(),
                extra(),
                newer ? 0 : differing(),
                rejected(),
                count(Tally.COMPARED),
                examples);
    }

    /** One line, without the table's name. */
    public String summary() {
        String figures = Stream.of(Tally.values())
                .filter(what -> what.compareTo(Tally.ROWS) <= 0 || count(what) > 0)
                .filter(what -> what != Tally.COMPARED || verdict == Verdict.SAMPLED)
                .map(what -> TEXTS.get("count." + what, Texts.count(count(what))))
                .collect(Collectors.joining(TEXTS.get("comma") + " "));
        return counts.isEmpty() ? verdict.label() : TEXTS.get("summary", verdict.label(), figures);
    }

    /** The summary, then a line for each finding. */
    @Override
    public String report() {
        return Texts.oneLine(table + ": " + summary()) + Lists.join(findings, finding -> "\n  " + finding.line(), "")
                + "\n";
    }

    /** For scripts. */
    public static String json(List<Verification> tables) {
        ObjectNode all = Json.MAPPER.createObjectNode();
        ArrayNode list = all.putArray("tables");
        for (Verification found : tables) {
            ObjectNode table = list.addObject().put("name", found.table.table());
            found.sources.forEach(table.putArray("sources")::add);
            table.put("verdict", found.verdict.word());
            Stream.of(Tally.values())
                    .forEach(what -> table.put(what.name().toLowerCase(Locale.ROOT), found.count(what)));
            table.put("extra", found.extra()).put("checked_at", found.checkedAt.toString());
            Lists.map(found.findings, Finding::line).forEach(table.putArray("examples")::add);
        }
        return all.toPrettyString() + "\n";
    }
}
