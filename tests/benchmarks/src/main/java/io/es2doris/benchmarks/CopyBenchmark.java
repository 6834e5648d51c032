package io.es2doris.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** {@code es2doris copy} into a sink that counts: beside its peers, into many tables, over slow links, in parts, at ten times the size, and by shape. */
public final class CopyBenchmark implements Benchmark {
    private static final Duration LATENCY = Duration.ofMillis(50);
    private static final int SLOW_MEGABYTES = 10;
    private static final int PART_MEGABYTES = 5;
    private static final int TIMES = 10;
    private static final int WARM_UP_ROUNDS = 12;
    private static final int WARM_UP_ROUNDS_OF_TABLES = 3;

    @Override
    public Map<String, String> options() {
        return Map.of(
                "documents", "1000000", "measure", "peers,tables,links,parts,proof,scattered,shapes,jfr", "runs", "3");
    }

    @Override
    public void run(Bench bench) throws Exception {
        try (BenchCluster cluster = new BenchCluster(bench);
                Sink sink = new Sink()) {
            Copiers copiers = new Copiers(bench, cluster, sink);
            DataSet logs = DataSet.logs(bench.number("documents"));
            cluster.load(logs);
            warmUp(bench, copiers, logs);
            for (String part : bench.option("measure").split(",", -1)) {
                switch (part) {
                    case "peers" -> peers(bench, copiers, logs);
                    case "proof" ->
                        proof(bench, copiers.inSmallHeap(), cluster, DataSet.logs(logs.documents() * TIMES));
                    case "scattered" -> scattered(bench, copiers, cluster, logs);
                    case "links" -> links(bench, copiers, logs);
                    case "parts" -> parts(bench, copiers, logs);
                    case "shapes" -> shapes(bench, copiers.inSmallHeap(), cluster, Shape.all(logs.documents()));
                    case "tables" -> tables(bench, copiers.inSmallHeap(), cluster, logs);
                    case "jfr" -> jfr(bench, copiers, cluster, logs);
                    default -> throw new IllegalArgumentException("--measure has no part named " + part);
                }
            }
        }
    }

    /** A cluster in use has long been compiled; a fresh one, and the sink, take a core for that for a minute. */
    private static void warmUp(Bench bench, Copiers copiers, DataSet logs) throws Exception {
        for (int round = 0; round < WARM_UP_ROUNDS; round++) {
            copiers.es2doris(Shape.of("Warming up", logs)).run(bench.folder("logs"));
            copiers.limit(logs).run(bench.folder("logs"));
        }
    }

    private static void peers(Bench bench, Copiers copiers, DataSet logs) throws Exception {
        beside(
                bench,
                documents(logs),
                List.of(
                        copiers.es2doris(Shape.of("es2doris copy --no-verify", logs)),
                        copiers.proving(Shape.of("es2doris copy", logs)),
                        copiers.seaTunnel(logs),
                        copiers.elasticdump(logs),
                        copiers.limit(logs)));
    }

    /** What comparing costs, and that it finds single rows. Each is one run, on the table that the one before left. */
    private static void proof(Bench bench, Copiers copiers, BenchCluster cluster, DataSet logs) throws Exception {
        cluster.load(logs);
        KeptRows rows = copiers.sink().rows();
        String table = logs.name();
        Contender.Step damage = () -> {
            rows.replace(table, 0.1, line -> List.of());
            rows.replace(table, 0.3, line -> List.of(line, line));
            rows.replace(
                    table,
                    0.5,
                    line -> List.of(
                            line, line.replace("\"_id\":\"", "\"_id\":\"x").replaceFirst(",\"_batch\":\\d+", "")));
            rows.replace(table, 0.7, line -> List.of(line.replace("\"bytes\":", "\"bytes\":1")));
        };
        List<Contender> steps = List.of(
                copiers.proving(Shape.of("The first copy", logs)),
                copiers.again("A run that finds nothing new", "copy", logs, () -> {}, "equal ("),
                copiers.again(
                        "verify, with four rows damaged",
                        "verify",
                        logs,
                        damage,
                        "1 missing, 1 extra, 1 doubled, 1 differing)"));
        System.out.printf(
                "%n| %s | Wall | The stand-in's CPU | CPU | Peak memory |%n|---|---|---|---|---|%n", documents(logs));
        List<Double> walls = new ArrayList<>();
        for (Contender step : steps) {
            Usage usage = step.run(bench.folder("logs"));
            walls.add(usage.wallSeconds());
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.1f s | %.1f s | %.1f s | %.0f MB |%n",
                    step.name(),
                    usage.wallSeconds(),
                    usage.standInSeconds(),
                    usage.cpuSeconds(),
                    usage.peakMegabytes());
        }
        bench.ratio("The first copy against a run that finds nothing new", walls.get(0), walls.get(1));
    }

    /** Indices whose documents do not lie in the order of their writing, which can slow any reader. */
    private static void scattered(Bench bench, Copiers copiers, BenchCluster cluster, DataSet logs) throws Exception {
        for (Shape shape : List.of(Shape.writtenAtOnce(logs.documents()), Shape.updatedOften(logs.documents()))) {
            DataSet set = shape.set();
            cluster.load(set);
            beside(
                    bench,
                    shape.title(),
                    List.of(
                            copiers.es2doris(Shape.of("es2doris copy", set)),
                            copiers.seaTunnel(set),
                            copiers.limit(set)));
        }
    }

    /** @param contenders es2doris first */
    private static void beside(Bench bench, String title, List<Contender> contenders) throws Exception {
        List<Usage> medians = bench.compare(title, contenders);
        System.out.println();
        for (int i = 1; i < contenders.size(); i++) {
            bench.ratio(
                    contenders.get(i).name() + " against es2doris, wall",
                    medians.get(i).wallSeconds(),
                    medians.get(0).wallSeconds());
        }
    }

    private static void tables(Bench bench, Copiers copiers, BenchCluster cluster, DataSet logs) throws Exception {
        DataSet small = Shape.smallIndices(logs.documents());
        cluster.load(small);
        Path apart = Files.writeString(bench.folder("logs").resolve("apart.yaml"), "merge: false\n");
        Contender many = copiers.proving(Shape.of("1,000 indices into as many tables", small, "-f", apart.toString()));
        for (int round = 0; round < WARM_UP_ROUNDS_OF_TABLES; round++) {
            many.run(bench.folder("logs"));
        }
        bench.compare("With every value compared", List.of(copiers.proving(Shape.of("One index", logs)), many));
    }

    private static void links(Bench bench, Copiers near, DataSet logs) throws Exception {
        try (Link fast = new Link(near.sourcePort(), Duration.ZERO, Link.UNLIMITED);
                Link slow = new Link(near.sourcePort(), Duration.ZERO, SLOW_MEGABYTES * 1_000_000L);
                Link source = new Link(near.sourcePort(), LATENCY, Link.UNLIMITED);
                Link sql = new Link(near.sqlPort(), LATENCY, Link.UNLIMITED);
                Link load = new Link(near.loadPort(), LATENCY, Link.UNLIMITED)) {
            bench.compare(
                    documents(logs),
                    List.of(
                            near.es2doris(Shape.of("Direct", logs)),
                            near.from(fast).es2doris(Shape.of("From the cluster over a link with no limit", logs)),
                            near.from(slow).es2doris(Shape.of("Over one of " + SLOW_MEGABYTES + " MB/s", logs)),
                            near.through(source.port(), sql.port(), load.port())
                                    .es2doris(Shape.of("50 ms more for each request to either server", logs))));
            double runs = bench.number("runs") + 1;
            System.out.printf(
                    Locale.ROOT,
                    "%nFrom the cluster in each run: %.0f MB with no limit, %.0f MB over the slow link%n",
                    fast.bytes() / runs / 1e6,
                    slow.bytes() / runs / 1e6);
        }
    }

    /** The processes share this machine's cores, so they can gain only where each has a link of its own to wait for. */
    private static void parts(Bench bench, Copiers copiers, DataSet logs) throws Exception {
        try (Link one = new Link(copiers.sourcePort(), Duration.ZERO, PART_MEGABYTES * 1_000_000L);
                Link other = new Link(copiers.sourcePort(), Duration.ZERO, PART_MEGABYTES * 1_000_000L)) {
            Shape first = Shape.of("", logs, "--part", "1/2");
            Shape second = Shape.of("", logs, "--part", "2/2");
            bench.compare(
                    documents(logs),
                    List.of(
                            copiers.es2doris(Shape.of("One process", logs)),
                            copiers.es2doris(first).beside(copiers.es2doris(second), "Two processes"),
                            copiers.from(one).es2doris(Shape.of("One, over " + PART_MEGABYTES + " MB/s", logs)),
                            copiers.from(one)
                                    .es2doris(first)
                                    .beside(copiers.from(other).es2doris(second), "Two, each over such a link")));
        }
    }

    private static void shapes(Bench bench, Copiers copiers, BenchCluster cluster, List<Shape> shapes)
            throws Exception {
        List<Double> megabytes = new ArrayList<>();
        List<Contender> contenders = new ArrayList<>();
        for (Shape shape : shapes) {
            megabytes.add(cluster.load(shape.set()) / 1e6);
            contenders.add(copiers.es2doris(shape));
        }
        List<Usage> medians = bench.compare("Shape", contenders);
        double usual = megabytes.get(0) / medians.get(0).wallSeconds();
        System.out.printf("%n| Shape | Documents | Sources | Rate | Against logs |%n|---|---|---|---|---|%n");
        for (int i = 0; i < shapes.size(); i++) {
            double rate = megabytes.get(i) / medians.get(i).wallSeconds();
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %,d | %.0f MB | %.0f MB/s | %.2f |%n",
                    shapes.get(i).title(),
                    shapes.get(i).set().documents(),
                    megabytes.get(i),
                    rate,
                    rate / usual);
        }
    }

    private static void jfr(Bench bench, Copiers copiers, BenchCluster cluster, DataSet logs) throws Exception {
        DataSet large = DataSet.logs(logs.documents() * TIMES);
        cluster.load(large);
        Path recording = bench.folder("logs").resolve("copy.jfr");
        copiers.with(HotSpots.recordingTo(recording))
                .es2doris(Shape.of("Recorded", large))
                .run(bench.folder("logs"));
        HotSpots.print(recording);
    }

    private static String documents(DataSet set) {
        return String.format(Locale.ROOT, "%,d documents", set.documents());
    }
}
