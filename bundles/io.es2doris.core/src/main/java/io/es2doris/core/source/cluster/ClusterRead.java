package io.es2doris.core.source.cluster;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.settings.Job;
import io.es2doris.core.source.Checkpoint;
import io.es2doris.core.source.Intake;
import io.es2doris.core.source.Ranges;
import io.es2doris.core.source.ReadRequest;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.source.Subset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Reads what a cluster's source holds beyond the position's checkpoints, which at first is everything. */
record ClusterRead(Searcher searcher, Refreshes refreshes, Job job, Subset subset, ReadRequest request, Intake intake) {
    long run() throws MigrationException {
        TaskGroup tasks = intake.tasks();
        tasks.begin(Step.LOOK, request.source().name(), Progress.UNKNOWN);
        int passes = request.passes();
        Lineage lineage = new Lineage(searcher, request, intake);
        IndexSet family = lineage.check();
        if (refreshes.havePrimariesMoved(family)) {
            intake.doubt();
        }
        refreshes.look(family, request.readers(), tasks);
        List<SearchTarget> scrolled = family.shardsIn(subset.part()).stream()
                .filter(shard -> !shard.isSequenced())
                .toList();
        if (passes > 0 && !scrolled.isEmpty()) {
            awaitRefresh(family);
            new ScrollPass(searcher, job, subset, request, intake).run(scrolled);
        }
        long shownUntil = refreshes.shownUntil(family);
        List<Backlog> backlogs = survey(family);
        for (int pass = 0; pass < passes && (pass == 0 || !backlogs.isEmpty()); pass++) {
            if (pass > 0) {
                lineage.check();
            }
            if (!backlogs.isEmpty()) {
                read(backlogs);
            }
            if ((pass == 0 && awaitRefresh(family)) || !backlogs.isEmpty()) {
                refreshes.look(family, request.readers(), tasks);
                backlogs = survey(family);
            }
        }
        lineage.check();
        intake.reached(backlogs.isEmpty() ? refreshes.shownUntil(family) : shownUntil, refreshes.takeWritten());
        return backlogs.stream().mapToLong(Backlog::documents).sum();
    }

    /** A round of one pass leaves it to the next. Returns whether it waited. */
    private boolean awaitRefresh(IndexSet family) throws MigrationException {
        if (request.passes() < 2) {
            return false;
        }
        boolean waited = refreshes.await(family, request.readers(), intake.tasks());
        List<Index> hiding = refreshes.hiding(family);
        family.indices().stream()
                .filter(index -> hiding.contains(index) || refreshes.isUnsure(index))
                .forEach(index -> intake.report(SourceCode.WRITES_NOT_SEARCHABLE.at(index.name(), index.name())));
        return waited;
    }

    /** In the order of the shards, without those that have nothing new. */
    private List<Backlog> survey(IndexSet family) throws MigrationException {
        List<SearchTarget> shards = family.shardsIn(subset.part()).stream()
                .filter(shard -> shard.isSequenced() && !isIdle(shard))
                .toList();
        Map<SearchTarget, Backlog> found = new ConcurrentHashMap<>();
        intake.tasks().forEach("reader", request.readers(), shards, shard -> found.put(shard, survey(shard)));
        return shards.stream()
                .map(found::get)
                .filter(backlog -> backlog != null && !backlog.numbers().isEmpty())
                .toList();
    }

    /** The number after the highest that the shard has given out. OpenSearch says 0 of every searchable snapshot. */
    private Optional<Long> end(SearchTarget shard) {
        return refreshes
                .statistics(shard.key())
                .map(ShardStatistics::highest)
                .filter(highest -> highest > 0)
                .map(highest -> highest + 1);
    }

    /** Whether every number has been read, which spares a search. */
    private boolean isIdle(SearchTarget shard) {
        Checkpoint read = intake.position().checkpoint(shard.key());
        return read.allHoles()
                && read.open().isEmpty()
                && end(shard).equals(Optional.of(read.covered().end()));
    }

    private Backlog survey(SearchTarget shard) throws MigrationException {
        Checkpoint checkpoint = intake.position().checkpoint(shard.key());
        long end = end(shard).orElse(Long.MAX_VALUE);
        if (end < checkpoint.covered().end()) {
            // A promoted replica had not got that far, and will give these numbers to other writes.
            checkpoint = checkpoint.below(end);
            intake.doubt();
            intake.correct(shard.key(), checkpoint);
        }
        boolean duplicate = request.appendOnly();
        Backlog backlog = Backlog.of(searcher, shard, subset, checkpoint, duplicate, intake.tasks());
        long surplus = backlog.surplus();
        if (surplus > 0 && !request.repairable()) {
            if (duplicate) {
                throw SourceCode.LATE_WRITES_UNPLACED.failure(shard.index(), Texts.count(surplus));
            }
            intake.correct(shard.key(), Checkpoint.START);
            return survey(shard);
        } else if (surplus != 0 && (request.repairable() || !duplicate)) {
            if (surplus > 0 || duplicate) {
                intake.doubt();
            }
            // Otherwise updates would hide as many late writes from the next count.
            intake.correct(shard.key(), checkpoint.holding(checkpoint.documents() + surplus));
        }
        return replicatedPart(backlog);
    }

    /** A primary shows a write before its replicas have it, and a failover would then take it back. */
    private Backlog replicatedPart(Backlog backlog) {
        SearchTarget shard = backlog.shard();
        return refreshes
                .statistics(shard.key())
                .filter(own -> own.highest() > 0 && shard.owner().replicatesAtOnce())
                .map(own -> backlog.numbers()
                        .minus(Ranges.of(own.replicated() + 1, backlog.numbers().end())))
                .map(safe -> new Backlog(shard, safe, backlog.documents(), backlog.surplus(), backlog.edition()))
                .orElse(backlog);
    }

    /** In files, which nothing mends, an update shows as a document that has gone and one past its first version. */
    private void read(List<Backlog> backlogs) throws MigrationException {
        Set<String> shrunken = backlogs.stream()
                .filter(backlog -> backlog.surplus() < 0 && request.appendOnly() && !request.repairable())
                .map(backlog -> backlog.shard().key())
                .collect(Collectors.toSet());
        WindowReader reader = new WindowReader(searcher, subset, backlogs, shrunken);
        TaskGroup tasks = intake.tasks();
        for (Backlog backlog : request.repairable() ? backlogs : List.<Backlog>of()) {
            intake.edition(
                    backlog.shard().key(),
                    backlog.edition().isEmpty()
                            ? searcher.head(
                                            backlog.shard(),
                                            subset,
                                            backlog.numbers().last(1).from(0),
                                            tasks)
                                    .edition()
                            : backlog.edition());
        }
        tasks.begin(
                Step.COPY,
                request.table(),
                backlogs.stream().mapToLong(Backlog::documents).sum());
        try (Intake.Pages pages = intake.open("")) {
            WindowReader.Sink sink = (window, documents, rewritten) -> {
                if (rewritten && !documents.isEmpty()) {
                    throw SourceCode.UPDATE_REACHED_DUPLICATE.failure(
                            documents.get(0).index());
                }
                pages.add(Optional.of(window), documents, List.of());
                tasks.report(new Event.Worked(documents.size(), documents.size()));
            };
            tasks.together("reader", request.readers(), () -> reader.read(sink, tasks));
            pages.flush();
        }
    }
}
