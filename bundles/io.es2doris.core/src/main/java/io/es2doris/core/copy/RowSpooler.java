package io.es2doris.core.copy;

import io.es2doris.core.compare.ChecksumForecast;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.DumpReader;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.Row;
import io.es2doris.core.row.RowBuffer;
import io.es2doris.core.row.RowConverter;
import io.es2doris.core.row.ValueLimits;
import io.es2doris.core.sink.Rejects;
import io.es2doris.core.sink.TableSink;
import io.es2doris.core.state.Counts;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.Proofs;
import io.es2doris.core.state.RepairState;
import io.es2doris.core.state.RowMark;
import io.es2doris.core.state.SpoolFile;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns documents into rows and rejects in a batch's files. For one thread. */
final class RowSpooler {
    private static final int FLUSH_BYTES = 256 << 10;
    /** Buffers grow to the largest document that they have seen, and every reader has its own. */
    private static final int LARGEST_KEPT = 512 << 10;
    /** A larger document can take ten times its size to convert, so the process converts one at a time. */
    private static final Object HUGE = new Object();

    /**
     * What the rows' checksums are foretold with.
     *
     * @param editions by shard; one that has none gets no proofs
     */
    record Proving(Proofs proofs, Supplier<ChecksumForecast> forecasts, Map<String, String> editions) {}

    private final TablePlan plan;
    private final ValueLimits limits;
    private final TableSink.Format format;
    private final Journal journal;
    private final Optional<Proving> proving;
    private final Consumer<Document> whenRescued;
    private final boolean routed;
    private final Lane lines = new Lane();
    private final Lane tuples = new Lane();
    private final Proofs.Page foretold = new Proofs.Page();
    private RowConverter converter;
    private @Nullable ChecksumForecast forecast;

    private static final class Lane {
        private RowBuffer buffer = new RowBuffer(1024);
        private int rows;

        void added(SpoolFile file) throws MigrationException {
            rows++;
            if (buffer.size() >= FLUSH_BYTES) {
                flush(file);
            }
        }

        void flush(SpoolFile file) throws MigrationException {
            if (rows > 0) {
                file.append(buffer.array(), buffer.size(), rows);
            }
            rows = 0;
            buffer.clear();
            if (buffer.array().length > 4 * LARGEST_KEPT) {
                buffer = new RowBuffer(FLUSH_BYTES);
            }
        }
    }

    RowSpooler(
            TablePlan plan,
            ValueLimits limits,
            TableSink.Format format,
            Journal journal,
            Optional<Proving> proving,
            Consumer<Document> whenRescued) {
        this.plan = plan;
        this.limits = limits;
        this.format = format;
        this.journal = journal;
        this.proving = proving;
        this.whenRescued = whenRescued;
        routed = plan.has(Content.Meta.ROUTING);
        converter = new RowConverter(plan, limits);
    }

    /** @param shard empty for a page that is no window */
    Counts write(OpenBatch batch, String shard, List<Document> documents, List<DumpReader.Line.Bad> rejects)
            throws MigrationException {
        for (Document document : documents) {
            if (document.length() > LARGEST_KEPT) {
                synchronized (HUGE) {
                    Counts tally = spool(batch, shard, documents, rejects);
                    converter = new RowConverter(plan, limits);
                    forecast = null;
                    return tally;
                }
            }
        }
        return spool(batch, shard, documents, rejects);
    }

    private Counts spool(OpenBatch batch, String shard, List<Document> documents, List<DumpReader.Line.Bad> rejects)
            throws MigrationException {
        for (DumpReader.Line.Bad bad : rejects) {
            byte[] line = Rejects.ofText(bad.number(), bad.text(), bad.problem());
            batch.rejects.append(line, line.length, 1);
        }
        RepairState repairs = journal.ledger().repairs();
        boolean withheld =
                !documents.isEmpty() && repairs.isAdrift(documents.get(0).index());
        String edition = proving.map(with -> with.editions().get(shard)).orElse("");
        if (!edition.isEmpty() && forecast == null) {
            forecast = proving.orElseThrow().forecasts().get();
        }
        List<Document> versions = repairs.versionBase() == 0
                ? documents
                : Lists.map(documents, document -> document.numbered(repairs.versionBase() + document.seqNo()));
        if (!withheld && !plan.has(Content.Meta.BATCH) && format != TableSink.Format.FILE_LINES) {
            // Before the rows are sent, so that a repair can tell them from another writer's.
            journal.marks()
                    .add(versions.stream().mapToLong(RowMark.of(plan)::of).toArray());
        }
        long rejected = rejects.size();
        for (int i = 0; i < documents.size(); i++) {
            rejected += write(batch, documents.get(i), versions.get(i), withheld, edition.isEmpty() ? null : forecast)
                    ? 0
                    : 1;
        }
        lines.flush(batch.lines);
        tuples.flush(batch.tuples);
        if (proving.isPresent()) {
            proving.get().proofs().add(shard, edition, foretold);
        }
        return Counts.ofRead(withheld ? rejected : documents.size() + rejects.size(), rejected, converter.rescues());
    }

    /**
     * Returns false for a reject.
     *
     * @param version the document under the number that its row gets
     * @param withheld whether the row is only foretold, and not loaded
     */
    private boolean write(
            OpenBatch batch,
            Document document,
            Document version,
            boolean withheld,
            @Nullable ChecksumForecast foretelling)
            throws MigrationException {
        if (!routed && !document.routing().isEmpty()) {
            throw CopyCode.ROUTING_FIRST_SEEN.failure(document.index(), Texts.oneLine(document.id()));
        }
        int start = lines.buffer.size();
        boolean asLine = format != TableSink.Format.TUPLES;
        if (format != TableSink.Format.LOAD_LINES || !converter.appendFlatLine(version, lines.buffer, batch.number)) {
            Row row = converter.convert(version);
            if (row.reject().isPresent()) {
                byte[] line = Rejects.ofDocument(document, row.reject().get());
                batch.rejects.append(line, line.length, 1);
                return false;
            }
            keepWhatItLacks(document, row);
            if (format == TableSink.Format.FILE_LINES) {
                row.appendFileLine(lines.buffer, batch.number);
            } else {
                asLine &= !row.needsInsert();
                row.appendLoadLine(lines.buffer, batch.number);
            }
            if (!asLine && !withheld) {
                Rejects.appendTupleHead(document, tuples.buffer);
                row.appendTuple(tuples.buffer, batch.number);
                tuples.buffer.append((byte) '\n');
                tuples.added(batch.tuples);
            }
        }
        if (foretelling != null) {
            foretelling.add(document.seqNo(), lines.buffer.array(), start, lines.buffer.size(), foretold);
        }
        if (asLine && !withheld) {
            lines.added(batch.lines);
        } else {
            lines.buffer.truncate(start);
        }
        return true;
    }

    private void keepWhatItLacks(Document document, Row row) throws MigrationException {
        if (row.rescued()) {
            whenRescued.accept(document);
        }
        if (converter.leftOutOversized()) {
            String version = String.join(
                    "\n",
                    document.index(),
                    document.id(),
                    document.routing(),
                    document.type(),
                    String.valueOf(document.seqNo()));
            journal.spool()
                    .keepOversized(
                            version,
                            Rejects.ofDocument(
                                    document,
                                    CopyCode.OVERSIZED_KEPT.at(
                                            "", journal.spool().oversized())));
        }
    }
}
