package io.es2doris.core.compare;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.Content.Meta;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The hashes that Doris computes of a row and of its id. Doris 2.1 has no CRC32, but every version has MurmurHash3. */
final class RowChecksum {
    /** Doris's. Each further argument takes the hash so far for its seed. */
    static final int SEED = 104_729;

    static final String NULL = "es2doris:null";
    /** They tell how a row arrived, not what its document says. */
    static final Set<Content> BOOKKEEPING = Set.of(Meta.BATCH, Meta.SEQ_NO);

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private RowChecksum() {}

    static String sql(TablePlan plan, Printing printing) {
        return plan.columns().stream()
                .filter(column -> !BOOKKEEPING.contains(column.content()))
                .map(column -> "ifnull(" + text(column, printing) + ", '" + NULL + "')")
                .collect(Collectors.joining(", ", "murmur_hash3_32(", ")"));
    }

    /** Doris 2.1 casts no array to text. */
    static String text(Column column, Printing printing) {
        String name = Sql.name(column.name());
        if (column.type() instanceof DorisType.Array array) {
            String item = array.element().isString() ? "hex(item)" : text("item", array.element(), printing);
            return "array_join(array_map(item -> concat(" + item + ", ';'), " + name + "), '', 'null;')";
        }
        return column.type().isString() ? name : text(name, column.type(), printing);
    }

    private static String text(String value, DorisType type, Printing printing) {
        return "CAST(" + (type.isFloating() && printing.shortensColumns() ? "CAST(" + value + " AS JSON)" : value)
                + " AS STRING)";
    }

    /** Which of so many buckets a row is in. All the rows of one id are in the same. */
    static String bucketSql(int buckets) {
        return "abs(murmur_hash3_32(ifnull(" + Sql.name(Meta.ID.columnName()) + ", '')) % " + buckets + ")";
    }

    static String inBuckets(int buckets, List<Integer> some) {
        return bucketSql(buckets) + " IN (" + Lists.join(some, String::valueOf, ", ") + ")";
    }

    static int bucket(int idHash, int buckets) {
        return Math.abs(idHash % buckets);
    }

    static int hash(String id) {
        byte[] bytes = id.getBytes(StandardCharsets.UTF_8);
        return hash(bytes, 0, bytes.length, SEED);
    }

    static int hash(byte[] bytes, int from, int to, int seed) {
        int hash = seed;
        int at = from;
        for (; at + Integer.BYTES <= to; at += Integer.BYTES) {
            hash = Integer.rotateLeft(hash ^ scrambled((int) WORDS.get(bytes, at)), 13) * 5 + 0xe6546b64;
        }
        int tail = 0;
        for (int last = to - 1; last >= at; last--) {
            tail = tail << Byte.SIZE | Byte.toUnsignedInt(bytes[last]);
        }
        hash ^= scrambled(tail) ^ (to - from);
        hash = (hash ^ hash >>> 16) * 0x85ebca6b;
        hash = (hash ^ hash >>> 13) * 0xc2b2ae35;
        return hash ^ hash >>> 16;
    }

    private static int scrambled(int word) {
        return Integer.rotateLeft(word * 0xcc9e2d51, 15) * 0x1b873593;
    }
}
