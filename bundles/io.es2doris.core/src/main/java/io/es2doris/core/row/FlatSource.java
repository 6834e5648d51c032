package io.es2doris.core.row;

import io.es2doris.core.document.Document;
import io.es2doris.core.document.Tokens;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Passes a flat source into a row's cells in one pass and in long stretches. It takes only a source without blanks
 * whose every member is a plain value of a scalar column.
 *
 * <p>Without it, a copy of logs takes 10% more processor time.
 */
final class FlatSource {
    /** The most documents that it lets pass untried, after many that it could not take. */
    private static final int LONGEST_PAUSE = 64;

    private static final class Member {
        final Slot slot;

        /** In quotes and with its colon. */
        final byte[] key;

        final boolean renamed;
        final boolean needed;

        /** The member that came next last time. */
        @Nullable
        Member follower;

        long lastSeenIn;

        Member(Slot slot, byte[] key, boolean needed) {
            this.slot = slot;
            this.key = key;
            this.needed = needed;
            renamed = !Arrays.equals(key, slot.cell.label);
        }
    }

    private final Tokens tokens;
    private final PathNode root;
    private final ValuesWriter values;
    private final RowBuffer out;
    private final Set<Cell> needed;
    private final Map<Slot, Member> members = new HashMap<>();
    private @Nullable Member leader;
    private long attempts;
    private int misses;
    private int pause;

    /** @param needed the cells without which a document may be a reject */
    FlatSource(Tokens tokens, PathNode root, ValuesWriter values, RowBuffer out, Set<Cell> needed) {
        this.tokens = tokens;
        this.root = root;
        this.values = values;
        this.out = out;
        this.needed = needed;
    }

    /** To be asked once for each document. */
    boolean isWorthTrying() {
        pause = Math.max(0, pause - 1);
        return pause == 0;
    }

    /** Appends the members, each followed by a comma. If it returns false, what it has appended is of no use. */
    boolean copy(Document document, IndexReading index) {
        int last = document.offset() + document.length() - 1;
        byte[] bytes = document.bytes();
        attempts++;
        boolean copied = last > document.offset()
                && bytes[document.offset()] == '{'
                && bytes[last] == '}'
                && copyMembers(bytes, document.offset() + 1, last, index);
        misses = copied ? 0 : Math.min(LONGEST_PAUSE, misses + 1);
        pause = misses;
        return copied;
    }

    private boolean copyMembers(byte[] bytes, int from, int to, IndexReading index) {
        int copiedTo = from;
        int neededSeen = 0;
        Member member = null;
        for (int start = from, end; start <= to; start = end + 1) {
            member = memberAfter(member, bytes, start, to);
            if (member == null || member.lastSeenIn == attempts) {
                return false;
            }
            member.lastSeenIn = attempts;
            int value = start + member.key.length;
            end = tokens.scanScalar(bytes, value, to);
            if (end < 0 || (end < to && bytes[end] != ',')) {
                return false;
            } else if (tokens.is(Tokens.ROOT, Tokens.Kind.NULL)) {
                out.append(bytes, copiedTo, start - copiedTo);
                copiedTo = end + 1;
                continue;
            }
            Cell cell = member.slot.cell;
            FieldReading reading = index.of(member.slot);
            neededSeen += member.needed ? 1 : 0;
            if (member.renamed) {
                out.append(bytes, copiedTo, start - copiedTo).append(cell.label);
                copiedTo = value;
            }
            boolean plain = values.isPlain(cell, reading, Tokens.ROOT);
            if (!plain || cell.loadedAsText) {
                out.append(bytes, copiedTo, value - copiedTo);
                copiedTo = end;
                if (plain) {
                    out.quoted(bytes, value, end);
                } else if (!values.respell(cell, reading, Tokens.ROOT)) {
                    return false;
                }
            }
        }
        if (copiedTo <= to) {
            out.append(bytes, copiedTo, to - copiedTo).put(',');
        }
        return neededSeen == needed.size();
    }

    private @Nullable Member memberAfter(@Nullable Member previous, byte[] bytes, int start, int to) {
        Member likely = previous == null ? leader : previous.follower;
        if (likely != null && isAt(likely, bytes, start, to)) {
            return likely;
        }
        Member found = find(bytes, start, to);
        if (previous == null) {
            leader = found;
        } else {
            previous.follower = found;
        }
        return found;
    }

    private static boolean isAt(Member member, byte[] bytes, int start, int to) {
        return Arrays.equals(member.key, 0, member.key.length, bytes, start, Math.min(to, start + member.key.length));
    }

    private @Nullable Member find(byte[] bytes, int start, int to) {
        int end = tokens.scanScalar(bytes, start, to);
        if (end < 0
                || bytes[end] != ':'
                || !tokens.is(Tokens.ROOT, Tokens.Kind.STRING)
                || tokens.isEscaped(Tokens.ROOT)) {
            return null;
        }
        PathNode node = root.child(bytes, start + 1, end - 1);
        Slot slot = node == null || node.skipped ? null : node.slot;
        if (slot == null || slot.shape != Slot.Shape.VALUES || slot.cell.array) {
            return null;
        }
        return members.computeIfAbsent(
                slot, any -> new Member(slot, Arrays.copyOfRange(bytes, start, end + 1), needed.contains(slot.cell)));
    }
}
