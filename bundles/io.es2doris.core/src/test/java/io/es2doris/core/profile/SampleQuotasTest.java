package io.es2doris.core.profile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class SampleQuotasTest {
    @Property(seed = "1")
    void theSampleIsFilledFromEveryIndexAndNoneGivesMoreThanItHas(
            @ForAll List<@LongRange(min = 1, max = 5_000_000_000L) Long> sizes,
            @ForAll @IntRange(min = 1, max = 2_000) int sample) {
        long[] documents = sizes.stream().mapToLong(size -> size).toArray();
        long[] shares = SampleQuotas.of(documents, sample);
        assertEquals(
                Math.min(sample, LongStream.of(documents).sum()),
                LongStream.of(shares).sum());
        for (int i = 0; i < shares.length; i++) {
            assertTrue(shares[i] <= documents[i] && shares[i] >= (documents.length <= sample ? 1 : 0));
        }
    }
}
