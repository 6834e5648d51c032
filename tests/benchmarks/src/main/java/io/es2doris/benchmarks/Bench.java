package io.es2doris.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What a benchmark works with: its options, a folder, the product's command, and a way to measure. */
public final class Bench {
    private static final String RELEASE = "bundles/io.es2doris.cli/target/es2doris-cli/";
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private final Map<String, String> options;
    private final Path root = Path.of(System.getProperty("es2doris.root", ""));

    Bench(Map<String, String> options) {
        this.options = Map.copyOf(options);
    }

    public String option(String name) {
        return Objects.requireNonNull(options.get(name), name);
    }

    public int number(String name) {
        return Integer.parseInt(option(name).replaceAll("[,_]", ""));
    }

    /** A folder that is kept between runs, until the next {@code mvn clean}. */
    public Path folder(String name) throws IOException {
        return Files.createDirectories(
                root.resolve("tests/benchmarks/target/work").resolve(name));
    }

    /** The command line as a release has it, launcher included. */
    public List<String> es2doris(Object... arguments) {
        return command(List.of(root.resolve(RELEASE + "bin/es2doris").toString()), arguments);
    }

    /** A class of this module, in a JVM of its own. */
    public List<String> java(Class<?> main, Object... arguments) {
        return command(
                List.of(
                        JAVA,
                        "-XX:+UseSerialGC",
                        "-Xms128m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName()),
                arguments);
    }

    /** A shell command that the user gave, with arguments after it. */
    public List<String> shell(String line, Object... arguments) {
        return command(List.of("sh", "-c", line + " \"$@\"", "sh"), arguments);
    }

    private static List<String> command(List<String> start, Object... arguments) {
        return Stream.concat(start.stream(), Stream.of(arguments).map(String::valueOf))
                .toList();
    }

    /**
     * Runs each once unmeasured, and then in turns, so that a change in the machine's load hits all alike. Prints a
     * table of the medians, and returns them in the same order.
     */
    public List<Usage> compare(String title, List<Contender> contenders) throws Exception {
        List<List<Usage>> runs = contenders.stream()
                .<List<Usage>>map(contender -> new ArrayList<>())
                .toList();
        for (int round = 0; round <= number("runs"); round++) {
            for (int i = 0; i < contenders.size(); i++) {
                Usage usage = contenders.get(i).run(folder("logs"));
                if (round > 0) {
                    runs.get(i).add(usage);
                }
            }
        }
        System.out.printf(
                "%n| %s | Wall | Fastest to slowest | CPU | Peak memory | The stand-in's CPU |%n|---|---|---|---|---|---|%n",
                title);
        for (int i = 0; i < contenders.size(); i++) {
            Usage median = Usage.median(runs.get(i));
            double[] walls = runs.get(i).stream()
                    .mapToDouble(Usage::wallSeconds)
                    .sorted()
                    .toArray();
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.2f s | %.2f to %.2f s | %.2f s | %.0f MB | %.2f s |%n",
                    contenders.get(i).name(),
                    median.wallSeconds(),
                    walls[0],
                    walls[walls.length - 1],
                    median.cpuSeconds(),
                    median.peakMegabytes(),
                    median.standInSeconds());
        }
        return runs.stream().map(Usage::median).toList();
    }

    /** Prints how many times the first is the second. */
    public void ratio(String label, double first, double second) {
        System.out.printf(Locale.ROOT, "%s: %.2f times%n", label, first / second);
    }
}
