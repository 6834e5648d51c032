package io.es2doris.benchmarks;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What a process took, its children included.
 *
 * @param peakMegabytes the resident size of the largest of them
 * @param standInSeconds the processor time that the benchmark's own process spent meanwhile, as Doris and the network
 */
public record Usage(double wallSeconds, double cpuSeconds, double peakMegabytes, double standInSeconds) {
    static Usage median(List<Usage> runs) {
        return new Usage(
                median(runs, Usage::wallSeconds),
                median(runs, Usage::cpuSeconds),
                median(runs, Usage::peakMegabytes),
                median(runs, Usage::standInSeconds));
    }

    private static double median(List<Usage> runs, ToDoubleFunction<Usage> measure) {
        double[] sorted = runs.stream().mapToDouble(measure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
