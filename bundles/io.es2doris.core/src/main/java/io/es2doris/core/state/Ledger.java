package io.es2doris.core.state;

import io.es2doris.core.source.Checkpoint;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.source.Position;
import io.es2doris.core.text.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The state that a journal's entries add up to. Any thread may read it. */
public final class Ledger implements Position {
    /** The step that says that the source has once been read to its end. */
    public static final String COMPLETE = "complete";

    /** The step of a copy that began on a table with rows in it. */
    public static final String APPENDED = "appended";
    /** The step of a journal that began in format 1, or on rows of an earlier one, which may have no {@link Marks}. */
    public static final String UNMARKED = "unmarked";

    /** Shared among the shards, at 16 bytes each. */
    private static final int HOLES = 500_000;

    private static final int FEWEST_HOLES = 256;
    /** Each is a bucket of an aggregation, of which a search may have 10,000. */
    private static final int MOST_HOLES = 8_000;

    private JournalEntry.Began began;
    private long nextBatch;
    private Counts tally = Counts.ZERO;
    private RepairState repairs = RepairState.NONE;
    private final Set<String> steps = new TreeSet<>();
    private final Map<String, IndexLife> indices = new TreeMap<>();
    private final Map<String, Checkpoint> checkpoints = new TreeMap<>();
    private final Map<Long, Pending> pending = new TreeMap<>();
    private final Map<String, Map<Long, Counts>> scrolls = new TreeMap<>();
    private final Map<String, Long> marks = new TreeMap<>();

    Ledger(JournalEntry.Began began, Set<String> steps) {
        this.began = began;
        this.steps.addAll(steps);
        nextBatch = began.firstBatch();
    }

    Ledger(JournalEntry.Snapshot snapshot) {
        this(snapshot.began(), snapshot.steps());
        nextBatch = snapshot.nextBatch();
        tally = snapshot.tally();
        repairs = Objects.requireNonNullElse(snapshot.repairs(), RepairState.NONE);
        indices.putAll(snapshot.indices());
        checkpoints.putAll(snapshot.checkpoints());
        pending.putAll(snapshot.pending());
        snapshot.scrolls().forEach((slice, batches) -> scrolls.put(slice, new TreeMap<>(batches)));
        marks.putAll(snapshot.marks());
    }

    /** A view, to be written before the next entry is applied. */
    public synchronized JournalEntry.Snapshot snapshot() {
        return new JournalEntry.Snapshot(
                began, nextBatch, steps, indices, checkpoints, pending, scrolls, marks, tally, repairs);
    }

    synchronized void apply(JournalEntry entry) {
        if (entry instanceof JournalEntry.Spooled spooled) {
            spool(spooled.batch());
        } else if (entry instanceof JournalEntry.Sending sending) {
            pending.put(sending.batch(), pending(sending.batch()).after(sending));
        } else if (entry instanceof JournalEntry.Advanced step) {
            pending.put(step.batch(), pending(step.batch()).after(step));
        } else if (entry instanceof JournalEntry.Postponed row) {
            pending.put(row.batch(), pending(row.batch()).after(row));
        } else if (entry instanceof JournalEntry.Settled settled) {
            settle(pending(settled.batch()));
        } else if (entry instanceof JournalEntry.Dropped dropped) {
            drop(pending(dropped.batch()).batch());
        } else if (entry instanceof JournalEntry.Corrected corrected) {
            checkpoints.put(corrected.shard(), corrected.checkpoint());
        } else if (entry instanceof JournalEntry.Scrolled scrolled) {
            scrolls.remove(scrolled.slice());
            marks.put(scrolled.slice(), scrolled.mark());
        } else if (entry instanceof JournalEntry.Rewound rewound) {
            scrolls.getOrDefault(rewound.slice(), Map.of()).values().forEach(part -> tally = tally.minus(part));
            scrolls.remove(rewound.slice());
        } else if (entry instanceof JournalEntry.Met met) {
            met.indices().forEach(life -> indices.put(life.index(), life));
        } else if (entry instanceof JournalEntry.Reborn reborn) {
            startAgain(reborn);
        } else if (entry instanceof JournalEntry.Noted noted) {
            repairs = noted.state();
        } else if (entry instanceof JournalEntry.Ran ran) {
            steps.add(ran.step());
        } else if (entry instanceof JournalEntry.Amended amended) {
            began = new JournalEntry.Began(began.run(), began.firstBatch(), amended.terms());
        } else {
            throw new IllegalArgumentException("Only a journal's first entry can be " + entry.getClass());
        }
    }

    private void startAgain(JournalEntry.Reborn reborn) {
        String index = reborn.index().index();
        IndexLife before = indices.put(index, reborn.index());
        Stream.of(checkpoints, scrolls, marks)
                .forEach(byShard -> byShard.keySet().removeIf(shard -> shard.startsWith(index + "/")));
        boolean restored = before != null
                && !before.birth().isEmpty()
                && before.birth().equals(reborn.index().birth());
        Map<String, RepairState.Departure> departures = new HashMap<>(repairs.departures());
        departures.put(index, new RepairState.Departure(restored ? index : "", reborn.noticed(), nextBatch));
        repairs = repairs.withDepartures(departures).withAdrift(Lists.concat(repairs.adrift(), List.of(index)));
    }

    /** The checkpoints move now, since the rows are safe on disk; {@link #drop} moves them back if they prove not to be. */
    private void spool(Batch batch) {
        pending.put(batch.number(), new Pending(batch, 0, 0, 0, List.of(), null));
        nextBatch = Math.max(nextBatch, batch.number() + 1);
        int holeLimit = Math.max(FEWEST_HOLES, Math.min(MOST_HOLES, HOLES / (checkpoints.size() + 1)));
        batch.windows()
                .forEach(window -> checkpoints.put(
                        window.shard(), checkpoint(window.shard()).with(window, holeLimit)));
    }

    private void settle(Pending done) {
        Batch batch = done.batch();
        pending.remove(batch.number());
        tally = tally.plus(done.tally());
        if (!batch.slice().isEmpty()) {
            scrolls.computeIfAbsent(batch.slice(), any -> new TreeMap<>()).put(batch.number(), done.tally());
        }
    }

    private void drop(Batch batch) {
        pending.remove(batch.number());
        batch.windows()
                .forEach(window -> checkpoints.put(
                        window.shard(), checkpoint(window.shard()).without(window)));
    }

    public synchronized String run() {
        return began.run();
    }

    public synchronized long firstBatch() {
        return began.firstBatch();
    }

    /** Above every batch that may have been sent. */
    public synchronized long nextBatch() {
        return nextBatch;
    }

    public synchronized RepairState repairs() {
        return repairs;
    }

    /** The checkpoints without the windows whose rows have yet to arrive. */
    public synchronized Map<String, Checkpoint> delivered() {
        Map<String, Checkpoint> arrived = new HashMap<>(checkpoints);
        pending.values().stream()
                .flatMap(batch -> batch.batch().windows().stream())
                .forEach(window -> arrived.computeIfPresent(window.shard(), (shard, read) -> read.without(window)));
        return arrived;
    }

    public synchronized Terms terms() {
        return began.terms();
    }

    /** Numbers that never reach the journal are never sent, so a later run may use them again. */
    public synchronized long takeBatchNumber() {
        return nextBatch++;
    }

    /** Of the settled batches. */
    public synchronized Counts tally() {
        return tally;
    }

    /** Whether any row may have reached the target. */
    public synchronized boolean hasBatches() {
        return nextBatch > began.firstBatch();
    }

    public synchronized Set<String> steps() {
        return Set.copyOf(steps);
    }

    public synchronized boolean hasRun(String step) {
        return steps.contains(step);
    }

    @Override
    public String address() {
        return terms().address();
    }

    @Override
    public boolean isComplete() {
        return hasRun(COMPLETE);
    }

    @Override
    public synchronized Map<String, IndexLife> indices() {
        return new TreeMap<>(indices);
    }

    @Override
    public synchronized Checkpoint checkpoint(String shard) {
        return checkpoints.getOrDefault(shard, Checkpoint.START);
    }

    public synchronized List<Pending> pending() {
        return List.copyOf(pending.values());
    }

    public synchronized Pending pending(long batch) {
        return Objects.requireNonNull(pending.get(batch), "a pending batch");
    }

    @Override
    public synchronized List<Long> batchesOf(String slice) {
        return List.copyOf(scrolls.getOrDefault(slice, Map.of()).keySet());
    }

    @Override
    public synchronized Optional<Long> mark(String slice) {
        return Optional.ofNullable(marks.get(slice));
    }
}
