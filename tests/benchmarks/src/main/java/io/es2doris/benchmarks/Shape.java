package io.es2doris.benchmarks;

import java.util.List;

/** One case of the copy benchmark. Each has about as many bytes as the log case, so that start-up weighs the same. */
record Shape(String title, DataSet set, List<String> options) {
    static List<Shape> all(int logs) {
        return List.of(
                of("Logs", DataSet.logs(logs)),
                of("Wide documents", DataSet.of("wide", Generated.WIDE, logs / 12)),
                of("1 MB documents", DataSet.of("large", Generated.MEGABYTE, logs / 3200)),
                of("768-dimension vectors", DataSet.of("vectors", Generated.VECTOR, logs / 32)),
                of("Custom date formats", DataSet.of("dates", Generated.CUSTOM_DATES, logs * 4 / 5)),
                of("String arrays with quotes", DataSet.of("arrays", Generated.QUOTED_ARRAYS, logs * 9 / 10)),
                of("One shard", DataSet.of("shard", Generated.LOG, logs).inIndices(1, 1)),
                writtenAtOnce(logs),
                of(
                        "One in a hundred updated",
                        DataSet.of("touched", Generated.LOG, logs).updated(logs / 100)),
                updatedOften(logs),
                of("Logs by INSERT", DataSet.logs(logs), "--route", "insert"),
                of("1,000 indices into one table", smallIndices(logs)));
    }

    static Shape writtenAtOnce(int logs) {
        return of(
                "Written by four clients at once",
                DataSet.of("writers", Generated.LOG, logs).writtenBy(4));
    }

    static Shape updatedOften(int logs) {
        return of("Updated often", DataSet.of("updated", Generated.LOG, logs).updated(2 * logs));
    }

    static DataSet smallIndices(int logs) {
        return DataSet.of("small", Generated.LOG, logs).inIndices(1000, 1);
    }

    static Shape of(String title, DataSet set, String... options) {
        return new Shape(title, set, List.of(options));
    }
}
