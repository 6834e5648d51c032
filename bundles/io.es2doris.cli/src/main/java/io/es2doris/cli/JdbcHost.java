package io.es2doris.cli;

import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.doris.Target;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.wizard.Host;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The stand-alone wizard's host. Its one connection is the job's, if the job names one. */
final class JdbcHost implements Host, AutoCloseable {
    private final Job job;
    private final Path stateDirectory;
    private final List<CompletableFuture<Void>> started = new ArrayList<>();
    private volatile boolean closed;

    JdbcHost(Job job, Path stateDirectory) {
        this.job = job;
        this.stateDirectory = stateDirectory;
    }

    @Override
    public List<Target> targets() {
        return chosenTarget().stream().toList();
    }

    /** A password alone names none, since it may come from the environment. */
    @Override
    public Optional<Target> chosenTarget() {
        boolean named = Stream.of(JobKeys.DORIS_HOST, JobKeys.DORIS_PORT, JobKeys.DORIS_USER, JobKeys.DATABASE)
                .anyMatch(job::has);
        return named ? Optional.of(JdbcTarget.of(job)) : Optional.empty();
    }

    @Override
    public Optional<String> chosenDatabase() {
        return job.get(JobKeys.DATABASE);
    }

    /** The wizard's own window shows the progress. */
    @Override
    public void runInBackground(String title, Consumer<Progress> work) {
        started.add(
                CompletableFuture.runAsync(() -> work.accept(() -> closed), task -> new Thread(task, title).start()));
    }

    @Override
    public Path stateDirectory() {
        return stateDirectory;
    }

    /** Cancels what still runs, and lets it leave its state in order. */
    @Override
    public void close() {
        closed = true;
        started.forEach(CompletableFuture::join);
    }
}
