package io.es2doris.core.copy;

import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.Document;
import io.es2doris.core.state.Counts;
import io.es2doris.core.state.Journal;
import io.es2doris.core.text.Lists;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/** What there is to say of one table's copy. Each thing is told when it arises, and kept for the result. */
final class TableFindings {
    private static final int IDS_NAMED = 5;
    /** Telling of rejects rewrites their file, so a round with rejects in every batch does it only this often. */
    private static final Duration BETWEEN_COUNTS = Duration.ofSeconds(30);

    private final TableRef table;
    private final Path rejects;
    private final Clock clock;
    private final Set<Diagnostic> diagnostics = new LinkedHashSet<>();
    private final Set<String> rescuedIds = new ConcurrentSkipListSet<>();
    /** Their counts grow with every round, which is no news. */
    private final Set<List<Object>> rescuesTold = new HashSet<>();

    private Optional<Path> rejectsFile = Optional.empty();
    private long rejectsCollected = -1;
    private long rejectsTold;
    private long countedAt;

    TableFindings(TableRef table, Path rejects, Clock clock) {
        this.table = table;
        this.rejects = rejects;
        this.clock = clock;
        countedAt = clock.nanos() - BETWEEN_COUNTS.toNanos();
    }

    synchronized void add(List<Diagnostic> found, Progress progress) {
        progress.report(new Event.Found(Lists.filter(found, diagnostics::add)));
    }

    synchronized boolean has(Code code) {
        return Diagnostic.any(diagnostics, code);
    }

    void rescued(Document document) {
        if (rescuedIds.size() < IDS_NAMED) {
            rescuedIds.add(Texts.oneLine(document.id()));
        }
    }

    /** An earlier run's rejects are no news, and may prove to have been mended. */
    synchronized void startFrom(Counts earlier) {
        rejectsTold = earlier.rejected();
    }

    synchronized void afterBatch(Counts batch, Journal journal, Progress progress) throws MigrationException {
        if ((batch.rejected() > 0 || !batch.rescues().isEmpty()) && clock.hasPassed(BETWEEN_COUNTS, countedAt)) {
            countedAt = clock.nanos();
            count(journal, progress);
        }
    }

    /** Gathers the rejects into their file, and tells of new ones and of fields that are newly rescued. */
    synchronized void count(Journal journal, Progress progress) throws MigrationException {
        Counts counts = journal.ledger().tally();
        if (counts.rejected() != rejectsCollected || !journal.ledger().pending().isEmpty()) {
            rejectsFile = journal.spool().collectRejects(rejects);
            rejectsCollected = counts.rejected();
        }
        List<Diagnostic> news = new ArrayList<>(counts.rescued().diagnostics());
        news.removeIf(found -> !rescuesTold.add(List.of(found.code(), found.field())));
        if (counts.rejected() > rejectsTold) {
            news.add(ofRejects(CopyCode.DOCUMENTS_REJECTED, counts));
            rejectsTold = counts.rejected();
        }
        progress.report(new Event.Found(news));
    }

    synchronized Optional<Path> rejectsFile() {
        return rejectsFile;
    }

    /** @param mended whether the rejected documents have all been written again since, and loaded */
    synchronized List<Diagnostic> all(Counts counts, boolean mended) {
        List<Diagnostic> all = new ArrayList<>(diagnostics);
        if (!rescuedIds.isEmpty()) {
            all.add(CopyCode.RESCUED_DOCUMENTS.at(table.table(), String.join(", ", rescuedIds)));
        }
        all.addAll(counts.rescued().diagnostics());
        if (counts.rejected() > 0) {
            all.add(ofRejects(mended ? CopyCode.REJECTS_SUPERSEDED : CopyCode.DOCUMENTS_REJECTED, counts));
        }
        return all;
    }

    private Diagnostic ofRejects(Code code, Counts counts) {
        return code.at(table.toString(), Texts.count(counts.rejected()), rejects);
    }
}
