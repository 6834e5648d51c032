package io.es2doris.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One command to measure.
 *
 * @param before runs ahead of each run, unmeasured: to empty a folder or a table
 * @param check says from the command's output, and whatever else, that a run did the whole job
 */
public record Contender(String name, List<String> command, Step before, Check check) {
    /** Both es2doris and es-ddl-converter exit with 1 when they succeed with warnings. */
    private static final int WORST_SUCCESS = 1;

    public interface Step {
        void run() throws Exception;
    }

    public interface Check {
        boolean passes(String output) throws Exception;
    }

    public Contender(String name, List<String> command, Check check) {
        this(name, command, () -> {}, check);
    }

    /** Under GNU time, which asks the kernel and so misses no peak. */
    Usage run(Path logs) throws Exception {
        before.run();
        // Or this one's syncs would wait for the files that the one before wrote, and that were then deleted.
        new ProcessBuilder("sync").start().waitFor();
        Path report = logs.resolve("time");
        Path output = logs.resolve("output");
        List<String> timed =
                new ArrayList<>(List.of("/usr/bin/time", "--quiet", "--format=%U %S %M", "--output=" + report));
        timed.addAll(command);
        double standIn = ownSeconds();
        long start = System.nanoTime();
        int status = new ProcessBuilder(timed)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start()
                .waitFor();
        double wall = (System.nanoTime() - start) / 1e9;
        standIn = ownSeconds() - standIn;
        if (status > WORST_SUCCESS || !check.passes(Files.readString(output))) {
            throw new IllegalStateException(
                    name + " did not do the whole job (exit code " + status + "); see " + output);
        }
        double[] fields = Stream.of(Files.readString(report).strip().split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new Usage(wall, fields[0] + fields[1], fields[2] / 1024, standIn);
    }

    private static double ownSeconds() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }

    /** Both at once, as one command. */
    Contender beside(Contender other, String title) {
        List<String> both = new ArrayList<>(
                List.of("bash", "-c", "\"${@:1:$0}\" & \"${@:$0+1}\"; wait", String.valueOf(command.size())));
        both.addAll(command);
        both.addAll(other.command);
        return new Contender(title, both, before, check);
    }
}
