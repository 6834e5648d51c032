package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A way on from how a table's last run ended, for a button: the same work again, or with a consent that it lacked. */
public final class Offer {
    private static final Texts TEXTS = Texts.beside(Offer.class);
    private static final List<Key<Boolean>> CONSENTS = List.of(
            CopyKeys.APPEND,
            CopyKeys.RESTART,
            CopyKeys.ACCEPT_REMOVAL,
            CopyKeys.MIRROR_DELETES,
            CutoverKeys.ACCEPT_REJECTS,
            JobKeys.REOPEN);

    final String table;
    final Operation operation;
    final Job consent;
    private final String name;
    private final List<Diagnostic> reasons;

    private Offer(String table, String name, Operation operation, Job consent, List<Diagnostic> reasons) {
        this.table = table;
        this.name = name;
        this.operation = operation;
        this.consent = consent;
        this.reasons = reasons;
    }

    static Offer toResumeRebuild(String table) {
        return new Offer(table, "rebuild", Operation.REBUILD, Job.EMPTY, List.of());
    }

    /** Wherever the advice is to run again with a consent, the button for it is there. */
    static List<Offer> after(LastRun last) {
        String table = last.line().table();
        Operation again =
                switch (last.operation()) {
                    case VERIFY, SWAP_BACK, HAND_OVER -> Operation.CATCH_UP;
                    default -> last.operation();
                };
        List<Offer> offers = new ArrayList<>();
        for (Key<Boolean> key : CONSENTS) {
            List<Diagnostic> reasons = last.line().diagnostics().stream()
                    .filter(found -> found.isError() || key.equals(CopyKeys.MIRROR_DELETES))
                    .filter(found -> Advice.suggests(found, key))
                    .toList();
            if (!reasons.isEmpty()) {
                offers.add(new Offer(
                        table,
                        key.toString(),
                        again,
                        last.consent().without(CopyKeys.RESTART).with(key, true),
                        reasons));
            }
        }
        if (!last.line().done() && again == Operation.CREATE) {
            offers.add(new Offer(table, "retry", again, Job.EMPTY, List.of()));
        } else if (!last.line().done() && again == Operation.REBUILD && offers.isEmpty()) {
            offers.add(toResumeRebuild(table));
        }
        return offers;
    }

    public String label() {
        return TEXTS.get("offer." + name);
    }

    /** What to ask before several tables' like offers are taken up; nothing for a mere second try. */
    static Optional<Confirmation> question(List<Offer> alike) {
        Offer first = alike.get(0);
        Stream<String> details = alike.stream()
                .flatMap(offer -> offer.reasons.isEmpty()
                        ? Stream.of(offer.table)
                        : offer.reasons.stream().map(reason -> offer.table + ": " + reason.cause()));
        return first.operation == Operation.CREATE
                ? Optional.empty()
                : Optional.of(Confirmation.of(first.name, details.collect(Collectors.joining("\n"))));
    }
}
