package io.es2doris.core.state;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.source.Shard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProofsTest {
    private static final Shard SHARD = new Shard("logs/0", "uuid 1", 100_000, 0);

    @TempDir
    Path folder;

    private static List<Long> numbers(Proofs proofs, Shard shard, LongPredicate kept) throws MigrationException {
        List<Long> seen = new ArrayList<>();
        proofs.sift(
                shard,
                (number, idHash, checksum) -> {
                    assertEquals(List.of((int) -number, (int) number * 31), List.of(idHash, checksum));
                    return seen.add(number) && kept.test(number);
                },
                Progress.NONE);
        return seen;
    }

    private static void add(Proofs proofs, long from, long to) throws MigrationException {
        Proofs.Page page = new Proofs.Page();
        LongStream.range(from, to).forEach(number -> page.add(number, (int) -number, (int) number * 31));
        proofs.add(SHARD.key(), SHARD.edition(), page);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4096, 9999})
    void siftingKeepsTheRestInOrder(int step) throws MigrationException {
        try (Journal journal = Journal.open(folder, false)) {
            Proofs proofs = Proofs.of(journal, "terms");
            add(proofs, 0, 10_000);

            numbers(proofs, SHARD, number -> (number + 1) % step != 0);

            assertEquals(
                    LongStream.range(0, 10_000)
                            .filter(number -> (number + 1) % step != 0)
                            .boxed()
                            .toList(),
                    numbers(proofs, SHARD, any -> true));
        }
    }

    @Test
    void aTornProofShiftsNoOther() throws MigrationException, IOException {
        try (Journal journal = Journal.open(folder, false)) {
            Proofs proofs = Proofs.of(journal, "terms");
            add(proofs, 0, 2);
            Files.write(StateFiles.list(folder.resolve("proofs")).get(0), new byte[5], StandardOpenOption.APPEND);
            add(proofs, 2, 3);

            assertEquals(List.of(0L, 1L, 2L), numbers(proofs, SHARD, any -> true));
        }
    }

    @Test
    void theyHoldOnlyForTheirEditionAndTermsAndUntilDistrusted() throws MigrationException {
        try (Journal journal = Journal.open(folder, false)) {
            Proofs proofs = Proofs.of(journal, "terms");
            add(proofs, 0, 3);

            assertEquals(0, proofs.count(new Shard(SHARD.key(), "uuid 2", 3, 3)));
            assertEquals(0, Proofs.of(journal, "other terms").count(SHARD));
            proofs.keepOnly(List.of(SHARD));
            assertEquals(3, proofs.count(SHARD));
            Proofs.distrust(folder);
            proofs.keepOnly(List.of(SHARD));
            assertEquals(0, proofs.count(SHARD));
        }
    }
}
