package io.es2doris.core.compare;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.source.Identity;
import io.es2doris.core.text.ScratchFile;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Groups of entries in a temporary file: all are written, then all are read in the same order. */
public final class EntryFile implements AutoCloseable {
    private static final Entry.Role[] ROLES = Entry.Role.values();

    /** Index, type and shard, which most entries share, are written as a number. */
    private final Map<List<String>, Integer> numbers = new HashMap<>();

    private final List<List<String>> places = new ArrayList<>();
    private @Nullable ScratchFile file;
    private @Nullable DataInputStream in;
    private long unread;

    public void add(List<Entry> group) throws MigrationException {
        file = file == null ? new ScratchFile("es2doris-compare") : file;
        try {
            file.out().writeInt(group.size());
            for (Entry entry : group) {
                write(entry, file.out());
            }
        } catch (IOException e) {
            throw ScratchFile.unwritable(e);
        }
        unread++;
    }

    public boolean isEmpty() {
        return unread == 0;
    }

    /** The next groups; fewer only at the end. */
    public List<List<Entry>> take(int most) throws MigrationException {
        List<List<Entry>> groups = new ArrayList<>();
        try {
            for (; file != null && unread > 0 && groups.size() < most; unread--) {
                in = in == null ? file.rewind() : in;
                List<Entry> group = new ArrayList<>(2);
                for (int count = in.readInt(); count > 0; count--) {
                    group.add(read(in));
                }
                groups.add(group);
            }
        } catch (IOException e) {
            throw ScratchFile.unwritable(e);
        }
        return groups;
    }

    private void write(Entry entry, DataOutputStream out) throws IOException {
        Identity identity = entry.identity();
        out.writeByte(entry.role().ordinal());
        out.writeInt(numbers.computeIfAbsent(List.of(identity.index(), identity.type(), entry.shard()), place -> {
            places.add(place);
            return places.size() - 1;
        }));
        ScratchFile.writeText(identity.id(), out);
        ScratchFile.writeText(identity.routing(), out);
        out.writeLong(entry.number());
        out.writeLong(entry.batch());
        out.writeLong(entry.digest());
        out.writeLong(entry.check());
        out.writeChar(entry.values().size());
        for (Map.Entry<Integer, String> value : entry.values().entrySet()) {
            out.writeChar(value.getKey());
            ScratchFile.writeText(value.getValue(), out);
        }
    }

    private Entry read(DataInputStream from) throws IOException {
        Entry.Role role = ROLES[from.readByte()];
        List<String> place = places.get(from.readInt());
        Identity identity =
                new Identity(place.get(0), ScratchFile.readText(from), ScratchFile.readText(from), place.get(1));
        Entry entry = new Entry(
                role,
                identity,
                place.get(2),
                from.readLong(),
                from.readLong(),
                from.readLong(),
                from.readLong(),
                Map.of());
        Map<Integer, String> values = new HashMap<>();
        for (int count = from.readChar(); count > 0; count--) {
            values.put((int) from.readChar(), ScratchFile.readText(from));
        }
        return values.isEmpty() ? entry : entry.with(values);
    }

    @Override
    public void close() throws MigrationException {
        if (file != null) {
            file.close();
        }
    }
}
