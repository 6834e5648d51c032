package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.settings.Part;
import io.es2doris.core.source.Subset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Follows, over a run, up to which moment searches show the writes that one source has acknowledged. Asking for a
 * refresh would be a write of ours.
 */
final class Refreshes {
    private static final Duration REFRESH_TIME = Duration.ofMillis(500);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(65);
    private static final Duration POLL = Duration.ofMillis(300);

    /** The writes that a shard had taken by some moment. */
    private record Writes(long nanos, long highest, long refreshes) {}

    private final Searcher searcher;
    private final Part part;
    private final long start;
    private final Map<String, Writes> shown = new ConcurrentHashMap<>();
    private final Map<String, Writes> awaited = new ConcurrentHashMap<>();
    private Map<String, ShardStatistics> statistics = Map.of();
    private Map<String, Map<Integer, String>> primaries = Map.of();
    private OptionalLong lastLook = OptionalLong.empty();
    private boolean written;

    /** @param start of the run, in the clock's nanoseconds. All its tables count from there, and so wait only once. */
    Refreshes(Searcher searcher, Part part, long start) {
        this.searcher = searcher;
        this.part = part;
        this.start = start;
    }

    void look(IndexSet family, int readers, Progress progress) throws MigrationException {
        long now = lastLook.isEmpty() ? start : searcher.clock().nanos();
        Map<String, ShardStatistics> before = statistics;
        statistics = ShardStatistics.of(
                searcher,
                family.indices().stream()
                        .filter(Index::showsShards)
                        .map(Index::name)
                        .toList(),
                progress);
        List<TaskGroup.Task> checks = new ArrayList<>();
        for (Index index : family.indices()) {
            for (SearchTarget shard : index.shardsIn(part)) {
                ShardStatistics own = statistics.get(shard.key());
                ShardStatistics last = before.get(shard.key());
                written |= own == null || last == null || own.highest() < 0 || own.highest() != last.highest();
                if (lastLook.isPresent() && !awaited.containsKey(shard.key())) {
                    shown.putIfAbsent(shard.key(), new Writes(lastLook.getAsLong(), -1, 0));
                }
                long asked = own == null || lastLook.isEmpty() ? now : own.nanos();
                checks.add(() -> check(index, shard, own, asked, progress));
            }
        }
        try (TaskGroup tasks = new TaskGroup(progress)) {
            tasks.forEach("reader", readers, checks, TaskGroup.Task::run);
        }
        lastLook = OptionalLong.of(now);
    }

    private void check(Index index, SearchTarget shard, @Nullable ShardStatistics own, long now, Progress progress)
            throws MigrationException {
        Writes latest = own == null ? new Writes(now, -1, 0) : new Writes(now, own.highest(), own.refreshes());
        Writes earlier = awaited.get(shard.key());
        if (earlier != null) {
            if (!areShown(earlier, index, shard, own, progress)) {
                return;
            }
            shown.put(shard.key(), earlier);
            awaited.remove(shard.key());
        }
        boolean noneSince = latest.highest >= 0 && latest.highest == shownNumber(shard.key());
        (noneSince || areShown(latest, index, shard, own, progress) ? shown : awaited).put(shard.key(), latest);
    }

    /** A highest number that no search finds is of a write that is still hidden, or else of a delete. */
    private boolean areShown(
            Writes writes, Index index, SearchTarget shard, @Nullable ShardStatistics own, Progress progress)
            throws MigrationException {
        boolean rarely = index.refreshInterval().compareTo(LONGEST_WAIT) > 0;
        boolean due =
                rarely || searcher.clock().hasPassed(index.refreshInterval().plus(REFRESH_TIME), writes.nanos);
        if (own == null) {
            return due;
        } else if (own.untouched() || own.refreshes() >= writes.refreshes + 2) {
            // A shard starts with a refresh. Of two later ones, the first may have begun before the write.
            return true;
        } else if (!shard.isSequenced() || writes.highest < 0) {
            return !own.buffered() && !(rarely && ShardStatistics.hasUnsearchedSegment(searcher, shard, progress));
        }
        boolean settled = due && !own.buffered() && !own.onlyIndexed();
        ObjectNode newest = Backlog.between(writes.highest, Long.MAX_VALUE);
        return (settled && !rarely)
                || Searches.total(searcher.summarize(shard.unfiltered(), Subset.ALL, newest, progress)) > 0
                || (settled && !ShardStatistics.hasUnsearchedSegment(searcher, shard, progress));
    }

    /** Until searches show what was written before the start, unless that would take too long. Says if it waited. */
    boolean await(IndexSet family, int readers, Progress progress) throws MigrationException {
        long begun = searcher.clock().nanos();
        int polls = 0;
        while (!searcher.clock().hasPassed(LONGEST_WAIT, begun)) {
            Optional<Duration> longest = hiding(family).stream()
                    .map(Index::refreshInterval)
                    .filter(interval -> interval.compareTo(LONGEST_WAIT) <= 0)
                    .max(Comparator.naturalOrder());
            if (longest.isEmpty()) {
                break;
            } else if (polls == 0) {
                progress.report(new Event.AwaitingRefresh(longest.get()));
            }
            searcher.clock().sleep(POLL.multipliedBy(Math.min(polls++, 5)), progress);
            look(family, readers, progress);
        }
        return polls > 0;
    }

    /** Looks, and gives a last write that seems to be a delete the moment that it takes to be sure of that. */
    void lookClosely(IndexSet family, int readers, Progress progress) throws MigrationException {
        look(family, readers, progress);
        boolean nearly = !awaited.isEmpty()
                && family.shardsIn(part).stream()
                        .filter(shard -> awaited.containsKey(shard.key()))
                        .allMatch(shard -> shard.owner().refreshInterval().equals(Index.USUAL_REFRESH)
                                && statistics(shard.key())
                                        .filter(own -> !own.buffered())
                                        .isPresent());
        if (nearly) {
            searcher.clock().sleep(Index.USUAL_REFRESH.plus(REFRESH_TIME), progress);
            look(family, readers, progress);
        }
    }

    /** The indices that hold writes from before the start which searches do not show. */
    List<Index> hiding(IndexSet family) {
        return family.indices().stream()
                .filter(index -> index.shardsIn(part).stream().anyMatch(shard -> !shown.containsKey(shard.key())))
                .toList();
    }

    /** Whether only the statistics could say if the index holds hidden writes, and the user may not see them. */
    boolean isUnsure(Index index) {
        return index.refreshInterval().compareTo(LONGEST_WAIT) > 0
                && index.shardsIn(part).stream().anyMatch(shard -> !statistics.containsKey(shard.key()));
    }

    /** Every write that was acknowledged before this moment can be found. */
    long shownUntil(IndexSet family) {
        return start
                + family.shardsIn(part).stream()
                        .mapToLong(shard -> shown.getOrDefault(shard.key(), new Writes(start, -1, 0)).nanos - start)
                        .min()
                        .orElse(0);
    }

    /** The highest number up to which searches are known to show the shard's writes. */
    long shownNumber(String shard) {
        Writes writes = shown.get(shard);
        return writes == null ? -1 : writes.highest;
    }

    /** As of the last look. */
    Optional<ShardStatistics> statistics(String shard) {
        return Optional.ofNullable(statistics.get(shard));
    }

    /** Whether the source may have been written since this was last asked. */
    boolean takeWritten() {
        boolean was = written;
        written = false;
        return was;
    }

    /** Whether a primary is on another node than when this was last asked, as it is after a failover. */
    boolean havePrimariesMoved(IndexSet family) {
        Map<String, Map<Integer, String>> before = primaries;
        primaries = family.indices().stream().collect(Collectors.toMap(Index::name, Index::primaries));
        return family.indices().stream().anyMatch(index -> !before.getOrDefault(index.name(), index.primaries())
                .equals(index.primaries()));
    }
}
