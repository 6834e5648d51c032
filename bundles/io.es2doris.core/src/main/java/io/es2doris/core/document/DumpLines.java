package io.es2doris.core.document;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** The lines of a plain or gzipped file as UTF-8 bytes, without their ends, byte order marks and outer blanks. */
final class DumpLines implements Closeable {
    private static final int CHUNK = 1 << 16;

    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_8);

    private final int maxBytes;
    private final BoundedInputStream file;
    private final InputStream text;
    private byte[] buffer = new byte[CHUNK];
    private int filled;
    private int next;
    private boolean afterReturn;
    private int start;
    private int end;
    private long number;

    DumpLines(Path path, int maxBytes) throws IOException {
        this.maxBytes = maxBytes;
        file = BoundedInputStream.builder().setPath(path).get();
        try {
            InputStream packed = new BufferedInputStream(file, CHUNK);
            packed.mark(2);
            boolean gzip = GzipCompressorInputStream.matches(packed.readNBytes(2), 2);
            packed.reset();
            text = asUtf8(gzip ? new GzipCompressorInputStream(packed, true) : packed);
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    /** Windows PowerShell saves output as UTF-16. UTF-8 is not decoded, so that a bad byte spoils only its line. */
    private static InputStream asUtf8(InputStream in) throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .setInclude(true)
                .get();
        return marked.hasBOM()
                ? ReaderInputStream.builder()
                        .setReader(new InputStreamReader(marked, StandardCharsets.UTF_16.newDecoder()))
                        .setCharset(StandardCharsets.UTF_8)
                        .get()
                : marked;
    }

    /** Moves to the next line. One that is over the limit is cut just past it, and nothing can be read after it. */
    boolean advance() throws IOException {
        if (afterReturn && (next < filled || fill()) && buffer[next] == '\n') {
            next++;
        }
        int length = 0;
        do {
            length = lineEnd(next + length) - next;
        } while (next + length == filled && length <= maxBytes && fill());
        if (next == filled) {
            return false;
        }
        start = next;
        end = next + length;
        afterReturn = end < filled && buffer[end] == '\r';
        next = Math.min(filled, end + 1);
        number++;
        if (length <= maxBytes) {
            trim();
        }
        return true;
    }

    private int lineEnd(int from) {
        int at = from;
        while (at < filled && buffer[at] != '\n' && buffer[at] != '\r') {
            at++;
        }
        return at;
    }

    private void trim() {
        int mark = BYTE_ORDER_MARK.length;
        if (length() >= mark && Arrays.equals(buffer, start, start + mark, BYTE_ORDER_MARK, 0, mark)) {
            start += mark;
        }
        while (start < end && isBlank(buffer[start])) {
            start++;
        }
        while (start < end && isBlank(buffer[end - 1])) {
            end--;
        }
    }

    private static boolean isBlank(byte character) {
        return character == ' ' || character == '\t';
    }

    private boolean fill() throws IOException {
        if (next > 0) {
            System.arraycopy(buffer, next, buffer, 0, filled - next);
            filled -= next;
            next = 0;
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
        return end - start;
    }

    long number() {
        return number;
    }

    long bytesRead() {
        return file.getCount();
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
