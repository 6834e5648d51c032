package io.es2doris.core.copy;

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
import io.es2doris.core.state.Marks;
import io.es2doris.core.state.RowMark;
import io.es2doris.core.state.SpoolFile;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Turns documents into rows and rejects in a batch's files. For one thread. */
final class RowSpooler {
    private static final int FLUSH_BYTES = 256 << 10;
    /** Buffers grow to the largest document that they have seen, and every reader has its own. */
    private static final int LARGEST_KEPT = 512 << 10;
    /** A larger document can take ten times its size to convert, so the process converts one at a time. */
    private static final Object HUGE = new Object();

    private final Supplier<RowConverter> converters;
    private final TableSink.Format format;
    private final boolean routed;
    private final Marks marks;
    /** None where the table tells its own rows by their batch, or cannot be asked. */
    private final Optional<RowMark> mark;

    private final Consumer<Document> whenRescued;
    private final Lane lines = new Lane();
    private final Lane tuples = new Lane();
    private RowConverter converter;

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
            TablePlan plan, ValueLimits limits, TableSink.Format format, Marks marks, Consumer<Document> whenRescued) {
        this.marks = marks;
        mark = Optional.of(RowMark.of(plan))
                .filter(any -> !plan.has(Content.Meta.BATCH) && format != TableSink.Format.FILE_LINES);
        this.whenRescued = whenRescued;
        converters = () -> new RowConverter(plan, limits);
        converter = converters.get();
        this.format = format;
        routed = plan.has(Content.Meta.ROUTING);
    }

    Counts write(OpenBatch batch, List<Document> documents, List<DumpReader.Line.Bad> rejects)
            throws MigrationException {
        if (mark.isPresent()) {
            // Before the rows are sent, so that a search for deleted documents can tell them from another writer's.
            marks.add(documents.stream().mapToLong(mark.get()::of).toArray());
        }
        for (Document document : documents) {
            if (document.length() > LARGEST_KEPT) {
                synchronized (HUGE) {
                    Counts tally = spool(batch, documents, rejects);
                    converter = converters.get();
                    return tally;
                }
            }
        }
        return spool(batch, documents, rejects);
    }

    private Counts spool(OpenBatch batch, List<Document> documents, List<DumpReader.Line.Bad> rejects)
            throws MigrationException {
        long rejected = rejects.size();
        for (DumpReader.Line.Bad bad : rejects) {
            byte[] line = Rejects.ofText(bad.number(), bad.text(), bad.problem());
            batch.rejects.append(line, line.length, 1);
        }
        rejected += writeAll(batch, documents);
        lines.flush(batch.lines);
        tuples.flush(batch.tuples);
        return Counts.ofRead(documents.size() + rejects.size(), rejected, converter.rescues());
    }

    /** Returns how many were rejected. */
    private int writeAll(OpenBatch batch, List<Document> documents) throws MigrationException {
        int rejected = 0;
        for (Document document : documents) {
            if (!routed && !document.routing().isEmpty()) {
                throw CopyCode.ROUTING_FIRST_SEEN.failure(document.index(), Texts.oneLine(document.id()));
            }

            if (format == TableSink.Format.LOAD_LINES
                    && converter.appendFlatLine(document, lines.buffer, batch.number)) {
                lines.added(batch.lines);
                continue;
            }
            Row row = converter.convert(document);
            if (row.reject().isPresent()) {
                byte[] line = Rejects.ofDocument(document, row.reject().get());
                batch.rejects.append(line, line.length, 1);
                rejected++;
            } else {
                write(batch, document, row);
            }
        }
        return rejected;
    }

    private void write(OpenBatch batch, Document document, Row row) throws MigrationException {
        if (row.rescued()) {
            whenRescued.accept(document);
        }
        if (format == TableSink.Format.FILE_LINES) {
            row.appendFileLine(lines.buffer, batch.number);
            lines.added(batch.lines);
        } else if (format == TableSink.Format.LOAD_LINES && !row.needsInsert()) {
            row.appendLoadLine(lines.buffer, batch.number);
            lines.added(batch.lines);
        } else {
            Rejects.appendTupleHead(document, tuples.buffer);
            row.appendTuple(tuples.buffer, batch.number);
            tuples.buffer.append((byte) '\n');
            tuples.added(batch.tuples);
        }
    }
}
