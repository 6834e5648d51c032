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
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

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
                log(table, event);
            }
            front.report(table, event);
        });
    }

    private void log(String table, Event event) {
        if (event instanceof Event.Retrying it) {
            write(
                    table,
                    "retry fault=%s code=%s pause_ms=%d",
                    it.fault(),
                    it.cause().code().name(),
                    it.pause().toMillis());
        } else if (event instanceof Event.Loaded it) {
            write(
                    table,
                    "load label=%s rows=%d state=%s ms=%d",
                    it.label(),
                    it.rows(),
                    it.state(),
                    it.time().toMillis());
        } else if (event instanceof Event.RoundEnded it) {
            write(
                    table,
                    "round read=%d rejected=%d behind=%d ms=%d",
                    it.read(),
                    it.rejected(),
                    it.behind(),
                    it.time().toMillis());
        } else if (event instanceof Event.CaughtUp it) {
            write(table, "follow read=%d lag_ms=%d", it.documents(), it.lag().toMillis());
        } else if (event instanceof Event.Lagging it) {
            write(
                    table,
                    "follow code=%s lag_ms=%d",
                    it.obstacle().code().name(),
                    it.lag().toMillis());
        } else if (event instanceof Event.Compared it) {
            write(
                    table,
                    "verdict passed=%s documents=%d rows=%d compared=%d",
                    it.passed(),
                    it.documents(),
                    it.rows(),
                    it.byValue());
        } else if (event instanceof Event.Found it) {
            it.diagnostics().stream()
                    .map(Diagnostic::code)
                    .distinct()
                    .filter(code -> code.severity() != Severity.NOTE)
                    .forEach(code -> write(table, "%s code=%s", code.severity().label(), code.name()));
        }
    }

    /** The file is opened for each line, since another process may share it and rotate it. */
    public void write(String table, String format, Object... values) {
        String line = TIME.format(Instant.ofEpochMilli(clock.millis())) + " " + (table.isEmpty() ? "-" : table) + " "
                + String.format(Locale.ROOT, format, values);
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
