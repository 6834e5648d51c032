package io.es2doris.core.state;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Renames;
import io.es2doris.core.text.TextFiles;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** File operations that leave either the old state or the new, with failures that say what to do. */
public final class StateFiles {
    @FunctionalInterface
    public interface Writer {
        void write(OutputStream out) throws IOException;
    }

    private StateFiles() {}

    /** For the user alone, since the spool and the rejects hold documents. */
    public static Path createFolder(Path folder) throws IOException {
        return createFolder(folder, forUserAlone(folder));
    }

    /** One whose files need not outlive a power cut, so that neither need its name. */
    static Path createScratchFolder(Path folder) throws IOException {
        return Files.isDirectory(folder) ? folder : Files.createDirectories(folder, forUserAlone(folder));
    }

    private static FileAttribute<?>[] forUserAlone(Path folder) {
        return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))
                }
                : new FileAttribute<?>[0];
    }

    /** With the usual permissions, for files that others are to read. */
    public static Path createOpenFolder(Path folder) throws IOException {
        return createFolder(folder, new FileAttribute<?>[0]);
    }

    private static Path createFolder(Path folder, FileAttribute<?>... attributes) throws IOException {
        List<Path> missing = Stream.iterate(folder.toAbsolutePath(), Objects::nonNull, Path::getParent)
                .takeWhile(step -> !Files.isDirectory(step))
                .toList();
        if (!missing.isEmpty()) {
            Files.createDirectories(folder, attributes);
            missing.forEach(StateFiles::syncName);
        }
        return folder;
    }

    public static void replace(Path file, Writer writer) throws IOException {
        replace(file, file.resolveSibling("." + file.getFileName() + ".new"), writer);
    }

    private static void replace(Path file, Path fresh, Writer writer) throws IOException {
        try (FileOutputStream out = new FileOutputStream(fresh.toFile())) {
            writer.write(out);
            out.getFD().sync();
        }
        move(fresh, file);
    }

    /** Several runs may do so at once, and the last wins. */
    public static void write(Path file, String text) throws MigrationException {
        try {
            Path fresh = Files.createTempFile(createFolder(Objects.requireNonNull(file.getParent())), ".", ".new");
            replace(file, fresh, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
        } catch (IOException e) {
            throw unwritable(file, e);
        }
    }

    public static void move(Path from, Path to) throws IOException {
        Renames.move(from, to);
        syncName(to);
        if (!Objects.equals(from.getParent(), to.getParent())) {
            syncName(from);
        }
    }

    /** A name is part of its folder, so until that is synced a power cut can undo a creation, rename or deletion. */
    static void syncName(Path file) {
        Path folder = Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file);
        try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
            channel.force(true);
        } catch (IOException ignored) {
            // Windows cannot open a folder, and some network file systems cannot sync one.
        }
    }

    /** Sorted by name; none if there is no such folder. */
    public static List<Path> list(Path folder) throws MigrationException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        } catch (NoSuchFileException none) {
            return List.of();
        } catch (IOException e) {
            throw TextFiles.unreadable(folder.toString(), e);
        }
    }

    public static void delete(Path file) throws MigrationException {
        if (discard(file)) {
            syncName(file);
        }
    }

    /** Deletes a file that does no harm if a power cut brings it back. Returns whether there was one. */
    static boolean discard(Path file) throws MigrationException {
        try {
            return Files.deleteIfExists(file);
        } catch (IOException e) {
            throw unwritable(file, e);
        }
    }

    /** For a file whose contents are either synced or about to be thrown away. */
    static void closeQuietly(@Nullable Closeable file) {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException ignored) {
            // Nothing depends on it.
        }
    }

    public static MigrationException unwritable(Path file, IOException cause) {
        return JournalCode.STATE_UNWRITABLE
                .failure(file.toString(), Objects.requireNonNullElse(cause.getMessage(), cause.toString()))
                .causedBy(cause);
    }
}
