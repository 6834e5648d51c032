package io.es2doris.core.copy;

import io.es2doris.core.compare.Verification;
import io.es2doris.core.compare.VerifyCode;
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
import io.es2doris.core.state.Spool;
import io.es2doris.core.text.Lists;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Collectors;

/** What there is to say of one table's copy. Each thing is told when it arises, and kept for the result. */
final class TableFindings {
    private static final int IDS_NAMED = 5;
    /** Telling of rejects rewrites their file, so a round with rejects in every batch does it only this often. */
    private static final Duration BETWEEN_COUNTS = Duration.ofSeconds(30);

    private final TableRef table;
    private final boolean live;
    private final Clock clock;
    private final Set<Diagnostic> diagnostics = new LinkedHashSet<>();
    private final Set<String> rescuedIds = new ConcurrentSkipListSet<>();
    /** Their counts grow with every round, which is no news. */
    private final Set<List<Object>> rescuesTold = new HashSet<>();

    private Optional<Verification> verification = Optional.empty();
    /** Likewise those of a verdict. */
    private Set<Code> verdictTold = Set.of();

    private Path rejects = Path.of(Spool.REJECTS);
    private Optional<Path> oversized = Optional.empty();
    private Optional<Path> rejectsFile = Optional.empty();
    private long rejectsCollected = -1;
    private long rejectsTold;
    private long countedAt;

    TableFindings(TableRef table, boolean live, Clock clock) {
        this.table = table;
        this.live = live;
        this.clock = clock;
        countedAt = clock.nanos() - BETWEEN_COUNTS.toNanos();
    }

    synchronized void add(List<Diagnostic> found, Progress progress) {
        progress.report(new Event.Found(Lists.filter(found, diagnostics::add)));
    }

    synchronized void verdict(Verification found, Progress progress) {
        verification = Optional.of(found);
        progress.report(found.event());
        progress.report(new Event.Found(Lists.filter(ofVerdict(), said -> !verdictTold.contains(said.code()))));
        verdictTold = found.diagnostics().stream().map(Diagnostic::code).collect(Collectors.toSet());
    }

    synchronized void forgetVerdict() {
        verification = Optional.empty();
    }

    synchronized Optional<Verification> verification() {
        return verification;
    }

    /** The copy tells of its rejects itself. */
    private List<Diagnostic> ofVerdict() {
        return Lists.filter(
                verification.map(Verification::diagnostics).orElse(List.of()),
                said -> !diagnostics.contains(said)
                        && (said.code() != VerifyCode.VERIFY_REJECTED || rejectsFile.isEmpty()));
    }

    void rescued(Document document) {
        if (rescuedIds.size() < IDS_NAMED) {
            rescuedIds.add(Texts.oneLine(document.id()));
        }
    }

    /** An earlier run's rejects are no news, and may prove to have been mended. */
    synchronized void startFrom(Counts earlier, Path file) {
        rejects = file;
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
        oversized = Optional.of(journal.spool().oversized()).filter(Files::isDirectory);
        List<Diagnostic> news = new ArrayList<>(counts.rescued().diagnostics());
        news.removeIf(found -> !rescuesTold.add(List.of(found.code(), found.field())));
        if (counts.rejected() > rejectsTold) {
            news.add(ofRejects(CopyCode.DOCUMENTS_REJECTED, counts.rejected()));
            rejectsTold = counts.rejected();
        }
        progress.report(new Event.Found(news));
    }

    synchronized Optional<Path> rejectsFile() {
        return rejectsFile;
    }

    synchronized List<Diagnostic> all(Counts counts) {
        List<Diagnostic> all = new ArrayList<>(diagnostics);
        if (!rescuedIds.isEmpty()) {
            all.add(CopyCode.RESCUED_DOCUMENTS.at(table.table(), String.join(", ", rescuedIds)));
        }
        all.addAll(counts.rescued().diagnostics());
        oversized.ifPresent(folder -> all.add(CopyCode.OVERSIZED_KEPT.at(table.toString(), folder)));
        // The journal counts versions, which may since have been written again, or deleted.
        long rejected =
                verification.filter(any -> live).map(Verification::rejected).orElse(counts.rejected());
        if (counts.rejected() > 0) {
            all.add(
                    rejected == 0
                            ? ofRejects(CopyCode.REJECTS_SUPERSEDED, counts.rejected())
                            : ofRejects(CopyCode.DOCUMENTS_REJECTED, rejected));
        }
        all.addAll(ofVerdict());
        return all;
    }

    private Diagnostic ofRejects(Code code, long count) {
        return code.at(table.toString(), Texts.count(count), rejects);
    }
}
