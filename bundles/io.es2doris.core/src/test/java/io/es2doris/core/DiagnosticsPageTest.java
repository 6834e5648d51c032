package io.es2doris.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.ResourceBundle;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps docs/diagnostics.md equal to the codes. Run it with -Dupdate.docs=true to write the page again. */
class DiagnosticsPageTest {
    private static final String START = "<!-- The tables below are written by DiagnosticsPageTest. -->\n";

    private static final List<Code> CODES = ArchitectureTest.CORE.stream()
            .filter(type -> type.isEnum() && type.isAssignableTo(Code.class))
            .flatMap(type -> Stream.of(type.reflect().getEnumConstants()))
            .map(Code.class::cast)
            .sorted(Comparator.comparing(Code::name))
            .toList();

    @Test
    void noTwoCodesShareAName() {
        assertEquals(
                List.of(),
                IntStream.range(1, CODES.size())
                        .filter(i -> CODES.get(i).name().equals(CODES.get(i - 1).name()))
                        .mapToObj(i -> CODES.get(i).name())
                        .toList());
    }

    @Test
    void thePageHasEveryCodeWithItsCauseAndFix() throws IOException {
        StringBuilder tables = new StringBuilder(START);
        for (Severity severity : List.of(Severity.ERROR, Severity.WARNING, Severity.NOTE)) {
            tables.append("\n## ")
                    .append(severity.name().charAt(0))
                    .append(severity.label().substring(1))
                    .append("s\n\n| Code | Cause | Fix |\n|---|---|---|\n");
            CODES.stream()
                    .filter(code -> code.severity() == severity)
                    .forEach(code -> tables.append(
                            "| `%s` | %s | %s |\n".formatted(code.name(), text(code, "cause"), text(code, "fix"))));
        }
        Path page = Plans.checkout().resolve("docs/diagnostics.md");
        String written = Files.readString(page).replace("\r\n", "\n");
        String wanted = written.substring(0, written.indexOf(START)) + tables;
        if (Boolean.getBoolean("update.docs")) {
            Files.writeString(page, wanted);
        }
        assertTrue(
                wanted.equals(Files.readString(page).replace("\r\n", "\n")),
                "docs/diagnostics.md is out of date; run this test with -Dupdate.docs=true");
    }

    private static String text(Code code, String part) {
        String template = ResourceBundle.getBundle(code.getClass().getPackageName() + ".diagnostics", Locale.ROOT)
                .getString(code.name() + "." + part);
        assertFalse(template.isBlank() && (part.equals("cause") || code.severity() != Severity.NOTE), code.name());
        String escaped = template.replaceAll("[\\\\|*<`$]", "\\\\$0").replace("\n", " ");
        return Texts.PLACEHOLDER
                .matcher(escaped)
                .replaceAll(found -> "*" + Objects.requireNonNullElse(found.group(2), "…") + "*");
    }
}
