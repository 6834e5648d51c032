package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.MigrationException;
import java.nio.file.Path;
import java.util.Optional;

/** What work in the background asks or shows the user. Any thread may call it; a question waits for its answer. */
public interface Dialogs {
    record Secret(String text, boolean keep) {
        @Override
        public String toString() {
            return "***";
        }
    }

    boolean confirm(Confirmation question);

    /** @param canKeep whether to offer to keep it in secure storage */
    Optional<Secret> secret(String question, boolean canKeep);

    Optional<Path> newFile(String suggestedName);

    void tell(String message, String details);

    void show(String title, SampleView rows);

    /** Opens the wizard at the preview. */
    void edit(Draft draft);

    void translate(QueryEditor editor);

    /** Logs a fault of ours with its stack, and gives it in words for the user. */
    MigrationException unexpected(Throwable fault);
}
