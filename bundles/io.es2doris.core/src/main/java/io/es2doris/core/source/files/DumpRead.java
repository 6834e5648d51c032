package io.es2doris.core.source.files;

import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.concurrent.RateLimit;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.DumpLines;
import io.es2doris.core.document.DumpReader;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.source.Intake;
import io.es2doris.core.source.Position;
import io.es2doris.core.source.Ranges;
import io.es2doris.core.source.ReadRequest;
import io.es2doris.core.source.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads a dump. Its line numbers stand in for sequence numbers: one reader at a time takes lines, and all convert. */
final class DumpRead {
    private static final String SHARD = "dump";
    private static final long LINES_PER_DUMP = 1_000_000_000;
    private static final int PAGE_LINES = 5_000;
    private static final int PAGE_BYTES = 2 << 20;

    private record Lines(
            Window window, List<Document> documents, List<DumpReader.Line.Bad> rejects, long bytes, long fileBytes) {}

    private final DumpDocuments source;
    private final ReadRequest request;
    /** A page of a huge line keeps the others waiting. */
    private final Semaphore heap = new Semaphore(8 * PAGE_BYTES, true);

    private long firstNumber;
    private long nextLine;
    private long bytesRead;
    private DumpReader.@Nullable Line ahead;

    DumpRead(DumpDocuments source, ReadRequest request) {
        this.source = source;
        this.request = request;
    }

    void run(Job job, Clock clock, Intake intake) throws MigrationException {
        TaskGroup tasks = intake.tasks();
        Position read = intake.position();
        if (read.mark(SHARD).isEmpty()) {
            intake.mark(SHARD, clock.millis());
        }
        firstNumber = TimeUnit.MILLISECONDS.toSeconds(read.mark(SHARD).orElseThrow()) * LINES_PER_DUMP;
        Ranges done = read.checkpoint(SHARD).covered();
        RateLimit rateLimit = new RateLimit(job.get(CopyKeys.RATE_LIMIT), clock);
        int pageLines = Math.min(Math.min(PAGE_LINES, job.value(CopyKeys.BATCH_ROWS)), rateLimit.largestPage());
        try (DumpLines dump = source.open();
                Intake.Pages pages = intake.open("")) {
            tasks.begin(Step.COPY, request.table(), dump.size());
            tasks.together(
                    "reader", Math.min(request.readers(), Runtime.getRuntime().availableProcessors() + 1), () -> {
                        for (Lines page; (page = next(dump, done, pageLines, tasks)) != null; ) {
                            rateLimit.take(page.documents.size(), tasks);
                            pages.add(Optional.of(page.window), page.documents, page.rejects);
                            heap.release(room(page.bytes));
                            tasks.report(new Event.Worked(page.fileBytes, page.documents.size()));
                        }
                    });
            pages.flush();
            dump.diagnostics().forEach(intake::report);
        }
    }

    /**
     * Of two lines with one id, the later must win whichever lands first, and so must a later dump. Unless a hit has its
     * own number, it gets the second in which the copy began, followed by its line.
     */
    private Document ordered(Document document, long line) {
        return document.seqNo() != Document.NO_SEQ_NO ? document : document.numbered(firstNumber + line);
    }

    private static int room(long bytes) {
        return (int) Math.min(bytes, 8 * PAGE_BYTES);
    }

    /** The next lines that are not done, up to the next that is; null at the end of the file. */
    private synchronized @Nullable Lines next(DumpLines dump, Ranges done, int most, Progress progress)
            throws MigrationException {
        progress.stopIfCancelled();
        TaskGroup.acquire(heap, PAGE_BYTES, progress);
        heap.release(PAGE_BYTES);
        DumpReader.Line line = ahead == null ? dump.next() : ahead;
        while (line != null && done.contains(line.number())) {
            progress.stopIfCancelled();
            line = dump.next();
        }
        if (line == null) {
            ahead = null;
            return null;
        }
        // The window is the stretch around that line of which nothing is done.
        Ranges before = Ranges.of(nextLine, line.number() + 1).minus(done);
        long from = before.from(before.size() - 1);
        long limit = Ranges.of(from, Long.MAX_VALUE - 1).minus(done).to(0);
        List<Document> documents = new ArrayList<>();
        List<DumpReader.Line.Bad> rejects = new ArrayList<>();
        long bytes = 0;
        while (line != null && line.number() < limit) {
            if (line instanceof DumpReader.Line.Read read) {
                documents.add(ordered(read.document(), read.number()));
                bytes += read.document().length();
            } else if (line instanceof DumpReader.Line.Bad bad && request.first()) {
                rejects.add(bad);
                bytes += bad.text().length();
            }
            nextLine = line.number() + 1;
            line = documents.size() + rejects.size() < most && bytes < PAGE_BYTES ? dump.next() : null;
        }
        ahead = line;
        TaskGroup.acquire(heap, room(bytes), progress);
        long fileBytes = dump.bytesRead() - bytesRead;
        bytesRead += fileBytes;
        Window window = new Window(SHARD, from, nextLine, documents.size() + rejects.size(), Ranges.NONE, true);
        return new Lines(window, documents, rejects, bytes, fileBytes);
    }
}
