package io.es2doris.core.compare;

import io.es2doris.core.text.ScratchFile;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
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
        ScratchFile.writeText(key, out);
        ScratchFile.writeText(id, out);
        ScratchFile.writeText(index, out);
        out.writeInt(values.size());
        for (Map.Entry<Integer, String> value : values.entrySet()) {
            out.writeChar(value.getKey());
            ScratchFile.writeText(value.getValue(), out);
        }
    }

    static Entry readFrom(DataInputStream in) throws IOException {
        Entry entry = new Entry(
                ScratchFile.readText(in), ScratchFile.readText(in), ScratchFile.readText(in), new HashMap<>());
        for (int count = in.readInt(); count > 0; count--) {
            entry.values.put((int) in.readChar(), ScratchFile.readText(in));
        }
        return entry;
    }
}
