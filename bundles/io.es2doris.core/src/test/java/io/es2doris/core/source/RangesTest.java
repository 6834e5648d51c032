package io.es2doris.core.source;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RangesTest {
    private static final int LIMIT = 40;

    private static Ranges of(Set<Integer> numbers) {
        return numbers.stream().map(n -> Ranges.of(n, n + 1)).reduce(Ranges.NONE, Ranges::plus);
    }

    @Property(seed = "1")
    void behavesAsASet(
            @ForAll Set<@IntRange(max = LIMIT) Integer> some, @ForAll Set<@IntRange(max = LIMIT) Integer> others) {
        Ranges both = of(some).plus(of(others));
        Ranges rest = of(some).minus(of(others));
        for (int n = 0; n <= LIMIT + 1; n++) {
            assertEquals(some.contains(n) || others.contains(n), both.contains(n));
            assertEquals(some.contains(n) && !others.contains(n), rest.contains(n));
        }
        assertEquals(both, of(others).plus(rest));
    }

    @Property(seed = "2")
    void findsWhatIsMissingAmongNumbersThatRepeat(@ForAll List<@IntRange(min = 3, max = LIMIT) Integer> present) {
        long[] sorted = present.stream().mapToLong(n -> n).sorted().toArray();
        assertEquals(Ranges.of(3, LIMIT + 1).minus(of(Set.copyOf(present))), Ranges.missing(3, LIMIT + 1, sorted));
    }
}
