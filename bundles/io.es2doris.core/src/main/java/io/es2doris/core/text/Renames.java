package io.es2doris.core.text;

import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Renames files. Windows refuses that while anything has either one open: a virus scanner, or a reader of our own. */
public final class Renames {
    /** The pauses double up to this, and so add up to about 16 seconds. */
    private static final long LONGEST_PAUSE_MILLIS = 8192;

    interface Attempt {
        void run() throws IOException;
    }

    private Renames() {}

    /** In one step, over any file of that name. */
    public static void move(Path from, Path to) throws IOException {
        insist(
                () -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE),
                File.separatorChar == '\\' ? LONGEST_PAUSE_MILLIS : 0);
    }

    static void insist(Attempt rename, long longestPause) throws IOException {
        for (long pause = 1; ; pause *= 2) {
            try {
                rename.run();
                return;
            } catch (FileSystemException refused) {
                // A sharing violation has no class of its own.
                boolean held =
                        refused instanceof AccessDeniedException || refused.getClass() == FileSystemException.class;
                if (!held || pause > longestPause || Thread.currentThread().isInterrupted()) {
                    throw refused;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
            }
        }
    }
}
