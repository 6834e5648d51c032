package io.es2doris.core.text;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Whole text files, with failures that name the file. */
public final class TextFiles {
    public static final int MAX_BYTES = 256 << 20;

    private TextFiles() {}

    public static String read(Path file) throws MigrationException {
        try (InputStream in = Files.newInputStream(file)) {
            if (Files.size(file) > MAX_BYTES) {
                throw TextCode.FILE_TOO_LARGE.failure(file.toString(), Texts.bytes(MAX_BYTES));
            }
            return read(file.toString(), in);
        } catch (IOException e) {
            throw unreadable(file.toString(), e);
        }
    }

    public static String read(String name, InputStream in) throws MigrationException {
        try {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw TextCode.FILE_TOO_LARGE.failure(name, Texts.bytes(MAX_BYTES));
            }
            StringWriter text = new StringWriter(bytes.length);
            new UnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
            return text.toString();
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
