package io.es2doris.core.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.junit.jupiter.api.Test;

class RenamesTest {
    private int attempts;

    private Renames.Attempt failing(int times, IOException refusal) {
        return () -> {
            if (attempts++ < times) {
                throw refusal;
            }
        };
    }

    @Test
    void aRenameOutlastsWhoeverHoldsTheFile() throws IOException {
        Renames.insist(failing(2, new AccessDeniedException("a")), 8);
        Renames.insist(failing(5, new FileSystemException("a", "b", "It is being used by another process")), 8);
        assertEquals(6, attempts);
    }

    @Test
    void aLastingRefusalEndsTheAttempts() {
        assertThrows(AccessDeniedException.class, () -> Renames.insist(failing(99, new AccessDeniedException("a")), 4));
        assertEquals(4, attempts);
        assertThrows(NoSuchFileException.class, () -> Renames.insist(failing(99, new NoSuchFileException("a")), 4));
        assertEquals(5, attempts);
    }
}
