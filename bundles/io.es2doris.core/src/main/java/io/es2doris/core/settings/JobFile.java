package io.es2doris.core.settings;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.FileCatalog;
import io.es2doris.core.mapping.datax.DataxJob;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.Secrets;
import io.es2doris.core.text.TextFiles;
import io.es2doris.core.text.YamlText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes job files. */
public final class JobFile {
    /** Raised when a later release changes the meaning of a key. A file without one is version 1. */
    static final int FORMAT_VERSION = 1;

    private static final String VERSION = "version";
    private static final Set<Key<?>> ADDRESSES =
            Set.of(SourceKeys.URL, SourceKeys.PROXY, CopyKeys.LOAD_URLS, CopyKeys.BACKENDS);

    private final String origin;
    private final Map<String, String> environment;
    private final Map<List<String>, Job.Setting> settings = new LinkedHashMap<>();

    private JobFile(String origin, Map<String, String> environment) {
        this.origin = origin;
        this.environment = environment;
    }

    public static Job load(Path file, Map<String, String> environment) throws MigrationException {
        return parse(file.toString(), TextFiles.read(file), environment);
    }

    public static Job parse(String origin, String text, Map<String, String> environment) throws MigrationException {
        return new JobFile(origin, environment)
                .read(List.of(), YamlText.read(origin, text))
                .requireOneSource(origin);
    }

    /** The keys of the {@code table} section, from a file or from the argument itself. */
    public static Job tableSection(String fileOrYaml, Map<String, String> environment) throws MigrationException {
        Optional<Path> file = Form.PATH
                .reader()
                .apply(List.of(fileOrYaml))
                .filter(path -> Files.exists(path) && !Files.isDirectory(path));
        String origin = file.isPresent() ? fileOrYaml : "-c";
        Object tree = YamlText.read(origin, file.isPresent() ? TextFiles.read(file.get()) : fileOrYaml);
        if (file.isEmpty() && tree instanceof String) {
            throw JobCode.NEITHER_FILE_NOR_YAML.failure(Secrets.start(fileOrYaml));
        }
        boolean withHeading = tree instanceof Map<?, ?> top && top.keySet().equals(Set.of("table"));
        return new JobFile(origin, environment).read(withHeading ? List.of() : List.of("table"), tree);
    }

    private Job read(List<String> path, @Nullable Object tree) throws MigrationException {
        Object version = path.isEmpty() && tree instanceof Map<?, ?> top ? top.remove(VERSION) : null;
        if (version != null && !version.equals(String.valueOf(FORMAT_VERSION))) {
            throw JobCode.JOB_FILE_TOO_NEW.failure(origin, Secrets.start(version.toString()), FORMAT_VERSION);
        }
        walk(path, tree);
        return new Job(settings);
    }

    private void walk(List<String> path, @Nullable Object node) throws MigrationException {
        Optional<Key<?>> key = KeyCatalog.find(path);
        if (key.isEmpty() && !KeyCatalog.isSection(path)) {
            throw JobCode.UNKNOWN_KEY.failure(origin, KeyCatalog.shown(path, node != null), KeyCatalog.nearest(path));
        }
        if (node == null && key.isPresent() && path.get(path.size() - 1).matches("(?s).*[:=].*")) {
            // As in {name:value}, which YAML reads as one key.
            throw JobCode.NOT_A_SECTION.failure(origin, String.join(".", path.subList(0, path.size() - 1)));
        }
        if (node == null) {
            return;
        }
        if (key.isPresent()) {
            set(key.get(), node);
        } else if (node instanceof Map<?, ?> section) {
            for (Map.Entry<?, ?> entry : section.entrySet()) {
                String step = entry.getKey() instanceof String name ? name : "?";
                walk(Lists.concat(path, List.of(step)), entry.getValue());
            }
        } else {
            throw JobCode.NOT_A_SECTION.failure(origin, path.isEmpty() ? origin : String.join(".", path));
        }
    }

    private void set(Key<?> key, Object node) throws MigrationException {
        List<String> written = new ArrayList<>();
        for (Object item : node instanceof List<?> list ? list : List.of(node)) {
            if (!(item instanceof String text)) {
                throw JobCode.BAD_VALUE.failure(origin, key, "…", key.form().expected());
            }
            written.add(text);
        }
        Optional<String> unset = Variables.firstUnset(String.join(" ", written), environment);
        List<String> texts = Lists.map(written, text -> Variables.expand(text, environment));
        if (unset.isEmpty()) {
            if (texts.equals(List.of("")) && !key.isSecret()) {
                return;
            }
            Job.check(origin, key, texts);
        }

        // YAML refuses a key that is given twice, but not one with two spellings.
        Job.addOnce(origin, settings, new Job.Setting(key, texts, written, unset.orElse("")));
    }

    public static void save(Job job, Path file) throws MigrationException {
        TextFiles.write(file, text(job));
    }

    /** The job as YAML. A secret is written as a reference to an environment variable, never as itself. */
    public static String text(Job job) {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put(VERSION, String.valueOf(FORMAT_VERSION));
        job.settings().forEach(setting -> place(tree, setting, 0));
        return YamlText.write(tree);
    }

    @SuppressWarnings("unchecked") // no key's path is the start of another's
    private static void place(Map<String, Object> section, Job.Setting setting, int depth) {
        String step = setting.key().path().get(depth);
        if (depth + 1 < setting.key().path().size()) {
            place(
                    (Map<String, Object>) section.computeIfAbsent(step, any -> new LinkedHashMap<>()),
                    setting,
                    depth + 1);
        } else {
            section.put(
                    step,
                    setting.key().form().isList()
                            ? saved(setting)
                            : saved(setting).get(0));
        }
    }

    /** The environment variables that the saved job names for its secrets. */
    public static List<String> variables(Job job) {
        return job.settings().stream()
                .flatMap(setting -> setting.key().isSecret()
                        ? Stream.of(setting.key().variable())
                        : saved(setting).stream()
                                .filter(text -> Variables.isOneReference(text)
                                        && !setting.written().contains(text))
                                .map(text -> text.substring(2, text.length() - 1)))
                .toList();
    }

    private static List<String> saved(Job.Setting setting) {
        Key<?> key = setting.key();
        List<String> saved = new ArrayList<>();
        for (String written : setting.written()) {
            String variable = "${" + key.variable() + (key.form().isList() ? "_" + (saved.size() + 1) : "") + "}";
            saved.add(
                    written.isEmpty() || Variables.isOneReference(written)
                            ? written
                            : harmless(key, written).orElse(variable));
        }
        return saved;
    }

    /** A setting's text as it may be saved or shown, and still work; nothing if only a variable can stand for it. */
    public static Optional<String> harmless(Key<?> key, String written) {
        if (key.isSecret()) {
            return Optional.empty();
        } else if (ADDRESSES.contains(key)) {
            return Optional.of(Secrets.address(written)).filter(address -> !address.endsWith(Secrets.HIDDEN));
        } else if (key.equals(CopyKeys.SQL_BEFORE) || key.equals(CopyKeys.SQL_AFTER)) {
            return Optional.of(written).filter(sql -> Secrets.statement(sql).equals(sql));
        }
        return key.equals(SourceKeys.TEXT) ? pasted(written) : Optional.of(written);
    }

    /** Just what a mapping is made from, without the script, other requests or reader around it. */
    private static Optional<String> pasted(String written) {
        String text = Variables.unescape(written);
        try {
            Optional<DataxJob> datax = DataxJob.parse("", text);
            String kept = datax.isPresent() ? datax.get().withoutSecrets() : FileCatalog.definitionsIn(text);
            return Optional.of(kept.equals(text) ? written : Variables.escape(kept));
        } catch (MigrationException unreadable) {
            return Optional.empty();
        }
    }
}
