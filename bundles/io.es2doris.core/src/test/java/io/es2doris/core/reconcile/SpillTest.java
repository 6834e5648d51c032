package io.es2doris.core.reconcile;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SpillTest {
    @Property(seed = "7", tries = 50)
    void givesBackWhatWasAddedInPortions(@ForAll List<String> texts, @ForAll @IntRange(min = 1, max = 9) int portion)
            throws MigrationException {
        try (Spill spill = new Spill()) {
            texts.forEach(spill::add);
            List<List<String>> taken = new ArrayList<>();
            while (!spill.isEmpty()) {
                taken.add(spill.take(portion));
            }
            assertEquals(Lists.slices(texts, portion), taken);
            assertEquals(texts, taken.stream().flatMap(List::stream).toList());
        }
    }
}
