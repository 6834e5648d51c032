package io.es2doris.core.state;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class StateFilesTest {
    @TempDir
    Path folder;

    /** The folders that the JVM's flight recorder saw synced. */
    private Set<Path> synced(Executable work) throws Throwable {
        try (Recording recording = new Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            work.execute();
            recording.stop();
            recording.dump(folder.resolve("events"));
        }
        return RecordingFile.readAllEvents(folder.resolve("events")).stream()
                .map(event -> Path.of(event.getString("path")))
                .filter(path -> path.startsWith(folder) && Files.isDirectory(path))
                .collect(Collectors.toSet());
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void everyChangeOfANameReachesTheDisk() throws Throwable {
        Path outer = folder.resolve("a");
        Path inner = outer.resolve("b");
        assertEquals(Set.of(folder, outer), synced(() -> StateFiles.createFolder(inner)));
        assertEquals(Set.of(inner), synced(() -> StateFiles.replace(inner.resolve("f"), out -> out.write(1))));
        assertEquals(Set.of(inner, outer), synced(() -> StateFiles.move(inner.resolve("f"), outer.resolve("f"))));
        assertEquals(Set.of(outer), synced(() -> StateFiles.delete(outer.resolve("f"))));
        assertEquals(Set.of(inner, inner.resolve("spool")), synced(() -> {
            try (SpoolFile rejects = new Spool(inner).openRejects(1)) {
                rejects.append(new byte[] {1}, 1, 1);
                rejects.finish();
            }
        }));
    }

    @Test
    void aFolderThatCannotBeOpenedIsNoFailure() throws Throwable {
        assertEquals(Set.of(), synced(() -> StateFiles.syncName(folder.resolve("absent/f"))));
    }
}
