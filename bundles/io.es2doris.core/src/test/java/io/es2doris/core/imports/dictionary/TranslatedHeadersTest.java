package io.es2doris.core.imports.dictionary;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.export.DictionaryWriter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ResourceBundle;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TranslatedHeadersTest {
    /** A workbook that was exported in one language is read back in any. */
    @Test
    void theChineseHeadersMeanWhatTheEnglishOnesDo() {
        assertEquals(headings(Locale.ROOT), headings(Locale.SIMPLIFIED_CHINESE));
    }

    private static List<Optional<Heading>> headings(Locale locale) {
        String headers = ResourceBundle.getBundle(DictionaryWriter.class.getPackageName() + ".messages", locale)
                .getString("columns");
        return Stream.of(headers.split("\\|")).map(Heading::of).toList();
    }
}
