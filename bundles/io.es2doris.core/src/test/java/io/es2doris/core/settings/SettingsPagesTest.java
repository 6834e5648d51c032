package io.es2doris.core.settings;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.diagnostic.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps the manual's tables of settings equal to the keys. Run it with -Dupdate.docs=true to write them again. */
class SettingsPagesTest {
    private static final Pattern TABLE =
            Pattern.compile("(<!-- SettingsPagesTest writes this table of (\\S+) -->\\n)(?:\\|.*\\n)*");
    private static final Pattern DEFAULT = Pattern.compile(" \\(default: ([^)]*)\\)");

    @Test
    void theTablesSayWhatTheKeysDo() throws IOException {
        Path page = Plans.checkout().resolve("docs/reference/settings.md");
        String written = Files.readString(page);
        String wanted = TABLE.matcher(written)
                .replaceAll(found -> Matcher.quoteReplacement(found.group(1) + table(found.group(2))));
        if (Boolean.getBoolean("update.docs")) {
            Files.writeString(page, wanted);
        }

        assertTrue(TABLE.matcher(written).find());
        assertEquals(wanted, Files.readString(page), "Run this test with -Dupdate.docs=true");
    }

    private static String table(String names) {
        return KeyCatalog.all().stream()
                .filter(key -> key.toString().matches(names))
                .map(SettingsPagesTest::row)
                .collect(Collectors.joining("", "| Key | Flag | Default | Meaning |\n|---|---|---|---|\n", ""));
    }

    private static String row(Key<?> key) {
        Matcher stated = DEFAULT.matcher(key.help(""));
        String usual = stated.find() ? stated.group(1) : key.usual();
        Texts help = key.helpTexts();
        String meaning = stated.replaceFirst("") + (help.has(key + ".more") ? " " + help.get(key + ".more") : "");
        meaning = key.flag().startsWith("--no-") ? "False, or the flag: " + meaning : meaning;
        String flag = key.flag().isEmpty()
                ? ""
                : "`" + key.flag().replace(", ", "`, `").replace("|", "\\|") + "`";
        String name = key.toString().replace(".*.", ".FIELD.").replace("*", "NAME");
        return "| `%s` | %s | %s | %s |\n"
                .formatted(name, flag, usual.isEmpty() || usual.contains(" ") ? usual : "`" + usual + "`", meaning);
    }

    @Test
    void everyDefaultFitsItsKey() {
        KeyCatalog.all().stream()
                .filter(key -> !key.usual().isEmpty())
                .forEach(key -> assertNotNull(Job.EMPTY.value(key)));
    }

    @Test
    void aHintNamesTheDefault() {
        assertEquals("Default (48)", CopyKeys.BATCH_MB.hint());
        assertEquals("The most megabytes of documents in a batch (default: 48).", CopyKeys.BATCH_MB.help("copy"));
    }
}
