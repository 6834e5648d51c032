package io.es2doris.core.compare;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/**
 * A row as Doris has it, or as a document should give it.
 *
 * @param key equal for a row and the document that it stands for
 * @param values by the column's position, without NULLs
 */
record Entry(String key, String id, String index, Map<Integer, String> values) {
    private static final int ENTRY_OVERHEAD = 400;
    private static final int VALUE_OVERHEAD = 100;

    Entry with(Map<Integer, String> otherValues) {
        return new Entry(key, id, index, otherValues);
    }

    /** About what it takes of the heap. */
    long weight() {
        long weight = ENTRY_OVERHEAD + 2L * (key.length() + id.length() + index.length());
        for (String value : values.values()) {
            weight += VALUE_OVERHEAD + 2L * value.length();
        }
        return weight;
    }

    void writeTo(DataOutput out) throws IOException {
        write(key, out);
        write(id, out);
        write(index, out);
        out.writeInt(values.size());
        for (Map.Entry<Integer, String> value : values.entrySet()) {
            out.writeChar(value.getKey());
            write(value.getValue(), out);
        }
    }

    static Entry readFrom(DataInput in) throws IOException {
        Entry entry = new Entry(read(in), read(in), read(in), new HashMap<>());
        for (int count = in.readInt(); count > 0; count--) {
            entry.values.put((int) in.readChar(), read(in));
        }
        return entry;
    }

    private static void write(String text, DataOutput out) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static String read(DataInput in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
