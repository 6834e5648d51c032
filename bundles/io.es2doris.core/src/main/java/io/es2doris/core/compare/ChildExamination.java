package io.es2doris.core.compare;

import io.es2doris.core.compare.Entry.Role;
import io.es2doris.core.ddl.DeleteRows;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.plan.Child;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.RowConverter;
import io.es2doris.core.row.ValueLimits;
import io.es2doris.core.source.Identity;
import io.es2doris.core.source.Shard;
import io.es2doris.core.state.BatchNumbers;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.Proofs;
import io.es2doris.core.state.TableShapes;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.Model;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One attempt at a {@link ChildComparison}: it finds the documents that are in doubt, and compares those by value. */
final class ChildExamination {
    private static final int BUCKETS = 1 << 16;
    private static final int DOCUMENTS_AT_ONCE = 10_000;
    private static final int IDS_NAMED = 5;

    /** A proof here is of a bucket of ids: the sums that both tables had when it was found right. */
    private static final Shard PROVEN = new Shard("", "buckets", 0, 0);

    private final Comparison parent;
    private final Child child;
    private final TablePlan plan;
    private final Repairs repairs;
    private final Progress progress;
    private final NestedObjects objects;
    private final StoredRows children;
    private final ValueLimits limits;
    private final RowConverter converter;
    private final Entries entries;
    private final RowComparison values;
    private final Predicate<Entry> isNew;
    private final int position;
    private final Findings findings = new Findings();
    private final Set<String> lacking = new TreeSet<>();

    /** Whether some objects are missing that the child could hold, which a reject's could not. */
    private boolean incomplete;

    /** The buckets of which there is something to say. */
    private final BitSet remarkable = new BitSet();

    ChildExamination(ChildComparison comparison, Repairs repairs, Progress progress) throws MigrationException {
        this.repairs = repairs;
        this.progress = progress;
        parent = comparison.parent();
        child = comparison.child();
        plan = child.table();
        objects = new NestedObjects(parent, child, progress);
        children = StoredRows.of(parent.context(), plan, progress);
        limits = parent.limits(progress);
        converter = new RowConverter(plan, limits);
        entries = new Entries(plan, children.printing(), true);
        values = new RowComparison(plan.columns(), children.printing());
        isNew = comparison.newRows();
        position = Lists.map(plan.columns(), Column::name).indexOf(Child.POSITION);
    }

    void all(Optional<Journal> journal) throws MigrationException {
        progress.begin(Step.COMPARE, plan.name(), Progress.UNKNOWN);
        findings.count(Tally.CHILD_ROWS, children.count(progress));
        if (journal.isEmpty()) {
            byDigest(List.of(""));
            return;
        }
        long[] sums = new long[BUCKETS];
        StoredRows.Sums add = (bucket, rows, checksums) ->
                sums[bucket] = ValueDigest.mix(ValueDigest.mix(sums[bucket], rows), checksums);
        objects.parents().summarize(BUCKETS, add, progress);
        children.summarize(BUCKETS, add, progress);
        BitSet unproven = new BitSet();
        IntStream.range(0, BUCKETS).filter(bucket -> sums[bucket] != 0).forEach(unproven::set);
        Proofs proofs = Proofs.of(journal.get(), TableShapes.of(plan).fingerprint() + limits);
        proofs.keepOnly(List.of(PROVEN));
        proofs.sift(
                PROVEN,
                (sum, bucket, none) -> {
                    boolean holds = bucket >= 0 && unproven.get(bucket) && sums[bucket] == sum;
                    if (holds) {
                        unproven.clear(bucket);
                    }
                    return holds;
                },
                progress);
        byDigest(
                unproven.cardinality() > proofs.count(PROVEN)
                        ? List.of("")
                        : Lists.map(
                                Lists.slices(unproven.stream().boxed().toList(), UnprovenRows.BUCKETS_PER_QUERY),
                                some -> RowChecksum.inBuckets(BUCKETS, some)));
        unproven.andNot(remarkable);
        Proofs.Page page = new Proofs.Page();
        unproven.stream().forEach(bucket -> page.add(sums[bucket], bucket, 0));
        proofs.add(PROVEN.key(), PROVEN.edition(), page);
    }

    void since(long batch) throws MigrationException {
        try (Pairing loaded = pairing()) {
            objects.parents()
                    .where(DeleteRows.inBatches(batch, BatchNumbers.journalEnd(batch)))
                    .identities(row -> loaded.add(row.as(Role.DOCUMENT)), progress);
            byValue(loaded, any -> true);
        }
    }

    void some(int size) throws MigrationException {
        try (Pairing drawn = pairing()) {
            for (Entry row : objects.parents().some(size, progress)) {
                drawn.add(row.as(Role.DOCUMENT));
            }
            byValue(drawn, any -> true);
        }
    }

    private Pairing pairing() {
        return new Pairing(this::identity, Pairing.MEMORY);
    }

    private Identity identity(Entry entry) {
        return entry.isRow() ? entry.identity() : objects.identityOf(entry);
    }

    private void byDigest(List<String> conditions) throws MigrationException {
        try (Pairing pairing = pairing()) {
            for (String condition : conditions) {
                objects.parents().where(condition).readValues(row -> pairing.add(digested(row)), progress);
                children.where(condition).read(false, pairing::add, progress);
            }
            byValue(
                    pairing,
                    group -> !Entry.among(group, Role.REJECT).isEmpty()
                            || sum(Entry.among(group, Role.ROW))
                                    != Entry.among(group, Role.DOCUMENT).stream()
                                            .mapToLong(Entry::digest)
                                            .sum());
        }
    }

    /** One entry for all of a parent's objects. */
    private Entry digested(Entry row) {
        List<Entry> due = due(row);
        Role role = Entry.among(due, Role.REJECT).isEmpty() ? Role.DOCUMENT : Role.REJECT;
        return new Entry(role, row.identity(), "", Entry.NONE, Entry.NONE, sum(due), 0, Map.of());
    }

    /** Mixed first, since a row's digest is a sum itself, and values could change rows unnoticed. */
    private static long sum(List<Entry> rows) {
        return rows.stream().mapToLong(row -> ValueDigest.mix(row.digest(), 0)).sum();
    }

    /** The rows that a parent's row should give, and a reject for what gives none. */
    private List<Entry> due(Entry row) {
        NestedObjects.Split split = objects.of(row);
        List<Entry> due = Lists.map(split.documents(), object -> entries.of("", object, converter.convert(object)));
        return split.whole() ? due : Lists.concat(due, List.of(row.as(Role.REJECT)));
    }

    private void byValue(Pairing found, Predicate<List<Entry>> inDoubt) throws MigrationException {
        Set<Identity> doubtful = new HashSet<>();
        found.finish(
                group -> {
                    if (inDoubt.test(group)
                            && doubtful.add(identity(group.get(0)))
                            && doubtful.size() == DOCUMENTS_AT_ONCE) {
                        byValue(doubtful);
                        doubtful.clear();
                    }
                },
                progress);
        byValue(doubtful);
    }

    private void byValue(Set<Identity> documents) throws MigrationException {
        Set<String> ids = documents.stream().map(Identity::id).collect(Collectors.toSet());
        try (Pairing pairing = pairing()) {
            objects.parents().find(ids, row -> pairing.add(row.as(Role.DOCUMENT).with(row.values())), progress);
            children.find(ids, pairing::add, progress);
            pairing.finish(
                    group -> {
                        Identity identity = identity(group.get(0));
                        if (documents.contains(identity) && !isRight(identity, group)) {
                            remarkable.set(RowChecksum.bucket(RowChecksum.hash(identity.id()), BUCKETS));
                        }
                    },
                    progress);
        }
    }

    /** False if there is anything to say of the document. */
    private boolean isRight(Identity identity, List<Entry> group) throws MigrationException {
        List<Entry> parents = Entry.among(group, Role.DOCUMENT);
        List<Entry> rows = Entry.among(group, Role.ROW);
        List<Entry> own = Lists.filter(rows, ChildExamination::isOwn);
        if (own.size() < rows.size() && parent.sharesTable()) {
            findings.count(Tally.OTHER, rows.size() - own.size());
            return false;
        }
        List<Entry> all = parents.stream().flatMap(row -> due(row).stream()).toList();
        List<Entry> due = Entry.among(all, Role.DOCUMENT);
        if (due.size() < all.size()) {
            findings.count(Tally.CHILD_ROWS_LACKING, 1);
            incomplete |= !parents.stream().allMatch(objects::hasText);
            if (lacking.size() < IDS_NAMED) {
                lacking.add(Texts.oneLine(identity.id()));
            }
        }
        Map<String, List<Entry>> unmatched = rows.stream()
                .sorted(Comparator.comparing(row -> !isOwn(row)))
                .collect(Collectors.groupingBy(this::position, Collectors.toCollection(ArrayList::new)));
        List<Finding> differences = new ArrayList<>();
        boolean missing = false;
        for (Entry object : due) {
            List<Entry> there = unmatched.getOrDefault(position(object), List.of());
            Optional<Entry> same = there.stream()
                    .filter(row -> values.differences(object, row).isEmpty())
                    .findFirst();
            same.ifPresent(there::remove);
            missing |= same.isEmpty();
            if (same.isEmpty() && !there.isEmpty()) {
                differences.addAll(values.differences(object, there.get(0)));
            }
        }
        List<Entry> surplus = unmatched.values().stream().flatMap(List::stream).toList();
        if (missing || surplus.stream().anyMatch(ChildExamination::isOwn)) {
            if (parents.stream().anyMatch(isNew)) {
                findings.behind(Tally.DIFFERING);
            } else {
                findings.fault(
                        differences.isEmpty() ? List.of(miscount(identity, due.size(), rows.size())) : differences);
            }
            mend(parents, due, own);
        } else if (!surplus.isEmpty()) {
            findings.fault(List.of(new Finding(Tally.EXTRA, identity.id(), identity.index(), child.path(), "", "")));
        }
        return !missing && surplus.isEmpty() && due.size() == all.size();
    }

    /** Only a copy writes a batch. */
    private static boolean isOwn(Entry row) {
        return row.batch() > 0;
    }

    private String position(Entry row) {
        return row.values().getOrDefault(position, "");
    }

    private Finding miscount(Identity identity, int due, int found) {
        Texts texts = Texts.beside(Finding.class);
        return new Finding(
                Tally.DIFFERING,
                identity.id(),
                identity.index(),
                child.path(),
                texts.get("childRows", Texts.count(due)),
                texts.get("childRows", Texts.count(found)));
    }

    /** All of a document's objects are loaded again, and the old rows go unless that replaces them. */
    private void mend(List<Entry> parents, List<Entry> due, List<Entry> own) throws MigrationException {
        Set<String> replaced =
                Set.copyOf(plan.layout().model() == Model.UNIQUE ? Lists.map(due, this::position) : List.of());
        List<Entry> old =
                Lists.map(Lists.filter(own, row -> !replaced.contains(position(row))), row -> row.as(Role.ROW));
        repairs.add(parents.isEmpty() ? Repairs.Kind.DELETED : Repairs.Kind.MEND, Lists.concat(parents, old));
    }

    Verification conclude() {
        long lacks = findings.count(Tally.CHILD_ROWS_LACKING);
        return findings.conclude(
                children.table(),
                plan,
                incomplete || !findings.kindsOfFault().isEmpty()
                        ? Verdict.DIFFERS
                        : findings.count(Tally.BEHIND) > 0 ? Verdict.BEHIND : Verdict.EQUAL,
                Instant.ofEpochMilli(parent.context().clock().millis()),
                lacks == 0
                        ? List.of()
                        : List.of((incomplete ? VerifyCode.CHILD_ROWS_MISSING : VerifyCode.CHILD_ROWS_LACKING)
                                .at(plan.name(), child.path(), Texts.count(lacks), String.join(", ", lacking))));
    }
}
