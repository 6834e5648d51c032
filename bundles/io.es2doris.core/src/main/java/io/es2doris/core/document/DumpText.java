package io.es2doris.core.document;

import io.es2doris.core.text.TextFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * Cuts a plain or gzipped file into pieces of UTF-8: lines, or on request JSON values that span several. The elements
 * of an array of objects are pieces by themselves, so an array may be of any size.
 */
final class DumpText implements Closeable {
    private static final int CHUNK = 1 << 16;

    private final int maxBytes;
    private final BoundedInputStream file;
    private final InputStream text;
    private byte[] buffer = new byte[CHUNK];
    private int filled;
    private int start;
    private int length;
    private long line = 1;
    private boolean inArray;
    private boolean spansLines;

    DumpText(Path path, Charset encoding, int maxBytes) throws IOException {
        this.maxBytes = maxBytes;
        file = BoundedInputStream.builder().setPath(path).get();
        try {
            text = asUtf8(TextFiles.unpacked(file), encoding);
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    /** Windows PowerShell saves output as UTF-16. UTF-8 is not decoded, so that a bad byte spoils only its line. */
    private static InputStream asUtf8(InputStream in, Charset encoding) throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .setInclude(true)
                .get();
        Charset used = marked.hasBOM() ? StandardCharsets.UTF_16 : encoding;
        return used.equals(StandardCharsets.UTF_8)
                ? marked
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(marked, used.newDecoder()))
                        .setCharset(StandardCharsets.UTF_8)
                        .get();
    }

    /** Moves to the next piece. One that is over the limit is cut just past it, and nothing can be read after it. */
    boolean advance() throws IOException {
        if (spansLines) {
            for (int left = length; left > 0; left--) {
                pass();
            }
        } else {
            start += length;
        }
        boolean afterValue = spansLines;
        spansLines = false;
        for (int next = at(0); next >= 0; next = at(0)) {
            if (next == 0xEF && at(1) == 0xBB && at(2) == 0xBF) {
                start += 3;
            } else if (next == (inArray ? ']' : '[') && (inArray || opensArray())) {
                inArray = !inArray;
                afterValue = true;
                start++;
            } else if (next <= ' ' && " \t\r\n".indexOf(next) >= 0 || next == ',' && afterValue) {
                pass();
            } else {
                length = lineLength(inArray && next == '{');
                return true;
            }
        }
        length = 0;
        return false;
    }

    private int lineLength(boolean element) throws IOException {
        if (element) {
            spansLines = true;
            return valueLength(false);
        }
        int end = 0;
        do {
            int at = start + end;
            while (at < filled && buffer[at] != '\n' && buffer[at] != '\r') {
                at++;
            }
            end = at - start;
        } while (start + end == filled && at(end) >= 0);
        while (end <= maxBytes && (buffer[start + end - 1] == ' ' || buffer[start + end - 1] == '\t')) {
            end--;
        }
        return end;
    }

    /** Makes the piece the whole object that the line begins. False if that is no other piece than the line. */
    boolean widen() throws IOException {
        int whole = inArray || at(0) != '{' ? length : valueLength(length > 1);
        boolean longer = whole > length && whole <= maxBytes;
        // What only runs into the next line's object, or the end of the file, is a line that was cut.
        if (whole == length || whole < 0 || (!longer && whole > length && length > 1)) {
            return false;
        }
        length = whole;
        spansLines = true;
        return true;
    }

    /** @param doubted whether to give up, with -1, where the text looks like JSON lines of which this one is cut */
    private int valueLength(boolean doubted) throws IOException {
        int depth = 0;
        boolean inString = false;
        int end = 0;
        for (int next; (next = at(end)) >= 0; ) {
            end++;
            if (doubted && (next == '\n' || next == '\r') && (inString || at(end) == '{')) {
                return -1;
            } else if (inString) {
                end += next == '\\' ? 1 : 0;
                inString = next != '"';
            } else if (next == '"') {
                inString = true;
            } else if (next == '{' || next == '[') {
                depth++;
            } else if ((next == '}' || next == ']') && --depth == 0) {
                return end;
            }
        }
        return doubted ? -1 : Math.min(end, filled - start);
    }

    private boolean opensArray() throws IOException {
        int next = 1;
        while (at(next) >= 0 && at(next) <= ' ') {
            next++;
        }
        return at(next) == '{' || at(next) == ']';
    }

    private void pass() throws IOException {
        line += at(0) == '\n' || (at(0) == '\r' && at(1) != '\n') ? 1 : 0;
        start++;
    }

    /** The byte this far into the piece; -1 past the end of the file, or past the limit. */
    private int at(int offset) throws IOException {
        while (start + offset >= filled) {
            if (offset > maxBytes || !fill()) {
                return -1;
            }
        }
        return buffer[start + offset] & 0xFF;
    }

    private boolean fill() throws IOException {
        if (start > 0) {
            System.arraycopy(buffer, start, buffer, 0, filled - start);
            filled -= start;
            start = 0;
        } else if (filled == buffer.length) {
            buffer = Arrays.copyOf(buffer, filled * 2 >= maxBytes ? maxBytes + 1 : filled * 2);
        }
        int count = text.read(buffer, filled, Math.min(CHUNK, buffer.length - filled));
        filled += Math.max(0, count);
        return count >= 0;
    }

    byte[] buffer() {
        return buffer;
    }

    int start() {
        return start;
    }

    int length() {
        return length;
    }

    String text() {
        return new String(buffer, start, length, StandardCharsets.UTF_8);
    }

    /** Where the piece begins, counted from 1. */
    long line() {
        return line;
    }

    /** Whether the piece is a value that was found by its brackets, so that a fault in it leaves the next in doubt. */
    boolean isBracketed() {
        return spansLines;
    }

    boolean isInArray() {
        return inArray;
    }

    long bytesRead() {
        return file.getCount();
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
