package io.es2doris.benchmarks;

import io.es2doris.testkit.SeaTunnel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The tools of the copy benchmark, each set up to move one data set and checked for its count of rows. */
record Copiers(Bench bench, BenchCluster cluster, Sink sink, int sourcePort, int sqlPort, int loadPort, String jvm) {
    private static final String ELASTICDUMP = "6.125.1";
    private static final String SEATUNNEL_JOB =
            """
            env { parallelism = 1, job.mode = "BATCH" }
            source { Elasticsearch { hosts = ["%s"], index = "%s", scroll_size = 5000 } }
            sink { Doris {
              fenodes = "%s", query-port = %d, username = "%s", password = "", database = "%s", table = "logs"
              sink.label-prefix = "logs", doris.batch.size = 100000
              schema_save_mode = "IGNORE", data_save_mode = "APPEND_DATA"
              doris.config { format = "json", read_json_by_line = "true" } } }
            """;

    Copiers(Bench bench, BenchCluster cluster, Sink sink) {
        this(bench, cluster, sink, cluster.server().uri().getPort(), sink.sqlPort(), sink.loadPort(), "");
    }

    Copiers through(int source, int sql, int load) {
        return new Copiers(bench, cluster, sink, source, sql, load, jvm);
    }

    Copiers from(Link source) {
        return through(source.port(), sqlPort, loadPort);
    }

    Copiers inSmallHeap() {
        return with("-Xmx256m");
    }

    Copiers with(String jvmOptions) {
        return new Copiers(bench, cluster, sink, sourcePort, sqlPort, loadPort, jvmOptions);
    }

    private String source() {
        return "http://" + Port.HOST + ":" + sourcePort;
    }

    /** With its comparison, which the sink can answer only for logs. */
    Contender proving(Shape logs) throws IOException {
        Contender unchecked = es2doris(logs);
        List<String> command = new ArrayList<>(unchecked.command());
        command.remove("--no-verify");
        return new Contender(
                logs.title(),
                command,
                unchecked.before(),
                output -> unchecked.check().passes(output)
                        && output.contains("equal (")
                        && !output.contains("not checked"));
    }

    /** On the table and the state as the last run left them. */
    Contender again(String title, String verb, DataSet logs, Contender.Step before, String summary) throws IOException {
        Contender.Step cold = () -> {
            cluster.server().post("/_cache/clear", "");
            before.run();
        };
        // A table that differs is the expected result here.
        List<String> program =
                bench.shell("sh -c '\"$@\"; true' sh", bench.es2doris().toArray());
        return new Contender(title, command(program, verb, logs), cold, output -> output.contains(summary));
    }

    private List<String> command(List<String> program, String verb, DataSet set) throws IOException {
        List<String> command = new ArrayList<>(List.of("env", "ES2DORIS_OPTS=" + jvm));
        command.addAll(program);
        command.addAll(List.of(verb, "--es-url", source(), "--es-index", set.pattern()));
        command.addAll(List.of("--doris-host", Port.HOST, "--doris-port", String.valueOf(sqlPort)));
        command.addAll(List.of("--doris-user", sink.user(), "--doris-db", sink.database()));
        command.addAll(List.of("--state-dir", bench.folder("state").toString()));
        command.addAll(verb.equals("copy") ? List.of("--load-url", Port.HOST + ":" + loadPort) : List.of());
        return command;
    }

    /** Without its comparison, as the peers run. */
    Contender es2doris(Shape shape) throws IOException {
        Path state = bench.folder("state");
        List<String> command = command(bench.es2doris(), "copy", shape.set());
        command.add("--no-verify");
        command.addAll(shape.options());
        Contender.Step afresh = () -> {
            cluster.server().post("/_cache/clear", "");
            sink.empty();
            delete(state);
        };

        return new Contender(
                shape.title(),
                command,
                afresh,
                output -> sink.count() == shape.set().documents());
    }

    Contender seaTunnel(DataSet set) throws IOException {
        Path home = bench.folder("seatunnel");
        Path job = Files.writeString(
                home.resolve("job.conf"),
                SEATUNNEL_JOB.formatted(
                        source(), set.name(), Port.HOST + ":" + loadPort, sqlPort, sink.user(), sink.database()));
        return new Contender(
                "SeaTunnel " + SeaTunnel.VERSION,
                SeaTunnel.install(home).command(job),
                sink::empty,
                output -> sink.count() == set.documents());
    }

    /** It cannot write to Doris, so it only writes a file. */
    Contender elasticdump(DataSet set) throws IOException, InterruptedException {
        Path home = bench.folder("elasticdump");
        Path program = home.resolve("node_modules/.bin/elasticdump");
        if (!Files.exists(program)) {
            new ProcessBuilder(
                            "npm",
                            "install",
                            "--silent",
                            "--ignore-scripts",
                            "--prefix",
                            home.toString(),
                            "elasticdump@" + ELASTICDUMP)
                    .inheritIO()
                    .start()
                    .waitFor();
        }
        Path dump = home.resolve("dump.json");
        return new Contender(
                "elasticdump " + ELASTICDUMP + ", to a file",
                List.of(
                        program.toString(),
                        "--input=" + source() + "/" + set.name(),
                        "--output=" + dump,
                        "--limit=10000",
                        "--intervalCap=1000",
                        "--concurrencyInterval=1"),
                () -> Files.deleteIfExists(dump),
                output -> {
                    try (Stream<String> lines = Files.lines(dump)) {
                        return lines.count() == set.documents();
                    } finally {
                        Files.delete(dump);
                    }
                });
    }

    Contender limit(DataSet set) {
        return new Contender(
                "The limit: a scroll that only counts hits",
                bench.java(PlainScroll.class, source(), set.name()),
                output -> output.lines().anyMatch(String.valueOf(set.documents())::equals));
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                if (!file.equals(folder)) {
                    Files.delete(file);
                }
            }
        }
    }
}
