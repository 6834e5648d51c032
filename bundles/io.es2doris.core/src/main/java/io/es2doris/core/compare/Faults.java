package io.es2doris.core.compare;

import io.es2doris.core.compare.Entry.Role;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.plan.Content.Meta;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.sink.Rejects;
import io.es2doris.core.source.Identity;
import io.es2doris.core.source.Lookup.Fate;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Says of each group that did not match what is wrong with it, if anything is, and what would mend it. */
final class Faults {
    private static final int GROUPS_AT_ONCE = 50_000;
    private static final int NAMES_SHOWN = 5;

    private final Comparison comparison;
    private final Comparison.Sides sides;
    private final Matching matching;
    private final Ownership ownership;
    private final Findings findings;
    private final Repairs repairs;
    private final TablePlan plan;
    private final boolean live;
    private final Set<String> refused;
    private final Set<String> stale = new TreeSet<>();
    private long staleRows;

    Faults(
            Comparison comparison,
            Comparison.Sides sides,
            Matching matching,
            Ownership ownership,
            Findings findings,
            Repairs repairs)
            throws MigrationException {
        this.comparison = comparison;
        this.sides = sides;
        this.matching = matching;
        this.ownership = ownership;
        this.findings = findings;
        this.repairs = repairs;
        plan = comparison.table();
        live = comparison.context().source().isLive();
        refused = Rejects.refusedIds(comparison.rejectsFile());
    }

    /** Returns what there is to say beside the findings. */
    List<Diagnostic> judge(EntryFile faulty, Progress progress) throws MigrationException {
        ownership.read(progress);
        while (!faulty.isEmpty()) {
            List<List<Entry>> groups = faulty.take(GROUPS_AT_ONCE);
            Set<Long> takenKeys = takenKeys(groups, progress);
            Map<String, List<Entry>> orphans = new HashMap<>();
            for (List<Entry> group : groups) {
                if (group.stream().allMatch(Entry::isRow)) {
                    withoutOthers(group).forEach(row -> orphans.computeIfAbsent(
                                    sides.history().indexOf(sides.history().current(row)), any -> new ArrayList<>())
                            .add(row));
                } else {
                    judge(group, takenKeys);
                }
            }
            for (Map.Entry<String, List<Entry>> index : orphans.entrySet()) {
                judgeOrphans(index.getKey(), index.getValue(), progress);
            }
        }
        List<Diagnostic> diagnostics = new ArrayList<>();
        if (staleRows > 0) {
            diagnostics.add(VerifyCode.VERIFY_STALE.at(plan.name(), Texts.count(staleRows), String.join(", ", stale)));
        }
        if (findings.kindsOfFault().contains(Tally.EXTRA)
                && !plan.has(Meta.BATCH)
                && comparison
                        .ledger()
                        .filter(ledger -> ledger.hasRun(Ledger.UNMARKED))
                        .isPresent()) {
            diagnostics.add(VerifyCode.UNMARKED_ROWS_KEPT.at(plan.name()));
        }
        return diagnostics;
    }

    /** Of the keys that documents without a row have, those that some row has. */
    private Set<Long> takenKeys(List<List<Entry>> groups, Progress progress) throws MigrationException {
        Set<Long> wanted = groups.stream()
                .flatMap(group -> Entry.among(group, Role.DOCUMENT).stream())
                .filter(document -> Entries.mayCollapse(plan) && !sides.isUnread(document))
                .map(Entry::check)
                .collect(Collectors.toSet());
        Set<Long> taken = new HashSet<>();
        if (!wanted.isEmpty()) {
            sides.rows()
                    .keys(
                            key -> {
                                if (wanted.contains(key)) {
                                    taken.add(key);
                                }
                            },
                            progress);
        }
        return taken;
    }

    /** In a table that is meant to have them, the rows of other writers are only counted. */
    private List<Entry> withoutOthers(List<Entry> rows) {
        List<Entry> own = Lists.filter(rows, row -> !comparison.sharesTable() || ownership.owns(row));
        findings.count(Tally.OTHER, rows.size() - own.size());
        return own;
    }

    private void judge(List<Entry> group, Set<Long> takenKeys) throws MigrationException {
        List<Entry> surplus = Entry.among(group, Role.ROW);
        List<Entry> unmatched = Entry.among(group, Role.DOCUMENT);
        List<Entry> wanting = Lists.filter(
                unmatched, document -> !refused.contains(document.identity().id()) || sides.isUnread(document));
        findings.count(Tally.REJECTED, Entry.among(group, Role.REJECT).size() + unmatched.size() - wanting.size());
        if (surplus.isEmpty()) {
            int before = wanting.size();
            wanting = Lists.filter(wanting, document -> !takenKeys.contains(document.check()));
            findings.count(Tally.COLLAPSED, before - wanting.size());
        }
        Tally kind = surplus.isEmpty() ? Tally.MISSING : Tally.DIFFERING;
        if (wanting.isEmpty() && surplus.isEmpty()) {
            return;
        } else if (group.stream().anyMatch(entry -> !entry.isRow() && isNews(entry))) {
            findings.behind(kind);
        } else if (!wanting.isEmpty()) {
            wanting.forEach(document -> findings.fault(
                    surplus.isEmpty()
                            ? List.of(Finding.of(kind, document.identity()))
                            : matching.differences(document)));
            mend(group);
        } else if (Entry.among(group, Role.MATCHED_ROW).isEmpty()) {
            judgeRowsOfReject(surplus);
        } else {
            List<Entry> doubles = withoutOthers(surplus);
            doubles.forEach(row -> findings.fault(Tally.DOUBLED, row));
            if (doubles.stream().anyMatch(ownership::owns)
                    || Entry.among(group, Role.MATCHED_ROW).stream().anyMatch(ownership::owns)) {
                mend(group);
            }
        }
    }

    /** A shard without numbers cannot say when a document was written, except that it was right a moment ago. */
    private boolean isNews(Entry document) {
        return sides.isUnread(document)
                || (live
                        && !sides.shard(document.shard()).isNumbered()
                        && !comparison.wasAtFault().test(document.identity()));
    }

    /** The migration's own is an earlier version of the document. Any other was loaded to mend the reject. */
    private void judgeRowsOfReject(List<Entry> rows) throws MigrationException {
        for (Entry row : rows) {
            if (ownership.owns(row)) {
                staleRows++;
                if (stale.size() < NAMES_SHOWN) {
                    stale.add(Texts.oneLine(row.identity().id()));
                }
                deleted(row);
            } else {
                findings.count(Tally.OTHER, 1);
            }
        }
    }

    /** Rows that no statement can tell apart all go, and their document is loaded again. */
    private void mend(List<Entry> group) throws MigrationException {
        List<Entry> documents =
                Lists.filter(group, entry -> entry.role() == Role.DOCUMENT || entry.role() == Role.MATCHED_DOCUMENT);
        Identity identity = documents.get(0).identity();
        repairs.remember(identity);
        List<Entry> rows = Lists.filter(group, Entry::isRow);
        List<Entry> here = Lists.filter(rows, row -> row.identity().equals(identity));
        List<Entry> work = new ArrayList<>(Lists.filter(rows, row -> !here.contains(row) && ownership.owns(row)));
        boolean wanting = documents.stream().anyMatch(document -> document.role() == Role.DOCUMENT);
        List<Entry> own = Lists.filter(here, ownership::owns);
        Repairs.Kind kind = Repairs.Kind.MEND;
        if (Entries.overwrites(plan)) {
            // Of a file, a numbered row may be from a later one.
            boolean yields = own.size() == here.size()
                    || (!comparison.sharesTable() && (live || here.get(0).number() == Entry.NONE));
            if (wanting && yields) {
                work.addAll(documents);
                kind = own.size() == here.size() ? kind : Repairs.Kind.OVERWRITE;
                here.stream()
                        .filter(row -> row.number()
                                > comparison.repairs().versionBase()
                                        + documents.get(0).number())
                        .forEach(row -> repairs.outranks(row.number()));
            }
        } else if (here.stream().anyMatch(row -> row.role() == Role.MATCHED_ROW && !own.contains(row))) {
            work.addAll(plan.has(Meta.BATCH) ? Entry.among(own, Role.ROW) : List.of());
        } else if (wanting || !Entry.among(own, Role.ROW).isEmpty()) {
            work.addAll(documents);
            work.addAll(plan.has(Meta.BATCH) || own.size() == here.size() ? own : List.of());
        }
        if (!work.isEmpty()) {
            repairs.add(kind, work);
        }
    }

    private void judgeOrphans(String index, List<Entry> rows, Progress progress) throws MigrationException {
        Function<Entry, Identity> asked = row -> {
            Identity now = sides.history().current(row);
            return new Identity(index, now.id(), now.routing(), now.type());
        };
        // The cluster refuses to look for a document without an id.
        Set<Identity> identities =
                rows.stream().map(asked).filter(named -> !named.id().isEmpty()).collect(Collectors.toSet());
        Map<Identity, Fate> fates = live ? comparison.lookup().fates(index, identities, progress) : Map.of();
        Map<Identity, Long> alike =
                rows.stream().collect(Collectors.groupingBy(Entry::identity, Collectors.counting()));
        for (Entry row : rows) {
            Fate fate = fates.getOrDefault(asked.apply(row), Fate.DELETED);
            // Without a batch, a DELETE would take another writer's row of the same id too.
            boolean removable =
                    ownership.owns(row) && (plan.has(Meta.BATCH) || alike.getOrDefault(row.identity(), 1L) == 1);
            if (fate == Fate.REWRITTEN) {
                findings.behind(Tally.DIFFERING);
            } else if (fate == Fate.RETIRED || fate == Fate.UNKNOWN || !removable) {
                findings.fault(Tally.EXTRA, row);
            } else if (deleted(row) && fate == Fate.FILTERED_OUT) {
                repairs.filteredOut();
            }
        }
    }

    /** Returns false if the document went only after the comparison before this one. */
    private boolean deleted(Entry row) throws MigrationException {
        if (!comparison.wasAtFault().test(row.identity())) {
            findings.behind(Tally.DELETED);
            return false;
        }
        findings.fault(Tally.DELETED, row);
        repairs.remember(row.identity());
        Repairs.Kind kind = sides.history().isOfEarlierLife(row) ? Repairs.Kind.LEFT_BEHIND : Repairs.Kind.DELETED;
        repairs.add(comparison.loadedNow().test(row) ? Repairs.Kind.FLEETING : kind, List.of(row));
        return true;
    }
}
