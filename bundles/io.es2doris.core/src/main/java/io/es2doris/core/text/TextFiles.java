package io.es2doris.core.text;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Whole text files, with failures that name the file. */
public final class TextFiles {
    public static final int MAX_BYTES = 256 << 20;

    private TextFiles() {}

    public static String read(Path file) throws MigrationException {
        return read(file, StandardCharsets.UTF_8);
    }

    /** Plain or gzipped. Where the encoding is UTF-8, a byte order mark may name UTF-16 instead. */
    public static String read(Path file, Charset encoding) throws MigrationException {
        try (InputStream in = Files.newInputStream(file)) {
            if (Files.size(file) > MAX_BYTES) {
                throw TextCode.FILE_TOO_LARGE.failure(file.toString(), Texts.bytes(MAX_BYTES));
            }
            return read(file.toString(), unpacked(in), encoding);
        } catch (IOException e) {
            throw unreadable(file.toString(), e);
        }
    }

    /** Gunzipped, if that is what it needs. */
    public static InputStream unpacked(InputStream in) throws IOException {
        PushbackInputStream peeked = new PushbackInputStream(in, 2);
        byte[] start = peeked.readNBytes(2);
        peeked.unread(start);
        return GzipCompressorInputStream.matches(start, start.length)
                ? new GzipCompressorInputStream(new BufferedInputStream(peeked, 1 << 16), true)
                : peeked;
    }

    public static String read(String name, InputStream in) throws MigrationException {
        return read(name, in, StandardCharsets.UTF_8);
    }

    private static String read(String name, InputStream in, Charset encoding) throws MigrationException {
        try {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw TextCode.FILE_TOO_LARGE.failure(name, Texts.bytes(MAX_BYTES));
            }
            InputStream all = new ByteArrayInputStream(bytes);
            return IOUtils.toString(
                    encoding.equals(StandardCharsets.UTF_8)
                            ? new UnicodeReader(all)
                            : new InputStreamReader(all, encoding.newDecoder()));
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    /** Writes UTF-8, making the folder if need be. */
    public static void write(Path file, String text) throws MigrationException {
        write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    public static void write(Path file, byte[] bytes) throws MigrationException {
        try {
            Path folder = file.getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.write(file, bytes);
        } catch (IOException e) {
            throw unwritable(file.toString(), e);
        }
    }

    public static MigrationException unreadable(String name, IOException cause) {
        TextCode code = cause instanceof NoSuchFileException
                ? TextCode.FILE_NOT_FOUND
                : cause instanceof CharacterCodingException ? TextCode.FILE_NOT_UNICODE : TextCode.FILE_UNREADABLE;
        // An address in place of a path. The exception repeats it.
        return name.matches("(?s)[A-Za-z][\\w:]+:[/\\\\].*")
                ? code.failure(Secrets.start(name), reason(cause))
                : code.failure(name, reason(cause)).causedBy(cause);
    }

    public static MigrationException unwritable(String name, IOException cause) {
        return TextCode.FILE_UNWRITABLE.failure(name, reason(cause)).causedBy(cause);
    }

    private static String reason(IOException cause) {
        String reason = cause instanceof FileSystemException onFile ? onFile.getReason() : cause.getMessage();
        return reason == null ? cause.getClass().getSimpleName().replace("Exception", "") : reason;
    }
}
