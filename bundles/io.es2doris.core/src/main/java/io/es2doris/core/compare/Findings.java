package io.es2doris.core.compare;

import io.es2doris.core.compare.Finding.Kind;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.Document;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Counts every fault, and keeps the first few of each kind. */
final class Findings {
    static final int KEPT = 100;

    private static final int NAMED_IN_DIAGNOSTIC = 10;
    private static final int REJECTS_KEPT = 20_000;
    private static final Texts TEXTS = Texts.beside(Findings.class);

    private final Consumer<Finding> listener;
    /** By index and id; also with no index, as a row has none where the table holds just one. */
    private final Set<List<String>> rejectedDocuments = new HashSet<>();

    private final Set<String> stale = new TreeSet<>();
    private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
    private final Map<Kind, List<Finding>> kept = new EnumMap<>(Kind.class);

    long documents;
    long rows;
    long rejected;
    long collapsed;
    long compared;

    Findings() {
        this(finding -> {});
    }

    /** @param listener hears of every fault, kept or not */
    Findings(Consumer<Finding> listener) {
        this.listener = listener;
    }

    /** Empty, and telling the same listener of these kinds. */
    Findings branch(Set<Kind> told) {
        return new Findings(finding -> {
            if (told.contains(finding.kind())) {
                listener.accept(finding);
            }
        });
    }

    void reject(Document document) {
        rejected++;
        if (rejectedDocuments.size() < REJECTS_KEPT) {
            rejectedDocuments.add(List.of(document.index(), document.id()));
            rejectedDocuments.add(List.of("", document.id()));
        }
    }

    /** A row whose document is there, but rejected, is not extra: it is the version before. */
    void add(Kind kind, Entry entry) {
        if (kind == Kind.EXTRA && rejectedDocuments.contains(List.of(entry.index(), entry.id()))) {
            stale.add(entry.id());
            return;
        }
        add(List.of(new Finding(kind, entry.id(), entry.index(), "", "", "")));
    }

    /** One document's or row's fault, which may be in several fields; or none. */
    void add(List<Finding> fault) {
        if (!fault.isEmpty()) {
            listener.accept(fault.get(0));
            keep(fault.get(0).kind(), 1, fault);
        }
    }

    private void keep(Kind kind, long count, List<Finding> details) {
        if (count > 0) {
            counts.merge(kind, count, Long::sum);
            List<Finding> some = kept.computeIfAbsent(kind, first -> new ArrayList<>());
            some.addAll(details.subList(0, Math.min(details.size(), KEPT - some.size())));
        }
    }

    void take(Findings other, Kind kind) {
        keep(kind, other.count(kind), other.kept.getOrDefault(kind, List.of()));
    }

    /** Returns how many there were. */
    long drop(Kind kind) {
        long count = count(kind);
        counts.remove(kind);
        kept.remove(kind);
        return count;
    }

    long count(Kind kind) {
        return counts.getOrDefault(kind, 0L);
    }

    Map<Kind, Long> counts() {
        return counts;
    }

    List<Finding> list() {
        return kept.values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing(Finding::kind).thenComparing(Finding::document))
                .toList();
    }

    List<Diagnostic> diagnostics(String table) {
        List<Diagnostic> diagnostics = new ArrayList<>();
        counts.forEach((kind, count) -> {
            List<String> names = list().stream()
                    .filter(finding -> finding.kind() == kind)
                    .map(finding -> kind == Kind.DIFFERING
                            ? TEXTS.get("inField", finding.document(), finding.field())
                            : finding.document())
                    .toList();
            String named = String.join(", ", names.subList(0, Math.min(names.size(), NAMED_IN_DIAGNOSTIC)));
            diagnostics.add(VerifyCode.valueOf("VERIFY_" + kind)
                    .at(
                            table,
                            Texts.count(count),
                            names.size() > NAMED_IN_DIAGNOSTIC ? TEXTS.get("andMore", named) : named));
        });
        if (!stale.isEmpty()) {
            diagnostics.add(VerifyCode.VERIFY_STALE.at(
                    table, Texts.count(stale.size()), Texts.list(stale, NAMED_IN_DIAGNOSTIC)));
        }
        return diagnostics;
    }
}
