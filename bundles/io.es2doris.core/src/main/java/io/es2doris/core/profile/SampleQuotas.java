package io.es2doris.core.profile;

import java.util.Arrays;
import java.util.stream.LongStream;

/** Divides a sample among indices, so that a small or old one is seen as well as a large one. */
final class SampleQuotas {
    private SampleQuotas() {}

    /** Half of it evenly and the rest by size; never more than an index has, and all of it if there are enough. */
    static long[] of(long[] documents, int sampleSize) {
        long total = LongStream.of(documents).sum();
        if (total <= sampleSize) {
            return documents.clone();
        }
        int indices = documents.length;
        long[] quotas = new long[indices];
        if (indices >= sampleSize) {
            for (int i = 0; i < sampleSize; i++) {
                quotas[(int) ((long) i * (indices - 1) / Math.max(1, sampleSize - 1))] = 1;
            }
            return quotas;
        }
        long even = Math.max(1, sampleSize / 2 / indices);
        Arrays.setAll(quotas, i -> Math.min(even, documents[i]));
        long places = sampleSize - LongStream.of(quotas).sum();
        long candidates = total - LongStream.of(quotas).sum();
        for (int i = 0; i < indices && candidates > 0; i++) {
            long rest = documents[i] - quotas[i];
            long more = Math.round((double) places * rest / candidates);
            quotas[i] += more;
            places -= more;
            candidates -= rest;
        }
        return quotas;
    }
}
