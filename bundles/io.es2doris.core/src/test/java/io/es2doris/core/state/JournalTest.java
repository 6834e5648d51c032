package io.es2doris.core.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.source.Ranges;
import io.es2doris.core.source.Window;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JournalTest {
    private static final Terms TERMS = new Terms(
            "logs",
            "http://es:9200",
            "1/1 ",
            "",
            new Terms.Table("UNIQUE", List.of("_id"), "Z", List.of(), List.of(), Map.of()));
    private static final Batch.Lane NO_ROWS = new Batch.Lane(0, 0, 0);

    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("journal");
    }

    private static Batch batch(long number, long from) {
        Window window = new Window("logs/0", from, from + 10, 9, Ranges.of(from + 3, from + 4), true);
        Counts tally = new Counts(9, 0, 1, Map.of("UNMAPPED", Map.of("名", 2L)));
        return new Batch(number, new Batch.Lane(100, 8, 7), NO_ROWS, List.of(window), "", tally);
    }

    private void writeTwoBatches() throws MigrationException {
        try (Journal journal = Journal.open(folder, false)) {
            journal.begin(new JournalEntry.Began("run", 100, TERMS));
            journal.append(new JournalEntry.Spooled(batch(100, 0)));
            journal.append(new JournalEntry.Advanced(100, 100, 8, 0));
            journal.append(new JournalEntry.Settled(100));
            journal.append(new JournalEntry.Spooled(batch(101, 20)));
            journal.commit(new JournalEntry.Sending(101, 100, 8, "label", 5));
        }
    }

    private static void assertHoldsTwoBatches(Ledger ledger) {
        assertEquals(new Counts(9, 8, 1, Map.of("UNMAPPED", Map.of("名", 2L))), ledger.tally());
        assertEquals(
                List.of(new Pending(
                        batch(101, 20), 0, 0, 0, List.of(), new JournalEntry.Sending(101, 100, 8, "label", 5))),
                ledger.pending());
        assertEquals(
                Ranges.of(3, 4).plus(Ranges.of(10, 20)).plus(Ranges.of(23, 24)),
                ledger.checkpoint("logs/0").open());
        assertEquals(102, ledger.takeBatchNumber());
    }

    @Test
    void keepsItsStateWhenItIsWrittenAnew() throws MigrationException, IOException {
        writeTwoBatches();
        assertHoldsTwoBatches(Journal.peek(folder).orElseThrow());
        try (Journal journal = Journal.open(folder, false)) {
            journal.sync();
        }
        assertEquals(2, Files.readAllLines(file()).size());
        assertHoldsTwoBatches(Journal.peek(folder).orElseThrow());
    }

    @Test
    void opensAJournalOfTheFirstFormat() throws MigrationException, IOException {
        try (InputStream saved = JournalTest.class.getResourceAsStream("journal-1.txt")) {
            Files.copy(saved, file());
        }
        try (Journal journal = Journal.open(folder, false)) {
            journal.sync();
        }
        assertEquals("es2doris journal 3", Files.readAllLines(file()).get(0));
        assertTrue(Journal.peek(folder).orElseThrow().repairs().claims());
        assertHoldsTwoBatches(Journal.peek(folder).orElseThrow());
    }

    @Test
    void aWriteTornAtAnyByteLosesOnlyItsOwnEntry() throws MigrationException, IOException {
        writeTwoBatches();
        byte[] whole = Files.readAllBytes(file());
        int lastLine = new String(whole, StandardCharsets.ISO_8859_1).lastIndexOf('\n', whole.length - 2) + 1;
        for (int length = lastLine; length < whole.length - 1; length++) {
            Files.write(file(), Arrays.copyOf(whole, length));
            assertNull(Journal.peek(folder).orElseThrow().pending(101).inDoubt());
        }
        try (Journal journal = Journal.open(folder, false)) {
            journal.append(new JournalEntry.Sending(101, 100, 8, "label", 5));
        }
        assertHoldsTwoBatches(Journal.peek(folder).orElseThrow());
    }

    @ParameterizedTest
    @CsvSource({
        "Settled, Settler, JOURNAL_DAMAGED",
        "'\"loaded\":8', '\"loaded\":9', JOURNAL_DAMAGED",
        "journal 3, journal 4, JOURNAL_TOO_NEW"
    })
    void refusesWhatItCannotTrust(String text, String replacement, JournalCode code)
            throws MigrationException, IOException {
        writeTwoBatches();
        Files.writeString(file(), Files.readString(file()).replace(text, replacement));
        assertTrue(assertThrows(MigrationException.class, () -> Journal.open(folder, false))
                .is(code));
        try (Journal journal = Journal.open(folder, true)) {
            assertTrue(journal.isNew());
        }
    }

    @Test
    void amendedTermsKeepTheCheckpoints() throws MigrationException {
        writeTwoBatches();
        Terms amended = new Terms("logs", "http://es:9200", "1/1 ", "other settings", TERMS.table());
        try (Journal journal = Journal.open(folder, false)) {
            journal.commit(new JournalEntry.Amended(amended));
        }
        assertEquals(amended, Journal.peek(folder).orElseThrow().terms());
        assertHoldsTwoBatches(Journal.peek(folder).orElseThrow());
    }

    @Test
    void aTornMarkShiftsNoLaterOne() throws MigrationException, IOException {
        for (long mark : List.of(7L, -8L)) {
            try (Journal journal = Journal.open(folder, false)) {
                journal.marks().add(new long[] {mark});
            }
            Files.write(folder.resolve("marks"), new byte[3], StandardOpenOption.APPEND);
        }
        List<Long> read = new ArrayList<>();
        new Marks(folder).forEach(read::add, Progress.NONE);
        assertEquals(List.of(7L, -8L), read);
    }

    @Test
    void isHeldByOneAtATime() throws MigrationException {
        try (Journal first = Journal.open(folder, false)) {
            assertTrue(first.isNew());
            assertTrue(assertThrows(MigrationException.class, () -> Journal.open(folder, false))
                    .is(JournalCode.COPY_RUNNING));
        }
        Journal.open(folder, false).close();
    }
}
