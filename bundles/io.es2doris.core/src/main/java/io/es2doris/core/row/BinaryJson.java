package io.es2doris.core.row;

/** The size of JSON in the binary form that Doris stores, which is up to five times that of its text. */
final class BinaryJson {
    private static final int MOST_GROWTH = 5;
    /** A type byte and a length. */
    private static final int HEAD = 5;

    private static final int WIDE_NUMBER = 9;

    private BinaryJson() {}

    /** Any path of a VARIANT turns binary once it meets two types, so the whole value is counted as if it had. */
    static boolean fits(byte[] json, int from, int to, Cell cell) {
        long length = to - from;
        return length <= cell.maxBytes
                && (!cell.document
                        || (length + 1) * MOST_GROWTH <= cell.maxBytes
                        || size(json, from, to, cell.type.isVariant()) <= cell.maxBytes);
    }

    /** Of text without blanks; at most a few bytes too many for each escape or integer. */
    static long size(byte[] json, int from, int to, boolean wideIntegers) {
        long size = 1;
        for (int at = from, end; at < to; at = end) {
            end = at + 1;
            byte first = json[at];
            if (first == '"') {
                for (; json[end] != '"'; end += json[end] == '\\' ? 2 : 1) {
                    size++;
                }
                end++;
                size += end < to && json[end] == ':' ? 1 : HEAD;
            } else if (first == '[' || first == '{') {
                size += HEAD;
            } else if (!isPunctuation(first)) {
                boolean integer = true;
                for (; end < to && !isPunctuation(json[end]); end++) {
                    integer &= json[end] >= '0' && json[end] <= '9';
                }
                size += first > '9' ? 1 : integer ? integerSize(end - at, wideIntegers) : WIDE_NUMBER;
            }
        }
        return size;
    }

    private static int integerSize(int length, boolean wide) {
        return length > 18 ? 17 : wide || length > 9 ? WIDE_NUMBER : length > 4 ? 5 : length > 2 ? 3 : 2;
    }

    private static boolean isPunctuation(byte character) {
        return character == ',' || character == ':' || character == ']' || character == '}';
    }
}
