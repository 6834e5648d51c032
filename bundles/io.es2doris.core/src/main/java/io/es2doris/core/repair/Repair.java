package io.es2doris.core.repair;

import io.es2doris.core.compare.Comparison;
import io.es2doris.core.compare.Entry;
import io.es2doris.core.compare.EntryFile;
import io.es2doris.core.compare.Repairs;
import io.es2doris.core.compare.Tally;
import io.es2doris.core.compare.Verification;
import io.es2doris.core.compare.VerifyCode;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.Document;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.source.Checkpoint;
import io.es2doris.core.source.DocumentSet;
import io.es2doris.core.source.Identity;
import io.es2doris.core.source.Intake;
import io.es2doris.core.state.Journal;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Compares a table with its source, mends what differs, and compares again. */
public final class Repair {
    /** The second gets past the numbers of deleted rows, and the third fills a key that the first two have freed. */
    private static final int ATTEMPTS = 3;

    private static final int GROUPS_AT_ONCE = 50_000;
    private static final int PAGE_BYTES = 2 << 20;
    private static final int PAGE_DOCUMENTS = 1000;
    /** More than a shard gives out in a second, so that a base taken from the clock is above all earlier numbers. */
    private static final long NUMBERS_PER_SECOND = 1_000_000_000;

    /** Takes documents into the table, as a round of the copy does. */
    @FunctionalInterface
    public interface Loading {
        void run(TaskGroup.ItemTask<Intake> reading, Progress progress) throws MigrationException;
    }

    private final Journal journal;
    private final Consent consent;
    private final Loading loading;
    private final Progress progress;
    private Comparison comparison;
    private long reloaded;
    private long removed;

    /** @param comparison that holds the table's journal */
    public Repair(Comparison comparison, Consent consent, Loading loading, Progress progress) {
        this.comparison = comparison;
        this.consent = consent;
        this.loading = loading;
        this.progress = progress;
        journal = comparison.journal().orElseThrow();
    }

    /** Returns the last comparison's result. */
    public Verification run() throws MigrationException {
        Set<Diagnostic> moves = new LinkedHashSet<>();
        for (int attempt = 1; ; attempt++) {
            try (Comparison.Outcome outcome = comparison.run(progress)) {
                Verification found = outcome.verification();
                moves.addAll(Lists.filter(found.diagnostics(), said -> said.code() == VerifyCode.INDEX_SUCCEEDED));
                Set<Repairs.Kind> kinds = consent.allowed(outcome);
                if (kinds.isEmpty() || attempt > ATTEMPTS) {
                    journal.note(state -> state.withDoubt(false));
                    consent.question(outcome).ifPresent(moves::add);
                    return conclude(found, moves);
                }
                journal.note(state -> state.withDoubt(true));
                mend(outcome.repairs(), kinds, attempt > 1);
                comparison = comparison.after(outcome.repairs());
            }
        }
    }

    private Verification conclude(Verification found, Set<Diagnostic> diagnostics) {
        diagnostics.addAll(found.diagnostics());
        if (reloaded + removed > 0) {
            diagnostics.add(
                    RepairCode.TABLE_REPAIRED.at(found.table().table(), Texts.count(reloaded), Texts.count(removed)));
        }
        return found.with(Map.of(Tally.RELOADED, reloaded, Tally.REMOVED, removed), List.copyOf(diagnostics));
    }

    private void mend(Repairs repairs, Set<Repairs.Kind> kinds, boolean again) throws MigrationException {
        TablePlan plan = comparison.table();
        progress.begin(
                Step.REPAIR,
                plan.name(),
                kinds.stream().mapToLong(repairs::count).sum());
        boolean loads = kinds.contains(Repairs.Kind.MEND) || kinds.contains(Repairs.Kind.OVERWRITE);
        if (loads && plan.has(Content.Meta.SEQ_NO) && (again || repairs.highestVersion() != Entry.NONE)) {
            long now =
                    TimeUnit.MILLISECONDS.toSeconds(comparison.context().clock().millis()) * NUMBERS_PER_SECOND;
            long above = Math.max(now, Math.min(repairs.highestVersion(), Long.MAX_VALUE / 2) + 1);
            journal.note(state -> state.withVersionBase(Math.max(above, state.versionBase() + NUMBERS_PER_SECOND)));
        }
        long before = reloaded;
        try (Removal removal = new Removal(comparison.context(), plan, progress)) {
            for (Repairs.Kind kind : kinds) {
                for (EntryFile file = repairs.groups(kind); !file.isEmpty(); ) {
                    List<List<Entry>> groups = file.take(GROUPS_AT_ONCE);
                    mend(groups, removal);
                    progress.advance(groups.size());
                }
            }
            long gone = removal.finish();
            removed += gone;
            progress.report(new Event.Repaired(reloaded - before, gone));
        }
    }

    /** The new row comes first wherever a statement can tell it from the old, so that readers never miss it. */
    private void mend(List<List<Entry>> groups, Removal removal) throws MigrationException {
        boolean loadsFirst =
                comparison.table().has(Content.Meta.BATCH) || comparison.table().has(Content.Meta.SEQ_NO);
        if (!loadsFirst) {
            removal.remove(rows(groups));
        }
        Set<Identity> loaded = load(groups.stream()
                .flatMap(List::stream)
                .filter(entry -> !entry.isRow())
                .toList());
        if (loadsFirst) {
            removal.remove(rows(Lists.filter(groups, group -> group.stream()
                    .allMatch(entry -> entry.isRow() || loaded.contains(entry.identity())))));
        }
    }

    private static List<Entry> rows(List<List<Entry>> groups) {
        return groups.stream().flatMap(List::stream).filter(Entry::isRow).toList();
    }

    /** Returns those that it loaded. One that has been written again is left to the next round, which reads it anyway. */
    private Set<Identity> load(List<Entry> documents) throws MigrationException {
        Set<Identity> loaded = new HashSet<>();
        if (documents.isEmpty()) {
            return loaded;
        }
        Set<Identity> wanted = documents.stream().map(Entry::identity).collect(Collectors.toSet());
        Map<String, List<Entry>> byShard = documents.stream().collect(Collectors.groupingBy(Entry::shard));
        Function<Document, Identity> identities = comparison.identities(progress);
        DocumentSet source = comparison.documents();
        loading.run(
                intake -> {
                    try (Intake.Pages pages = intake.open("")) {
                        for (Map.Entry<String, List<Entry>> shard : byShard.entrySet()) {
                            Checkpoint read = journal.ledger().checkpoint(shard.getKey());
                            Page page = new Page(pages);
                            DocumentSet.Sink add = document -> {
                                if (wanted.contains(identities.apply(document))
                                        && (read.covered().isEmpty() || read.hasRead(document.seqNo()))) {
                                    loaded.add(identities.apply(document));
                                    page.add(document);
                                }
                            };
                            source.find(
                                    shard.getKey(),
                                    Lists.map(shard.getValue(), entry -> entry.identity()
                                            .id()),
                                    add,
                                    intake.tasks());
                            page.pass();
                        }
                        pages.flush();
                    }
                },
                progress.withoutSteps());
        return loaded;
    }

    private final class Page {
        private final Intake.Pages pages;
        private final List<Document> documents = new ArrayList<>();
        private long bytes;

        Page(Intake.Pages pages) {
            this.pages = pages;
        }

        /** Of a file's documents with one id and no number, the last must win. */
        void add(Document document) throws MigrationException {
            reloaded++;
            Document own = document.detached();
            documents.add(own.seqNo() == Document.NO_SEQ_NO ? own.numbered(reloaded) : own);
            bytes += document.length();
            if (bytes >= PAGE_BYTES || documents.size() == PAGE_DOCUMENTS) {
                pass();
            }
        }

        void pass() throws MigrationException {
            if (!documents.isEmpty()) {
                pages.add(Optional.empty(), documents, List.of());
            }
            documents.clear();
            bytes = 0;
        }
    }
}
