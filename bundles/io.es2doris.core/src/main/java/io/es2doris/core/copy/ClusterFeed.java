package io.es2doris.core.copy;

import io.es2doris.core.copy.journal.Checkpoint;
import io.es2doris.core.copy.journal.Entry;
import io.es2doris.core.copy.pace.Backoff;
import io.es2doris.core.copy.pace.Crew;
import io.es2doris.core.copy.read.Backlog;
import io.es2doris.core.copy.read.Family;
import io.es2doris.core.copy.read.HighestNumbers;
import io.es2doris.core.copy.read.Index;
import io.es2doris.core.copy.read.Place;
import io.es2doris.core.copy.read.Refreshes;
import io.es2doris.core.copy.read.Searcher;
import io.es2doris.core.copy.read.WindowReader;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.plan.Model;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Feeds what a cluster's source holds beyond the journal's checkpoints, which at first is everything. */
public final class ClusterFeed implements Feed {
    private static final Duration REFRESH_TIME = Duration.ofMillis(500);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(65);

    private final Searcher searcher;
    private final int passes;
    private final long start;

    /**
     * @param passes how often to go back for what was written meanwhile. A document that is updated before its turn moves
     *     past the end of a pass, so a single pass leaves it to the next round. With none, it only looks.
     * @param start the moment, by {@link System#nanoTime}, up to which no acknowledged write may be left out
     */
    public ClusterFeed(Searcher searcher, int passes, long start) {
        this.start = start;
        this.searcher = searcher;
        this.passes = passes;
    }

    @Override
    public long pour(Round round) throws MigrationException {
        round.begin(Texts.beside(ClusterFeed.class)
                .get("step.look", round.plan().source().name()));

        Lineage lineage = new Lineage(searcher, round);
        Family family = lineage.check();
        Map<Boolean, List<Place>> shards = family
                .shardsIn(round.options().subset().part())
                .stream()
                .collect(Collectors.partitioningBy(Place::isSequenced));
        List<Place> sequenced = shards.getOrDefault(true, List.of());
        if (passes > 0) {
            awaitRefresh(round, family, false);
            new ScrollPass(searcher, round).run(shards.getOrDefault(false, List.of()));
        }
        List<Backlog> backlogs = survey(round, sequenced);
        for (int pass = 0; pass < passes && (pass == 0 || !backlogs.isEmpty()); pass++) {
            if (pass > 0) {
                lineage.check();
            }
            if (!backlogs.isEmpty()) {
                read(round, backlogs);
            }
            boolean waited = pass == 0 && awaitRefresh(round, family, true);
            backlogs = waited || !backlogs.isEmpty() ? survey(round, sequenced) : backlogs;
        }
        lineage.check();
        return backlogs.stream().mapToLong(Backlog::documents).sum();
    }

    /**
     * Waits until all that was written before the start is searchable, or warns where that would take too long. A
     * round of one pass leaves it to the next. Returns whether it waited.
     */
    private boolean awaitRefresh(Round round, Family family, boolean sequenced) throws MigrationException {
        Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
        List<Index> unsure = family.indices().stream()
                .filter(index -> passes > 1 && index.member().sequenced() == sequenced)
                .filter(index -> index.refreshInterval().plus(REFRESH_TIME).compareTo(elapsed) > 0)
                .toList();
        Duration wait = Duration.ZERO;
        Map<String, Checkpoint> read = round.journal().ledger().checkpoints();
        for (Index index : new Refreshes(searcher)
                .suspects(unsure, round.options().subset().part(), read, round.crew())) {
            Duration left = index.refreshInterval().plus(REFRESH_TIME).minus(elapsed);
            if (left.compareTo(LONGEST_WAIT) > 0) {
                round.report(CopyCode.WRITES_NOT_SEARCHABLE.at(index.name(), index.name()));
            } else if (left.compareTo(wait) > 0) {
                wait = left;
            }
        }
        if (!wait.isZero()) {
            round.begin(Texts.beside(ClusterFeed.class).get("step.refresh", Meter.time(wait)));
            Backoff.sleep(wait, round.crew());
        }
        return !wait.isZero();
    }

    /** In the order of the shards, without those that have nothing new. */
    private List<Backlog> survey(Round round, List<Place> all) throws MigrationException {
        List<Place> shards = HighestNumbers.withoutIdle(
                searcher, all, round.journal().ledger().checkpoints(), round.crew());
        Map<Place, Backlog> found = new ConcurrentHashMap<>();
        round.crew()
                .forEach("reader", round.options().readers(), shards, shard -> found.put(shard, survey(round, shard)));
        return shards.stream()
                .map(found::get)
                .filter(backlog -> backlog != null && !backlog.numbers().isEmpty())
                .toList();
    }

    private Backlog survey(Round round, Place shard) throws MigrationException {
        Checkpoint checkpoint = round.journal().ledger().checkpoint(shard.key());
        boolean duplicate = isDuplicate(round);
        Backlog backlog = Backlog.of(searcher, shard, round.options().subset(), checkpoint, duplicate, round.crew());
        if (backlog.surplus() > 0 && duplicate) {
            throw CopyCode.LATE_WRITES_UNPLACED.failure(shard.index(), Texts.count(backlog.surplus()));
        } else if (backlog.surplus() > 0) {
            round.journal().append(new Entry.Corrected(shard.key(), Checkpoint.START));
            return survey(round, shard);
        } else if (backlog.surplus() < 0 && !duplicate) {
            // Otherwise these updates would hide as many late writes from the next count.
            Checkpoint lowered = checkpoint.holding(checkpoint.documents() + backlog.surplus());
            round.journal().append(new Entry.Corrected(shard.key(), lowered));
        }
        return backlog;
    }

    /** An update shows as a copied document that has gone, and a new one past its first version whose id is in the table. */
    private void read(Round round, List<Backlog> backlogs) throws MigrationException {
        Set<String> shrunken = backlogs.stream()
                .filter(backlog -> backlog.surplus() < 0 && isDuplicate(round))
                .map(backlog -> backlog.shard().key())
                .collect(Collectors.toSet());
        WindowReader reader = new WindowReader(searcher, round.options().subset(), backlogs, shrunken);
        Meter meter =
                round.meter(backlogs.stream().mapToLong(Backlog::documents).sum());
        Crew crew = round.crew();
        try (Batcher batcher = new Batcher(round, "")) {
            crew.together("reader", round.options().readers(), () -> {
                RowSpooler spooler = round.newSpooler();
                WindowReader.Sink sink = (window, documents, rewritten) -> {
                    if (rewritten && !documents.isEmpty() && round.destination().mayHoldAny(documents, crew)) {
                        throw CopyCode.UPDATE_REACHED_DUPLICATE.failure(
                                documents.get(0).index());
                    }
                    batcher.add(spooler, Optional.of(window), documents, List.of());
                    meter.advance(documents.size(), documents.size());
                };
                reader.read(sink, crew);
            });
            batcher.flush(crew);
        }
    }

    private static boolean isDuplicate(Round round) {
        return round.plan().layout().model() == Model.DUPLICATE;
    }
}
