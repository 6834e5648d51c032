package io.es2doris.core.source.cluster;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.source.Intake;
import io.es2doris.core.source.ReadRequest;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.source.Subset;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Reads the shards that have no sequence numbers, each whole or not at all; later, by date if the job names a field. */
record ScrollPass(Searcher searcher, Job job, Subset subset, ReadRequest request, Intake intake) {
    void run(List<SearchTarget> shards) throws MigrationException {
        List<SearchTarget> due = new ArrayList<>();
        for (SearchTarget shard : shards) {
            if (lastMark(shard).isEmpty() || job.has(CopyKeys.CATCH_UP_FIELD)) {
                due.add(shard);
            } else if (intake.position().isComplete() && !(request.repairable() && job.isOn(CopyKeys.VERIFY))) {
                intake.report(SourceCode.CANNOT_CATCH_UP.at(shard.index()));
            }
        }
        if (due.isEmpty()) {
            return;
        }
        TaskGroup tasks = intake.tasks();
        AtomicLong total = new AtomicLong();
        tasks.forEach(
                "reader",
                request.readers(),
                due,
                shard -> total.addAndGet(searcher.count(shard, unread(shard), tasks)));
        tasks.begin(Step.COPY, request.table(), total.get());
        tasks.forEach("reader", request.readers(), due, this::read);
    }

    private Optional<Long> lastMark(SearchTarget shard) {
        return intake.position().mark(shard.key());
    }

    private Subset unread(SearchTarget shard) {
        Optional<Instant> from =
                lastMark(shard).map(mark -> Instant.ofEpochMilli(mark).minus(job.seconds(CopyKeys.CATCH_UP_OVERLAP)));
        return from.isEmpty() ? subset : subset.between(job.text(CopyKeys.CATCH_UP_FIELD), from, Optional.empty());
    }

    private void read(SearchTarget shard) throws MigrationException {
        Scroll scroll = new Scroll(searcher, shard, unread(shard));
        long mark = mark(shard, scroll);
        intake.rewind(shard.key());
        try (Intake.Pages pages = intake.open(shard.key())) {
            Scroll.Sink sink = documents -> {
                if (!documents.isEmpty()) {
                    pages.add(Optional.empty(), documents, List.of());
                    intake.tasks().report(new Event.Worked(documents.size(), documents.size()));
                }
            };
            TaskGroup.ItemTask<MigrationException> rewind = cause -> {
                pages.discard();
                intake.rewind(shard.key());
            };
            scroll.read(sink, rewind, intake.tasks());
            pages.flush();
        }
        intake.mark(shard.key(), mark);
    }

    /** Taken before the scroll opens, and never ahead of the clock: one wild date must not end all catching up. */
    private long mark(SearchTarget shard, Scroll scroll) throws MigrationException {
        long now = searcher.clock().millis();
        if (!job.has(CopyKeys.CATCH_UP_FIELD)) {
            return now;
        }
        Optional<Long> newest = scroll.newest(job.text(CopyKeys.CATCH_UP_FIELD), intake.tasks());
        return Math.min(now, newest.or(() -> lastMark(shard)).orElse(0L));
    }
}
