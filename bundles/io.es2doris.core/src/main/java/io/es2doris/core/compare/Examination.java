package io.es2doris.core.compare;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.RowConverter;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.source.Checkpoint;
import io.es2doris.core.source.DocumentSet;
import io.es2doris.core.source.Ranges;
import io.es2doris.core.source.Shard;
import io.es2doris.core.source.Testimony;
import io.es2doris.core.state.BatchNumbers;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.state.Proofs;
import io.es2doris.core.state.RepairState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One attempt at a {@link Comparison}. */
final class Examination {
    private final Comparison comparison;
    private final TablePlan plan;
    private final Progress progress;
    private final Findings findings = new Findings();
    private final Instant time;
    private final Comparison.Sides sides;
    private final List<Shard> shards;

    Examination(Comparison comparison, Progress progress) throws MigrationException {
        this.comparison = comparison;
        this.progress = progress;
        plan = comparison.table();
        if (!plan.has(Content.Meta.ID)) {
            throw VerifyCode.VERIFY_NEEDS_ID.failure(plan.name());
        }
        DocumentSet documents = comparison.documents();
        if (comparison.journal().isEmpty()) {
            documents.awaitWrites(progress);
        }
        progress.begin(Step.COUNT, plan.name(), Progress.UNKNOWN);
        time = Instant.ofEpochMilli(comparison.context().clock().millis());
        Optional<Map<String, Checkpoint>> read =
                comparison.ledger().filter(Ledger::isComplete).map(Ledger::delivered);
        shards = documents.shards(progress);
        StoredRows all = StoredRows.of(comparison.context(), plan, progress);
        findings.count(Tally.ROWS, all.count(progress));
        History history = new History(comparison, all, documents, progress);
        findings.count(Tally.KEPT, history.rows());
        sides = new Comparison.Sides(
                documents,
                shards.stream().collect(Collectors.toMap(Shard::key, shard -> shard)),
                read,
                all.where(history.exclusion()),
                history,
                comparison.limits(progress));
    }

    Comparison.Outcome whole() throws MigrationException {
        boolean claims =
                comparison.repairs().claims() && !comparison.context().job().isOn(CopyKeys.APPEND);
        Proofs proofs = comparison.proofs(progress);
        // A row is claimed when it is read, so then none may be taken as proven.
        proofs.keepOnly(claims ? List.of() : shards);
        Ownership ownership = new Ownership(comparison, sides.history());
        Repairs repairs = new Repairs();
        try (Matching matching = new Matching(sides, proofs, ownership, findings, claims)) {
            pair(proofs, matching);
            EntryFile faulty = matching.byValue(progress);
            List<Diagnostic> remarks =
                    new Faults(comparison, sides, matching, ownership, findings, repairs).judge(faulty, progress);
            Verification found = conclude(Verdict.EQUAL, remarks);
            if (comparison.journal().isPresent()) {
                Journal journal = comparison.journal().get();
                Set<Long> earlier = new HashSet<>(ownership.journals());
                earlier.remove(BatchNumbers.journal(journal.ledger().firstBatch()));
                Map<String, RepairState.Departure> departures =
                        new HashMap<>(sides.history().departures());
                departures
                        .values()
                        .removeIf(gone -> found.verdict() == Verdict.EQUAL
                                && !gone.successor().isEmpty());
                journal.note(state -> state.claiming(earlier, false).withDepartures(departures));
            }
            return new Comparison.Outcome(found, repairs);
        } catch (MigrationException | RuntimeException e) {
            repairs.close();
            throw e;
        }
    }

    /** Reads what the proofs do not vouch for, on both sides at once. */
    private void pair(Proofs proofs, Matching matching) throws MigrationException {
        Map<Shard, NumberSet> unproven = new ConcurrentHashMap<>();
        try (TaskGroup tasks = new TaskGroup(progress)) {
            tasks.forEach(
                    "summary",
                    Math.min(2, comparison.readers()),
                    shards,
                    shard ->
                            unproven.put(shard, new UnprovenDocuments(sides.documents(), proofs, shard, tasks).find()));
        }
        UnprovenRows rows = new UnprovenRows(sides.rows(), proofs, unproven, progress);
        long proven = shards.stream().mapToLong(proofs::count).sum();
        long due = shards.stream().mapToLong(Shard::documents).sum();
        findings.count(Tally.DOCUMENTS, proven);
        progress.begin(Step.COMPARE, plan.name(), due < 0 ? Progress.UNKNOWN : Math.max(0, due - proven));
        if (!rows.isEmpty() || !unproven.values().stream().allMatch(NumberSet::isEmpty)) {
            pair(unproven, rows, shards.stream().anyMatch(proofs::keeps), matching);
        }
    }

    private void pair(Map<Shard, NumberSet> unproven, UnprovenRows rows, boolean checksums, Matching matching)
            throws MigrationException {
        Map<Shard, Ranges> wanted = new HashMap<>();
        unproven.forEach((shard, numbers) -> wanted.put(shard, numbers.ranges()));
        RowConverter converter = new RowConverter(plan, sides.limits());
        Entries entries = new Entries(plan, sides.rows().printing(), false);
        try (Pairing pairing = new Pairing(sides.history()::current, Pairing.MEMORY)) {
            DocumentSet.ShardSink add = (shard, document) -> {
                if (Objects.requireNonNull(unproven.get(sides.shard(shard))).contains(document.seqNo())) {
                    pairing.add(entries.of(shard, document, converter.convert(document)));
                    findings.count(Tally.COMPARED, 1);
                    progress.advance(1);
                }
            };
            try (TaskGroup tasks = new TaskGroup(progress)) {
                tasks.alongside("rows", () -> rows.read(checksums, pairing::add, tasks), reading -> {
                    sides.documents().read(wanted, add, reading);
                    return true;
                });
            }
            findings.count(Tally.DOCUMENTS, findings.count(Tally.COMPARED));
            pairing.finish(matching::byDigest, progress);
        }
    }

    Optional<Verification> sample(int size) throws MigrationException {
        progress.begin(Step.COMPARE, plan.name(), size);
        findings.count(Tally.DOCUMENTS, sides.documents().count(progress));
        if (findings.count(Tally.DOCUMENTS) != findings.count(Tally.ROWS) - findings.count(Tally.KEPT)) {
            return Optional.empty();
        }
        RowConverter converter = new RowConverter(plan, sides.limits());
        Entries entries = new Entries(plan, sides.rows().printing(), false);
        Set<List<Object>> unseen = new HashSet<>();
        Set<String> ids = new HashSet<>();
        DocumentSet.Sink draw = document -> {
            Entry entry = entries.of("", document, converter.convert(document));
            unseen.add(List.of(entry.identity(), entry.digest()));
            ids.add(document.id());
            progress.advance(1);
        };
        if (size > 0) {
            sides.documents().sample(size, ThreadLocalRandom.current().nextLong(), draw, progress);
        }
        findings.count(Tally.COMPARED, unseen.size());
        sides.rows().find(ids, row -> unseen.remove(List.of(row.identity(), row.digest())), progress);
        return unseen.isEmpty() ? Optional.of(conclude(Verdict.SAMPLED, List.of())) : Optional.empty();
    }

    /** @param best the verdict if nothing speaks against it */
    private Verification conclude(Verdict best, List<Diagnostic> remarks) throws MigrationException {
        FilledColumns columns = FilledColumns.of(plan);
        Testimony testimony = sides.documents().testify(shards, columns.fields(), progress);
        List<Diagnostic> diagnostics = new ArrayList<>(remarks);
        long rowless = Stream.of(Tally.MISSING, Tally.DIFFERING, Tally.REJECTED, Tally.COLLAPSED)
                .mapToLong(findings::count)
                .sum();
        Optional<Diagnostic> unread = columns.check(sides.rows(), testimony, rowless, progress);
        unread.ifPresent(diagnostics::add);
        diagnostics.addAll(testimony.diagnostics());
        diagnostics.addAll(sides.history().diagnostics());
        long due = shards.stream().mapToLong(Shard::documents).sum();
        boolean miscounted = due >= 0 && testimony.newer() == 0 && due != findings.count(Tally.DOCUMENTS);
        if (miscounted) {
            diagnostics.add(VerifyCode.VERIFY_SOURCE_CHANGED.at(
                    plan.name(), Texts.count(due), Texts.count(findings.count(Tally.DOCUMENTS))));
        }
        Verdict verdict;
        if (!findings.kindsOfFault().isEmpty() || unread.isPresent()) {
            verdict = Verdict.DIFFERS;
        } else if (miscounted || Severity.worstOf(testimony.diagnostics()) == Severity.ERROR) {
            verdict = Verdict.NOT_CHECKED;
        } else {
            boolean moved = findings.count(Tally.BEHIND) > 0 || testimony.newer() > 0;
            verdict = moved && best == Verdict.EQUAL ? Verdict.BEHIND : best;
        }
        return findings.conclude(sides.rows().table(), plan, verdict, time, diagnostics);
    }
}
