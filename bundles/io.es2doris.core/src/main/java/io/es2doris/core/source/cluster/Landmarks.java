package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.source.Ranges;
import io.es2doris.core.source.Subset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Foresees the few windows that lie in several {@link Runs} in a shard that one client wrote, where merges have put
 * segments out of order. Between two documents of one run, positions and sequence numbers differ by the same amount.
 * It is only a hint: a wrong one costs time and nothing else.
 */
final class Landmarks {
    static final int SPACING = 2_000;
    private static final int PER_SEARCH = 1_000;

    /** Less than this is likely to lie in one segment. */
    private static final int LEAST_BACKLOG = 50_000;

    /** Where more than one stretch in so many is broken, the pages themselves show it soon enough. */
    private static final int RARE = 4;

    private final Searcher searcher;
    private final SearchTarget shard;
    private Ranges surveyed = Ranges.NONE;
    private Ranges broken = Ranges.NONE;

    Landmarks(Searcher searcher, SearchTarget shard) {
        this.searcher = searcher;
        this.shard = shard;
    }

    synchronized boolean showBreakIn(WindowQueue.Range window, Progress progress) throws MigrationException {
        Ranges numbers = Ranges.of(window.from(), window.to());
        if (!numbers.minus(surveyed).isEmpty() && window.shardEnd() - window.from() >= LEAST_BACKLOG) {
            survey(window.from(), Math.min(window.shardEnd(), window.from() + (long) SPACING * PER_SEARCH), progress);
        }
        return !numbers.minus(broken).equals(numbers);
    }

    private void survey(long from, long to, Progress progress) throws MigrationException {
        surveyed = surveyed.plus(Ranges.of(from, to));
        ObjectNode body = Searches.object().put("size", PER_SEARCH + 1).put("stored_fields", "_none_");
        ArrayNode wanted =
                body.putObject("query").putObject("terms").putArray("_seq_no").add(to - 1);
        LongStream.iterate(from, number -> number < to - 1, number -> number + SPACING)
                .forEach(wanted::add);
        body.putArray("sort").add("_seq_no").add("_doc");
        Page page = searcher.attempt(shard, shard.search(Subset.ALL, body), progress);
        searcher.recycle(page);
        broken = broken.plus(breaks(page.numbers(), page.positions()));
    }

    /** The numbers between those landmarks that are not in one run, unless there are many such. */
    static Ranges breaks(long[] numbers, int[] positions) {
        List<Ranges> found = IntStream.range(1, numbers.length)
                .filter(i -> numbers[i] - numbers[i - 1] != (long) positions[i] - positions[i - 1])
                .mapToObj(i -> Ranges.of(numbers[i - 1], numbers[i]))
                .toList();
        return found.size() > numbers.length / RARE
                ? Ranges.NONE
                : found.stream().reduce(Ranges.NONE, Ranges::plus);
    }
}
