package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.doris.Target;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.Key;
import io.es2doris.core.state.StateFiles;
import io.es2doris.core.text.TextFiles;
import io.es2doris.core.text.YamlText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Named sources and the last choices, each a piece of a job file, in one file of the state directory. A secret is never
 * in it: one that the user asked to keep is in the host's secure storage, and the piece only says that it is.
 */
final class Memory {
    private static final String FORMAT_VERSION = "1";
    private static final String VERSION = "version";
    private static final String SOURCE = "source/";
    private static final String TARGET = "target/";
    private static final String LAST_SOURCE = "last source";
    private static final String LAST_TARGET = "last target";

    private final Host host;
    private final Path file;

    Memory(Host host) {
        this.host = host;
        file = host.stateDirectory().resolve("wizard.yaml");
    }

    List<String> sourceNames() throws MigrationException {
        return read().keySet().stream()
                .filter(entry -> entry.startsWith(SOURCE))
                .map(entry -> entry.substring(SOURCE.length()))
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .toList();
    }

    /** With the secrets that were kept. */
    Job source(String name) throws MigrationException {
        Job stored = piece(SOURCE + name);
        Job source = withoutSecrets(stored);
        for (Key<?> key : secretKeys(stored)) {
            Optional<String> secret =
                    host.secrets().isPresent() ? host.secrets().get().get(secretName(name, key)) : Optional.empty();
            if (secret.isPresent()) {
                source = source.with(key, secret.get());
            }
        }
        return source;
    }

    /** The named source that reaches the same place in the same way, secrets apart. */
    Optional<String> nameOf(Job source) throws MigrationException {
        Job wanted = parse(JobFile.text(withoutSecrets(source)));
        for (String name : sourceNames()) {
            if (withoutSecrets(piece(SOURCE + name)).equals(wanted)) {
                return Optional.of(name);
            }
        }
        return Optional.empty();
    }

    void saveSource(String name, Job source, boolean withSecrets) throws MigrationException {
        Job kept = withSecrets && host.secrets().isPresent() ? source : withoutSecrets(source);
        removeSecrets(name);
        for (Key<?> key : secretKeys(kept)) {
            host.secrets().orElseThrow().put(secretName(name, key), kept.text(key));
        }
        change(entries -> entries.put(SOURCE + name, JobFile.text(kept)));
    }

    void forgetSource(String name) throws MigrationException {
        removeSecrets(name);
        change(entries -> entries.remove(SOURCE + name));
    }

    private void removeSecrets(String name) throws MigrationException {
        if (host.secrets().isPresent()) {
            for (Key<?> key : secretKeys(piece(SOURCE + name))) {
                host.secrets().get().remove(secretName(name, key));
            }
        }
    }

    Job lastSource() throws MigrationException {
        return piece(LAST_SOURCE);
    }

    void rememberSource(Job source) throws MigrationException {
        change(entries -> entries.put(LAST_SOURCE, JobFile.text(withoutSecrets(source))));
    }

    Optional<String> lastTargetId() throws MigrationException {
        return Optional.ofNullable(read().get(LAST_TARGET));
    }

    Job choicesFor(Target target) throws MigrationException {
        return piece(TARGET + target.id());
    }

    void rememberTarget(Target target, Job choices) throws MigrationException {
        change(entries -> {
            entries.put(LAST_TARGET, target.id());
            entries.put(TARGET + target.id(), JobFile.text(withoutSecrets(choices)));
        });
    }

    static Job withoutSecrets(Job job) {
        return job.only(key -> !key.isSecret());
    }

    private static List<Key<?>> secretKeys(Job job) {
        return job.keys().stream().filter(Key::isSecret).toList();
    }

    private static String secretName(String source, Key<?> key) {
        return key + "@" + source;
    }

    private Job piece(String entry) throws MigrationException {
        String text = read().get(entry);
        return text == null ? Job.EMPTY : parse(text);
    }

    private Job parse(String text) throws MigrationException {
        return JobFile.parse(file.toString(), text, Map.of());
    }

    private Map<String, String> read() throws MigrationException {
        Map<String, String> entries = new LinkedHashMap<>();
        if (!Files.exists(file)) {
            entries.put(VERSION, FORMAT_VERSION);
        } else if (YamlText.read(file.toString(), TextFiles.read(file)) instanceof Map<?, ?> stored) {
            stored.forEach((entry, text) -> entries.put(String.valueOf(entry), String.valueOf(text)));
        }
        if (!FORMAT_VERSION.equals(entries.get(VERSION))) {
            throw WizardCode.REMEMBERED_CHOICES_UNREADABLE.failure(file.toString(), FORMAT_VERSION);
        }
        return entries;
    }

    /** Read just before it is replaced in one step, since another window may have changed it. */
    private void change(Consumer<Map<String, String>> edit) throws MigrationException {
        Map<String, String> entries = read();
        edit.accept(entries);
        Path next = file.resolveSibling(file.getFileName() + "." + UUID.randomUUID());
        try {
            StateFiles.createFolder(host.stateDirectory());
            StateFiles.replace(next, out -> out.write(YamlText.write(entries).getBytes(StandardCharsets.UTF_8)));
            StateFiles.move(next, file);
        } catch (IOException e) {
            throw TextFiles.unwritable(file.toString(), e);
        }
    }
}
