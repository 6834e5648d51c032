package io.es2doris.core.wizard;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.settings.SourceKeys;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RememberedChoicesTest {
    @TempDir
    Path folder;

    private OfflineHost host;

    @BeforeEach
    void makeHost() {
        host = new OfflineHost(folder.resolve("state"));
    }

    private Draft opened() throws MigrationException {
        Draft draft = new Draft(host);
        draft.remembered().recall();
        return draft;
    }

    private Draft saved(String name, boolean withSecrets) throws MigrationException {
        Draft draft = opened();
        draft.settings().type(SourceKeys.URL, "https://ann:in-the-url@search.example");
        draft.settings().type(SourceKeys.PASSWORD, "in-the-box");
        draft.remembered().saveSource(name, withSecrets);
        return draft;
    }

    @ParameterizedTest
    @CsvSource({"true, in-the-box", "false, ''"})
    void aSecretIsKeptOnlyOnRequestAndNeverInTheFile(boolean asked, String expected) throws Exception {
        String name = "生产: a/b #1";
        saved(name, asked);

        Draft later = opened();
        later.remembered().useSource(name);

        assertEquals(List.of(name), later.remembered().sourceNames());
        assertEquals("https://search.example", later.settings().text(SourceKeys.URL));
        assertEquals(expected, later.settings().text(SourceKeys.PASSWORD));
        assertFalse(Files.readString(folder.resolve("state/wizard.yaml")).contains("in-the-"));
    }

    @Test
    void savingWithoutTheSecretOrForgettingRemovesIt() throws MigrationException {
        saved("live", true);
        saved("live", false);
        assertEquals(Map.of(), host.kept());

        saved("live", true).remembered().forgetSource();
        assertEquals(Map.of(), host.kept());
        assertEquals(List.of(), opened().remembered().sourceNames());
    }

    @Test
    void theLastSourceThatWorkedIsFilledIn() throws Exception {
        Path mapping = Files.writeString(folder.resolve("a.json"), "{\"properties\": {\"n\": {\"type\": \"long\"}}}");
        Draft first = opened();
        first.source().choose(SourceChoice.Kind.FILE);
        first.settings().type(SourceKeys.FILE, mapping.toString());
        new DraftReader(first).list(Progress.NONE);

        Draft later = opened();

        assertEquals(SourceChoice.Kind.FILE, later.source().kind());
        assertEquals(Optional.of(mapping), later.settings().job().get(SourceKeys.FILE));
    }

    @Test
    void aFileOfALaterFormatIsLeftAsItIs() throws Exception {
        Path file = Files.createDirectories(host.stateDirectory()).resolve("wizard.yaml");
        Files.writeString(file, "version: 2\n");

        MigrationException refusal = assertThrows(
                MigrationException.class, () -> new Draft(host).remembered().saveSource("live", false));

        assertTrue(refusal.is(WizardCode.REMEMBERED_CHOICES_UNREADABLE));
        assertEquals("version: 2\n", Files.readString(file));
    }
}
