package io.es2doris.core.cutover;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.plan.Names;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildTest {
    @Property(seed = "7", tries = 200)
    void eachLiveNameHasSpareNamesOfItsOwnThatDorisTakes(@ForAll @IntRange(max = 62) int length) {
        Build one = Build.begin("t".repeat(length + 1) + "a", 0, "", List.of());
        Build next = Build.begin(one.table(), one.id(), "", List.of());
        Build neighbour = new Build("t".repeat(length + 1) + "b", one.id(), one.mark(), "", one.phase());

        List<String> names = Stream.of(one, next, neighbour)
                .flatMap(build -> Stream.of(build.staging(), build.kept()))
                .toList();

        assertEquals(names.size(), Set.copyOf(names).size(), names::toString);
        names.forEach(name -> assertTrue(Names.TABLE.accepts(name, false), name));
    }

    @Test
    void theRecordOutlivesItsProcessAndRefusesASecondOneOrALaterFormat(@TempDir Path folder) throws Exception {
        Build saved;
        try (Builds builds = new Builds(folder, "t")) {
            builds.begin("first", List.of());
            saved = builds.save(builds.begin("second", List.of("t_items")), Build.Phase.SWAPPING);
            assertTrue(assertThrows(MigrationException.class, () -> new Builds(folder, "t"))
                    .is(CutoverCode.CUTOVER_RUNNING));
        }
        try (Builds builds = new Builds(folder, "t")) {
            assertEquals(Optional.of(saved), builds.latest(any -> true));
            Path file = folder.resolve(saved.id() + ".json");
            Files.writeString(file, Files.readString(file).replace("\"version\":2", "\"version\":3"));
            assertTrue(assertThrows(MigrationException.class, () -> builds.latest(any -> true))
                    .is(CutoverCode.CUTOVER_STATE_UNREADABLE));
        }
    }
}
