package io.es2doris.core.copy;

import io.es2doris.core.copy.journal.SpoolFile;
import io.es2doris.core.copy.journal.Tally;
import io.es2doris.core.copy.load.Destination;
import io.es2doris.core.copy.load.Rejects;
import io.es2doris.core.copy.row.Row;
import io.es2doris.core.copy.row.RowBuffer;
import io.es2doris.core.copy.row.RowConverter;
import io.es2doris.core.copy.row.ValueLimits;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.Document;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import java.util.List;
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
    private final Destination.Form form;
    private final boolean routed;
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

    RowSpooler(TablePlan plan, ValueLimits limits, Destination.Form form, Consumer<Document> whenRescued) {
        this.whenRescued = whenRescued;
        converters = () -> new RowConverter(plan, limits);
        converter = converters.get();
        this.form = form;
        routed = plan.has(Content.Meta.ROUTING);
    }

    /** @param rejects lines for what was read but is no document */
    Tally write(OpenBatch batch, List<Document> documents, List<byte[]> rejects) throws MigrationException {
        for (Document document : documents) {
            if (document.length() > LARGEST_KEPT) {
                synchronized (HUGE) {
                    Tally tally = spool(batch, documents, rejects);
                    converter = converters.get();
                    return tally;
                }
            }
        }
        return spool(batch, documents, rejects);
    }

    private Tally spool(OpenBatch batch, List<Document> documents, List<byte[]> rejects) throws MigrationException {
        long rejected = rejects.size();
        for (byte[] line : rejects) {
            batch.rejects.append(line, line.length, 1);
        }
        rejected += writeAll(batch, documents);
        lines.flush(batch.lines);
        tuples.flush(batch.tuples);
        return new Tally(documents.size() + rejects.size(), 0, rejected, Rescues.stored(converter.rescues()));
    }

    /** Returns how many were rejected. */
    private int writeAll(OpenBatch batch, List<Document> documents) throws MigrationException {
        int rejected = 0;
        for (Document document : documents) {
            if (!routed && !document.routing().isEmpty()) {
                throw CopyCode.ROUTING_FIRST_SEEN.failure(document.index(), Texts.oneLine(document.id()));
            }

            if (form == Destination.Form.LOAD_LINES && converter.appendFlatLine(document, lines.buffer, batch.number)) {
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
        if (form == Destination.Form.FILE_LINES) {
            row.appendFileLine(lines.buffer, batch.number);
            lines.added(batch.lines);
        } else if (form == Destination.Form.LOAD_LINES && !row.needsInsert()) {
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
