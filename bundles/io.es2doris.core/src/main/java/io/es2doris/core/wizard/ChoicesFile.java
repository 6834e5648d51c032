package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.state.StateFiles;
import io.es2doris.core.text.TextFiles;
import io.es2doris.core.text.YamlText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/** Texts by name, most of them pieces of a job file, in one file of the state directory. */
record ChoicesFile(Path stateDirectory) {
    private static final String FORMAT_VERSION = "1";
    private static final String VERSION = "version";

    private Path file() {
        return stateDirectory.resolve("wizard.yaml");
    }

    Job piece(String entry) throws MigrationException {
        String text = read().get(entry);
        return text == null ? Job.EMPTY : JobFile.parse(file().toString(), text, Map.of());
    }

    Map<String, String> read() throws MigrationException {
        Map<String, String> entries = new LinkedHashMap<>();
        if (!Files.exists(file())) {
            entries.put(VERSION, FORMAT_VERSION);
        } else if (YamlText.read(file().toString(), TextFiles.read(file())) instanceof Map<?, ?> stored) {
            stored.forEach((entry, text) -> entries.put(String.valueOf(entry), String.valueOf(text)));
        }
        if (!FORMAT_VERSION.equals(entries.get(VERSION))) {
            throw WizardCode.REMEMBERED_CHOICES_UNREADABLE.failure(file().toString(), FORMAT_VERSION);
        }
        return entries;
    }

    /** Read just before it is replaced in one step, since another window may have changed it. */
    void change(Consumer<Map<String, String>> edit) throws MigrationException {
        Map<String, String> entries = read();
        edit.accept(entries);
        Path next = Path.of(file() + "." + UUID.randomUUID());
        try {
            StateFiles.createFolder(stateDirectory);
            StateFiles.replace(next, out -> out.write(YamlText.write(entries).getBytes(StandardCharsets.UTF_8)));
            StateFiles.move(next, file());
        } catch (IOException e) {
            throw TextFiles.unwritable(file().toString(), e);
        }
    }
}
