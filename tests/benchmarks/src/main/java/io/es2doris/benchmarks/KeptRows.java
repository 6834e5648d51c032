package io.es2doris.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Counts rows, and keeps them unparsed in memory with the hash of each {@code _id}, so that a few can be found again. */
final class KeptRows {
    private static final String ID_KEY = "\"_id\":\"";
    private static final int LONGEST_LINE = 2 << 20;
    private static final int BLOCK = 63 << 20;

    /**
     * Rows that arrived together; each ends with one byte of separator.
     *
     * @param insert the statement up to its tuples, or empty for lines of JSON
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Chunk(String insert, byte[] block, int position, int[] bounds, int[] hashes, BitSet taken) {}

    /** Kept from run to run, so that the sink pays for fresh memory only once. */
    private final List<byte[]> blocks = new ArrayList<>();

    private final Map<String, List<Chunk>> tables = new HashMap<>();
    private int block;
    private int used;

    /** Returns how many lines there were. */
    long addLines(String table, InputStream body) throws IOException {
        byte[] buffer = new byte[LONGEST_LINE];
        long rows = 0;
        int held = 0;
        for (int count;
                (count = body.readNBytes(buffer, held, Math.min(Port.BUFFER + held, buffer.length - held))) > 0
                        || held > 0; ) {
            held += count;
            if (count == 0) {
                buffer[held++] = '\n';
            }
            String text = new String(buffer, 0, held, ISO_8859_1);
            IntStream.Builder bounds = IntStream.builder().add(0);
            IntStream.Builder hashes = IntStream.builder();
            int start = 0;
            int id = text.indexOf(ID_KEY);
            for (int end; (end = text.indexOf('\n', start)) >= 0; start = end + 1, rows++) {
                id = id >= 0 && id < start ? text.indexOf(ID_KEY, start) : id;
                bounds.add(end + 1);
                hashes.add(id < 0 || id > end ? 0 : hash(text, id + ID_KEY.length(), '"'));
            }
            add(table, "", ByteBuffer.wrap(buffer, 0, start), bounds, hashes);
            held -= start;
            System.arraycopy(buffer, start, buffer, 0, held);
        }
        return rows;
    }

    /** Returns how many tuples there were. The first value of each must be its {@code _id}. */
    long addTuples(String table, String insert, byte[] statement, int from) {
        String text = new String(statement, ISO_8859_1);
        IntStream.Builder bounds = IntStream.builder().add(0);
        IntStream.Builder hashes = IntStream.builder();
        long rows = 0;
        boolean quoted = false;
        for (int at = from, start = from; at < statement.length; at++) {
            byte next = statement[at];
            if (next == '\\') {
                at++;
            } else if (next == '\'') {
                quoted = !quoted;
            } else if (next == ')' && !quoted) {
                hashes.add(hash(text, start + "('".length(), '\''));
                start = at + "),".length();
                bounds.add(start - from);
                rows++;
            }
        }
        add(table, insert, ByteBuffer.wrap(statement, from, statement.length - from), bounds, hashes);
        return rows;
    }

    private static int hash(String text, int start, char quote) {
        return text.substring(start, text.indexOf(quote, start)).hashCode();
    }

    private synchronized void add(
            String table, String insert, ByteBuffer bytes, IntStream.Builder bounds, IntStream.Builder hashes) {
        int length = bytes.remaining();
        if (used + length > BLOCK) {
            block++;
            used = 0;
        }
        if (block == blocks.size()) {
            blocks.add(new byte[BLOCK]);
        }
        bytes.get(blocks.get(block), used, length);
        tables.computeIfAbsent(table, any -> new ArrayList<>())
                .add(new Chunk(
                        insert,
                        blocks.get(block),
                        used,
                        bounds.build().toArray(),
                        hashes.build().toArray(),
                        new BitSet()));
        used += length;
    }

    synchronized long count(String table) {
        return tables.getOrDefault(table, List.of()).stream()
                .mapToLong(chunk -> chunk.hashes().length)
                .sum();
    }

    synchronized long count() {
        return tables.keySet().stream().mapToLong(this::count).sum();
    }

    /** The rows whose ids have such a hash and that were not taken before, by the statement that they came in. */
    synchronized Map<String, List<String>> take(String table, IntPredicate idHash) {
        Map<String, List<String>> found = new HashMap<>();
        for (Chunk chunk : tables.getOrDefault(table, List.of())) {
            for (int i = 0; i < chunk.hashes().length; i++) {
                if (idHash.test(chunk.hashes()[i]) && !chunk.taken().get(i)) {
                    chunk.taken().set(i);
                    int start = chunk.position() + chunk.bounds()[i];
                    int length = chunk.bounds()[i + 1] - chunk.bounds()[i] - 1;
                    found.computeIfAbsent(chunk.insert(), any -> new ArrayList<>())
                            .add(new String(chunk.block(), start, length, UTF_8));
                }
            }
        }
        return found;
    }

    synchronized void clear() {
        tables.clear();

        block = 0;
        used = 0;
    }
}
