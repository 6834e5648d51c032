package io.es2doris.core.compare;

import io.es2doris.core.document.Document;
import io.es2doris.core.source.Identity;
import io.es2doris.core.state.RowMark;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Map;

/**
 * A row as Doris has it, or as a document should give it.
 *
 * @param identity empty in those parts that the table has no column for
 * @param shard of a document
 * @param number its {@code _seq_no}; {@link #NONE} for NULL, and likewise a row's {@code batch}
 * @param digest of its values; equal digests mean equal values, but not the other way round
 * @param check of a row, the checksum that Doris gives it; of a document, the digest of its key
 * @param values by the column's position, without NULLs; none unless they are to be compared one by one
 */
public record Entry(
        Role role,
        Identity identity,
        String shard,
        long number,
        long batch,
        long digest,
        long check,
        Map<Integer, String> values) {
    public static final long NONE = Long.MIN_VALUE;
    private static final int ENTRY_OVERHEAD = 300;
    private static final int VALUE_OVERHEAD = 100;

    public enum Role {
        DOCUMENT,
        /** A document that gives no row. */
        REJECT,
        ROW,
        MATCHED_DOCUMENT,
        MATCHED_ROW
    }

    static List<Entry> among(List<Entry> group, Role role) {
        return Lists.filter(group, entry -> entry.role == role);
    }

    public boolean isRow() {
        return role == Role.ROW || role == Role.MATCHED_ROW;
    }

    Entry as(Role other) {
        return new Entry(other, identity, shard, number, batch, digest, check, Map.of());
    }

    Entry with(Map<Integer, String> otherValues) {
        return new Entry(role, identity, shard, number, batch, digest, check, otherValues);
    }

    long mark(RowMark marks) {
        long seqNo = number == NONE ? Document.NO_SEQ_NO : number;
        return marks.of(identity.index(), identity.id(), identity.routing(), identity.type(), seqNo);
    }

    /** About what it takes of the heap. */
    long weight() {
        long weight = ENTRY_OVERHEAD
                + 2L * (identity.id().length() + identity.routing().length());
        for (String value : values.values()) {
            weight += VALUE_OVERHEAD + 2L * value.length();
        }
        return weight;
    }
}
