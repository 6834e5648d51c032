package io.es2doris.core.row;

import java.nio.charset.StandardCharsets;

/** An inverted index on a VARIANT writes a file for each path, and puts the path into its name. */
final class IndexFileNames {
    static final int UNLIMITED = Integer.MAX_VALUE;

    /** A name has 255 bytes, of which the ids of rowset, segment and index can take 72. */
    private static final int ROOM = 180;

    private static final int ESCAPE = 3;

    private IndexFileNames() {}

    /** The bytes that are left for the paths of this column. */
    static int room(String column) {
        byte[] name = column.getBytes(StandardCharsets.UTF_8);
        return roomAfter(ROOM + ESCAPE, name, 0, name.length);
    }

    /** Negative if the key does not fit. A dot and an underscore are escaped as in a URL, but a percent sign is not. */
    static int roomAfter(int room, byte[] key, int from, int to) {
        if (room == UNLIMITED) {
            return room;
        }
        int left = room - ESCAPE - (to - from);
        for (int at = from; at < to; at++) {
            if (key[at] == '.' || key[at] == '_') {
                left -= ESCAPE - 1;
            } else if (key[at] == '%'
                    && at + 2 < to
                    && new String(key, at + 1, 2, StandardCharsets.ISO_8859_1).matches("2E|5F")) {
                // Two paths would share a file, which ends a 2.1 back end.
                return -1;
            }
        }
        return left;
    }
}
