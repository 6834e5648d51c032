package io.es2doris.core.compare;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts what a comparison meets, and keeps the first few faults of each kind. */
final class Findings {
    static final int KEPT = 100;
    private static final int NAMED_IN_DIAGNOSTIC = 10;
    private static final Texts TEXTS = Texts.beside(Findings.class);

    private final Map<Tally, Long> counts = new EnumMap<>(Tally.class);
    /** Without those that newer writes explain. */
    private final Map<Tally, Long> faults = new EnumMap<>(Tally.class);

    private final Map<Tally, List<Finding>> kept = new EnumMap<>(Tally.class);

    void count(Tally what, long count) {
        counts.merge(what, count, Long::sum);
    }

    long count(Tally what) {
        return counts.getOrDefault(what, 0L);
    }

    void behind(Tally kind) {
        count(kind, 1);
        count(Tally.BEHIND, 1);
    }

    /** One document's or row's fault, which may be in several fields. */
    void fault(List<Finding> details) {
        Tally kind = details.get(0).kind();
        count(kind, 1);
        faults.merge(kind, 1L, Long::sum);
        List<Finding> some = kept.computeIfAbsent(kind, first -> new ArrayList<>());
        some.addAll(details.subList(0, Math.min(details.size(), KEPT - some.size())));
    }

    void fault(Tally kind, Entry entry) {
        fault(List.of(Finding.of(kind, entry.identity())));
    }

    Set<Tally> kindsOfFault() {
        return faults.keySet();
    }

    Verification conclude(TableRef table, TablePlan plan, Verdict verdict, Instant time, List<Diagnostic> more) {
        List<Finding> examples = kept.values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing(Finding::kind).thenComparing(Finding::document))
                .toList();
        List<Diagnostic> diagnostics = new ArrayList<>();
        faults.forEach((kind, count) -> {
            List<String> names = Lists.map(
                    Lists.filter(examples, finding -> finding.kind() == kind),
                    finding -> finding.field().isEmpty()
                            ? finding.document()
                            : TEXTS.get("inField", finding.document(), finding.field()));
            String named = String.join(", ", names.subList(0, Math.min(names.size(), NAMED_IN_DIAGNOSTIC)));
            diagnostics.add(VerifyCode.valueOf("VERIFY_" + kind)
                    .at(
                            plan.name(),
                            Texts.count(count),
                            count > NAMED_IN_DIAGNOSTIC ? TEXTS.get("andMore", named) : named));
        });
        diagnostics.addAll(more);
        if (verdict == Verdict.BEHIND) {
            diagnostics.add(VerifyCode.VERIFY_BEHIND.at(plan.name()));
        }
        Map.of(
                        Tally.COLLAPSED, VerifyCode.VERIFY_COLLAPSED,
                        Tally.REJECTED, VerifyCode.VERIFY_REJECTED,
                        Tally.OTHER, VerifyCode.VERIFY_OTHER_ROWS)
                .entrySet()
                .stream()
                .filter(remark -> count(remark.getKey()) > 0)
                .sorted(Map.Entry.comparingByKey())
                .forEach(remark -> diagnostics.add(remark.getValue()
                        .at(
                                plan.name(),
                                Texts.count(count(remark.getKey())),
                                String.join(", ", plan.layout().keys()))));
        return new Verification(table, List.of(plan.source().name()), verdict, counts, examples, time, diagnostics);
    }
}
