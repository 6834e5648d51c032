package io.es2doris.core.state;

import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The log in a state directory. It takes only names, codes and numbers from an event, and never a message: a server's
 * words can quote a document or a password. A log that cannot be written stops nothing.
 */
public record RunLog(Path directory, Clock clock) {
    public static final String FILE = "es2doris.log";
    static final long LARGEST = 8 << 20;
    private static final int FILES_KEPT = 4;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    /** Logs what it passes on. */
    public Progress before(Progress front) {
        return Progress.of(front::isCancelled, (table, event) -> {
            if (!(event instanceof Event.Activity)) {
                lines(event).forEach(line -> write(table, line));
            }
            front.report(table, event);
        });
    }

    private static Stream<String> lines(Event event) {
        if (event instanceof Event.Retrying it) {
            return Stream.of("retry fault=" + it.fault() + code(it.cause()) + " pause_ms="
                    + it.pause().toMillis());
        } else if (event instanceof Event.Loaded it) {
            return Stream.of(
                    "load label=" + it.label() + " rows=" + it.rows() + " state=" + it.state() + ms(it.time()));
        } else if (event instanceof Event.RoundEnded it) {
            return Stream.of("round read=" + it.read() + " rejected=" + it.rejected() + " behind=" + it.behind()
                    + ms(it.time()));
        } else if (event instanceof Event.CaughtUp it) {
            return Stream.of(
                    "follow read=" + it.documents() + " lag_ms=" + it.lag().toMillis());
        } else if (event instanceof Event.Lagging it) {
            return Stream.of(
                    "follow" + code(it.obstacle()) + " lag_ms=" + it.lag().toMillis());
        } else if (event instanceof Event.Compared it) {
            return Stream.of("verdict verdict=%s documents=%d rows=%d missing=%d extra=%d differing=%d compared=%d"
                    .formatted(
                            it.verdict().word(),
                            it.documents(),
                            it.rows(),
                            it.missing(),
                            it.extra(),
                            it.differing(),
                            it.byValue()));
        } else if (event instanceof Event.Repaired it) {
            return Stream.of("repair loaded=" + it.loaded() + " removed=" + it.removed());
        } else if (event instanceof Event.Found it) {
            return it.diagnostics().stream()
                    .filter(found -> found.severity() != Severity.NOTE)
                    .map(found -> found.severity().label() + code(found))
                    .distinct();
        }
        return Stream.empty();
    }

    private static String code(Diagnostic found) {
        return " code=" + found.code().name();
    }

    private static String ms(Duration time) {
        return " ms=" + time.toMillis();
    }

    /** The file is opened for each line, since another process may share it and rotate it. */
    public void write(String table, String text) {
        String line =
                TIME.format(Instant.ofEpochMilli(clock.millis())) + " " + (table.isEmpty() ? "-" : table) + " " + text;
        synchronized (RunLog.class) {
            try {
                StateFiles.createFolder(directory);
                if (file(0).toFile().length() >= LARGEST) {
                    rotate();
                }
                Files.write(
                        file(0),
                        (Texts.oneLine(line) + "\n").getBytes(StandardCharsets.UTF_8),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.APPEND);
            } catch (IOException ignored) {
                // The journal meets the same fault, if it matters.
            }
        }
    }

    private void rotate() throws IOException {
        for (int age = FILES_KEPT - 1; age > 0; age--) {
            if (Files.exists(file(age - 1))) {
                Files.move(file(age - 1), file(age), StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    private Path file(int age) {
        return directory.resolve(age == 0 ? FILE : FILE + "." + age);
    }
}
