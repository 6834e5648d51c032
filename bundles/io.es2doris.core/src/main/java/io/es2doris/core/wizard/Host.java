package io.es2doris.core.wizard;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.Target;
import io.es2doris.core.settings.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** What differs between DBeaver and the stand-alone wizard. What a host cannot do, it leaves empty. */
public interface Host {
    /** The connections that may be Doris. No I/O. */
    List<Target> targets();

    default Optional<Target> target(String id) {
        return targets().stream().filter(target -> target.id().equals(id)).findFirst();
    }

    /** The one that the user clicked or named. */
    Optional<Target> chosenTarget();

    Optional<String> chosenDatabase();

    /** Runs work off the UI thread, where the user can watch and cancel it. Returns at once. */
    void runInBackground(String title, Consumer<Progress> work);

    /** Where journals and remembered choices live. It may not exist yet. */
    Path stateDirectory();

    /** False where connecting would open something that the user has closed. No I/O. */
    default boolean isOpen(Target target) {
        return true;
    }

    default Optional<DataEditor> dataEditor() {
        return Optional.empty();
    }

    default Optional<Console> console() {
        return Optional.empty();
    }

    default Optional<SecretStore> secrets() {
        return Optional.empty();
    }

    default Optional<Tasks> tasks() {
        return Optional.empty();
    }

    @FunctionalInterface
    interface Console {
        /** Shows SQL in an editor on that connection, without running it. On the UI thread. */
        void open(Target target, String title, String sql) throws MigrationException;
    }

    @FunctionalInterface
    interface DataEditor {
        /** Shows a table's rows. Not on the UI thread. */
        void open(Target target, TableRef table, Progress progress) throws MigrationException;
    }

    /** Encrypted storage. It may prompt, so not on the UI thread. */
    interface SecretStore {
        Optional<String> get(String key) throws MigrationException;

        void put(String key, String secret) throws MigrationException;

        void remove(String key) throws MigrationException;
    }

    @FunctionalInterface
    interface Tasks {
        /** Saves the job, without its secrets, as a task that runs on that connection. */
        void save(Target target, String label, Job job) throws MigrationException;

        /** The label of the task that the wizard was opened on, which saving replaces. */
        default Optional<String> edited() {
            return Optional.empty();
        }
    }
}
