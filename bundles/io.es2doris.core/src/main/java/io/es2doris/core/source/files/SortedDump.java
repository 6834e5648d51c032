package io.es2doris.core.source.files;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.DocumentCode;
import io.es2doris.core.document.Dump;
import io.es2doris.core.document.DumpLines;
import io.es2doris.core.document.DumpReader;
import io.es2doris.core.document.DumpReader.Line;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.ScratchFile;
import io.es2doris.core.text.TextFiles;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A dump that has been read once and sorted by index into a compressed temporary file, so that each of many tables
 * reads only its own documents.
 */
final class SortedDump implements AutoCloseable {
    /** Holds what belongs to no mapped index, and the lines that are no documents. */
    private static final String OTHERS = "";

    /** A reader holds this much at most, and one document more. */
    private static final int RUN_BYTES = 8 << 20;

    private static final int LINE_OVERHEAD = 200;

    private record Block(long offset, int length) {}

    private final Path path;

    /** Not a channel, which would close for all readers when one is interrupted. */
    private final RandomAccessFile file;

    /** For each stretch of the dump, where each index's part of it lies. */
    private final List<Map<String, Block>> runs = new ArrayList<>();

    private List<Diagnostic> diagnostics = List.of();
    private boolean hasStrays;

    private SortedDump() throws IOException {
        path = Files.createTempFile("es2doris-dump", null);
        file = new RandomAccessFile(path.toFile(), "rw");
        // Except on Windows it can go at once, and then not even a crash leaves it behind.
        FileUtils.deleteQuietly(path.toFile());
    }

    static SortedDump of(Dump dump, Set<String> mapped, Progress progress) throws MigrationException {
        try (DumpReader reader = DumpReader.open(dump, OTHERS)) {
            SortedDump sorted = new SortedDump();
            try {
                sorted.fill(reader, mapped, progress);
                return sorted;
            } catch (IOException | MigrationException e) {
                sorted.close();
                throw e;
            }
        } catch (IOException e) {
            throw ScratchFile.unwritable(e);
        }
    }

    private void fill(DumpReader reader, Set<String> mapped, Progress progress) throws IOException, MigrationException {
        Map<String, List<Line>> run = new HashMap<>();
        long bytes = 0;
        for (Line line = reader.next(); line != null; line = reader.next()) {
            progress.stopIfCancelled();
            String index = line instanceof Line.Read read
                            && mapped.contains(read.document().index())
                    ? read.document().index()
                    : OTHERS;
            hasStrays |= line instanceof Line.Read && index.equals(OTHERS);
            run.computeIfAbsent(index, first -> new ArrayList<>()).add(line);
            bytes += LINE_OVERHEAD
                    + (line instanceof Line.Read read
                            ? read.document().length()
                            : ((Line.Bad) line).text().length());
            if (bytes >= RUN_BYTES) {
                store(run);
                bytes = 0;
            }
        }
        store(run);
        diagnostics = reader.diagnostics();
    }

    private void store(Map<String, List<Line>> run) throws IOException {
        Map<String, Block> blocks = new HashMap<>();
        for (Map.Entry<String, List<Line>> index : run.entrySet()) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            Deflater deflater = new Deflater(Deflater.BEST_SPEED);
            try (DataOutputStream out =
                    new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(packed, deflater)))) {
                out.writeInt(index.getValue().size());
                for (Line line : index.getValue()) {
                    write(line, out);
                }
            } finally {
                deflater.end();
            }
            blocks.put(index.getKey(), new Block(file.getFilePointer(), packed.size()));
            file.write(packed.toByteArray());
        }
        runs.add(blocks);
        run.clear();
    }

    private static void write(Line line, DataOutputStream out) throws IOException {
        out.writeLong(line.number());
        out.writeBoolean(line instanceof Line.Read);
        if (line instanceof Line.Read read) {
            Document document = read.document();
            write(out, document.index(), document.id(), document.routing(), document.type(), document.parent());
            out.writeLong(document.seqNo());
            out.writeInt(document.length());
            out.write(document.bytes(), document.offset(), document.length());
        } else if (line instanceof Line.Bad bad) {
            write(
                    out,
                    bad.text(),
                    bad.problem().field(),
                    bad.problem().cause(),
                    bad.problem().fix());
        }
    }

    /** As characters, since half a surrogate pair has no UTF-8. */
    private static void write(DataOutputStream out, String... texts) throws IOException {
        for (String text : texts) {
            out.writeInt(text.length());
            out.writeChars(text);
        }
    }

    private static String text(ByteBuffer in) {
        char[] text = new char[in.getInt()];
        in.asCharBuffer().get(text);
        in.position(in.position() + 2 * text.length);
        return new String(text);
    }

    private static Line read(ByteBuffer in, String defaultIndex) {
        long number = in.getLong();
        if (in.get() == 0) {
            return new Line.Bad(
                    number, text(in), new Diagnostic(DocumentCode.DUMP_BAD_LINE, text(in), text(in), text(in)));
        }
        String index = text(in);
        String id = text(in);
        String routing = text(in);
        String type = text(in);
        String parent = text(in);
        long seqNo = in.getLong();
        byte[] source = new byte[in.getInt()];
        in.get(source);
        return new Line.Read(
                number,
                new Document(
                        index.isEmpty() ? defaultIndex : index,
                        id,
                        routing,
                        type,
                        parent,
                        seqNo,
                        source,
                        0,
                        source.length));
    }

    private List<Line> load(Block block, String defaultIndex) throws MigrationException {
        byte[] packed = new byte[block.length];
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            synchronized (file) {
                file.seek(block.offset);
                file.readFully(packed);
            }
            ByteBuffer lines = ByteBuffer.wrap(in.readAllBytes());
            return Stream.generate(() -> read(lines, defaultIndex))
                    .limit(lines.getInt())
                    .toList();
        } catch (IOException e) {
            throw TextFiles.unreadable(path.toString(), e);
        }
    }

    /** Whether a document names no index that has a mapping. */
    boolean hasStrays() {
        return hasStrays;
    }

    /** Those of these indices and the others, in the order of the dump. A document that names none gets the first. */
    DumpLines open(List<String> indices) {
        List<String> wanted = Lists.concat(indices, List.of(OTHERS));
        List<List<Block>> own = Lists.map(runs, run -> wanted.stream()
                .flatMap(index -> Stream.ofNullable(run.get(index)))
                .toList());
        return new DumpLines() {
            private final Iterator<List<Block>> left = own.iterator();
            private final Queue<Line> ready = new PriorityQueue<>(Comparator.comparingLong(Line::number));
            private long bytesRead;

            @Override
            public @Nullable Line next() throws MigrationException {
                while (ready.isEmpty() && left.hasNext()) {
                    for (Block block : left.next()) {
                        ready.addAll(load(block, indices.get(0)));
                        bytesRead += block.length;
                    }
                }
                return ready.poll();
            }

            @Override
            public List<Diagnostic> diagnostics() {
                return diagnostics;
            }

            @Override
            public long bytesRead() {
                return bytesRead;
            }

            @Override
            public long size() {
                return own.stream()
                        .flatMap(List::stream)
                        .mapToLong(Block::length)
                        .sum();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(file);
        FileUtils.deleteQuietly(path.toFile());
    }
}
