package io.es2doris.core.state;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A journal is a line with its version, then one entry a line: a checksum, the entry's kind, and its JSON. */
final class JournalFormat {
    /** 2 had no {@link RepairState}; 1 also had no {@link Marks}, and knew a statement of the user's by its position. */
    static final int VERSION = 3;

    private static final String TITLE = "es2doris journal ";
    private static final Pattern FIRST_LINE = Pattern.compile(TITLE + "(\\d{1,9})");
    private static final Map<String, Class<? extends JournalEntry>> KINDS = Stream.of(
                    JournalEntry.class.getPermittedSubclasses())
            .collect(Collectors.toMap(Class::getSimpleName, kind -> kind.asSubclass(JournalEntry.class)));

    private JournalFormat() {}

    static byte[] title() {
        return (TITLE + VERSION + "\n").getBytes(StandardCharsets.UTF_8);
    }

    static byte[] line(JournalEntry entry) throws IOException {
        String text = entry.getClass().getSimpleName() + " "
                + new String(Json.MAPPER.writeValueAsBytes(entry), StandardCharsets.UTF_8);
        return (checksum(text) + " " + text + "\n").getBytes(StandardCharsets.UTF_8);
    }

    /** A torn last line is passed over: what it announced was never done. Damage anywhere else is an error. */
    static Optional<Ledger> read(Path file) throws MigrationException {
        List<String> lines;
        try {
            lines = new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
        } catch (NoSuchFileException none) {
            return Optional.empty();
        } catch (IOException e) {
            throw TextFiles.unreadable(file.toString(), e);
        }
        Matcher title = FIRST_LINE.matcher(lines.isEmpty() ? "" : lines.get(0));
        if (title.matches() && Integer.parseInt(title.group(1)) > VERSION) {
            throw JournalCode.JOURNAL_TOO_NEW.failure(file.toString(), title.group(1), VERSION);
        }
        JournalEntry first = title.matches() && lines.size() > 1 ? entry(lines.get(1)) : null;
        if (!(first instanceof JournalEntry.Snapshot snapshot)) {
            throw JournalCode.JOURNAL_DAMAGED.failure(file.toString(), title.matches() ? 2 : 1);
        }
        Ledger ledger = new Ledger(snapshot);
        for (int i = 2; i < lines.size(); i++) {
            JournalEntry entry = entry(lines.get(i));
            if (entry != null) {
                ledger.apply(entry);
            } else if (i < lines.size() - 1) {
                throw JournalCode.JOURNAL_DAMAGED.failure(file.toString(), i + 1);
            }
        }
        if (Integer.parseInt(title.group(1)) == 1 && ledger.hasBatches()) {
            ledger.apply(new JournalEntry.Ran(Ledger.UNMARKED));
        }
        if (Integer.parseInt(title.group(1)) < VERSION && ledger.hasRun(Ledger.UNMARKED) && !ledger.hasRun("marked")) {
            ledger.apply(new JournalEntry.Noted(RepairState.NONE.claiming(Set.of(), true)));
        }
        return Optional.of(ledger);
    }

    private static @Nullable JournalEntry entry(String line) {
        String[] parts = line.split(" ", 3);
        if (parts.length < 3 || !parts[0].equals(checksum(parts[1] + " " + parts[2])) || !KINDS.containsKey(parts[1])) {
            return null;
        }
        try {
            return Json.MAPPER.readValue(parts[2], KINDS.get(parts[1]));
        } catch (JsonProcessingException e) {
            return null;
        }
    }

    private static String checksum(String text) {
        CRC32C sum = new CRC32C();
        sum.update(text.getBytes(StandardCharsets.UTF_8));
        return HexFormat.of().toHexDigits((int) sum.getValue());
    }
}
