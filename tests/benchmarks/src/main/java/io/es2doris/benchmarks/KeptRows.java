package io.es2doris.benchmarks;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Counts rows, and keeps lines of JSON unparsed in memory, so that a comparison can be answered. */
final class KeptRows {
    private static final int LONGEST_LINE = 2 << 20;
    private static final int BLOCK = 63 << 20;
    private static final ThreadLocal<byte[]> BUFFERS = ThreadLocal.withInitial(() -> new byte[LONGEST_LINE]);

    /** Lines that arrived together. Their hashes are worked out when they are first asked for. */
    static final class Chunk {
        final byte[] block;
        /** Where each line starts, and then where the last ends. */
        final int[] bounds;

        final BitSet removed = new BitSet();
        int[] idHashes = new int[0];
        int[] checksums = new int[0];

        Chunk(byte[] block, int[] bounds) {
            this.block = block;
            this.bounds = bounds;
        }

        int lines() {
            return bounds.length - 1;
        }

        String line(int line) {
            return new String(block, bounds[line], bounds[line + 1] - bounds[line], StandardCharsets.UTF_8);
        }
    }

    /** Kept from run to run, so that the sink pays for fresh memory only once. */
    private final List<byte[]> blocks = new ArrayList<>();

    private final Map<String, List<Chunk>> tables = new HashMap<>();
    private long tuples;
    private int block;
    private int used;

    /** Returns how many lines there were. */
    long addLines(String table, InputStream body) throws IOException {
        byte[] buffer = BUFFERS.get();
        long rows = 0;
        int held = 0;
        for (int count;
                (count = body.readNBytes(buffer, held, Math.min(Port.BUFFER + held, buffer.length - held))) > 0
                        || held > 0; ) {
            held += count;
            if (count == 0) {
                buffer[held++] = '\n';
            }
            String text = new String(buffer, 0, held, StandardCharsets.ISO_8859_1);
            IntStream.Builder bounds = IntStream.builder().add(0);
            int start = 0;
            for (int end; (end = text.indexOf('\n', start)) >= 0; start = end + 1, rows++) {
                bounds.add(end + 1);
            }
            add(table, buffer, start, bounds.build());
            held -= start;
            System.arraycopy(buffer, start, buffer, 0, held);
        }
        return rows;
    }

    /** Returns how many tuples there were. They are only counted. */
    long addTuples(byte[] statement, int from) {
        long rows = 0;
        boolean quoted = false;
        for (int at = from; at < statement.length; at++) {
            byte next = statement[at];
            at += next == '\\' ? 1 : 0;
            quoted ^= next == '\'';
            rows += next == ')' && !quoted ? 1 : 0;
        }
        synchronized (this) {
            tuples += rows;
        }
        return rows;
    }

    private synchronized void add(String table, byte[] lines, int length, IntStream bounds) {
        if (used + length > BLOCK) {
            block++;
            used = 0;
        }
        if (block == blocks.size()) {
            blocks.add(new byte[BLOCK]);
        }
        System.arraycopy(lines, 0, blocks.get(block), used, length);
        int start = used;
        tables.computeIfAbsent(table, any -> new ArrayList<>())
                .add(new Chunk(
                        blocks.get(block), bounds.map(bound -> start + bound).toArray()));
        used += length;
    }

    synchronized List<Chunk> chunks(String table) {
        return List.copyOf(tables.getOrDefault(table, List.of()));
    }

    synchronized long count(String table) {
        return chunks(table).stream()
                .mapToLong(chunk -> chunk.lines() - chunk.removed.cardinality())
                .sum();
    }

    synchronized long count() {
        return tuples + tables.keySet().stream().mapToLong(this::count).sum();
    }

    /** Puts others in place of one line of the chunk at this share of the table. */
    synchronized void replace(String table, double where, Function<String, List<String>> others) throws IOException {
        List<Chunk> chunks = chunks(table);
        Chunk chunk = chunks.get((int) (where * chunks.size()));
        int line = chunk.removed.nextClearBit(0);
        chunk.removed.set(line);
        addLines(
                table,
                new ByteArrayInputStream(
                        String.join("", others.apply(chunk.line(line))).getBytes(StandardCharsets.UTF_8)));
    }

    synchronized void clear() {
        tables.clear();
        tuples = 0;
        block = 0;
        used = 0;
    }
}
