package io.es2doris.core.compare;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.source.Ranges;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumberSetTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 10, 300, 5000, 40_000})
    void itsRangesCoverItsNumbersAndEndWithTheShard(int count) {
        long end = 20_500;
        NumberSet numbers = new NumberSet(end, false);
        Set<Long> added = new Random(count).longs(count, 0, end).boxed().collect(Collectors.toSet());
        added.forEach(numbers::add);

        Ranges ranges = numbers.ranges();

        LongStream.range(0, end).forEach(number -> assertEquals(added.contains(number), numbers.contains(number)));
        assertTrue(added.stream().allMatch(ranges::contains));
        assertTrue(ranges.end() <= end);
        assertEquals(ranges, Ranges.NONE.plus(ranges), "They neither touch nor overlap");
        if (count <= 300) {
            assertEquals(added.size(), ranges.width());
        }
    }
}
