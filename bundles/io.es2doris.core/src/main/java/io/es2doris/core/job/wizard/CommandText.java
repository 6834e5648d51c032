package io.es2doris.core.job.wizard;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.job.CopyKeys;
import io.es2doris.core.job.Job;
import io.es2doris.core.job.JobFile;
import io.es2doris.core.job.JobKeys;
import io.es2doris.core.job.Key;
import io.es2doris.core.job.SourceKeys;
import io.es2doris.core.job.TableKeys;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** The command line that repeats a job. It holds no secret: those come from the environment. */
public enum CommandText {
    POSIX,
    /** What means the same to cmd and to PowerShell. */
    WINDOWS;

    private static final Texts TEXTS = Texts.beside(CommandText.class);
    private static final Pattern PLAIN = Pattern.compile("[\\w./:+-]+");
    private static final Pattern SAFE_IN_DOUBLE_QUOTES = Pattern.compile("[^\"%$`!\u201c-\u201e\\p{Cc}]*(?<!\\\\)");
    private static final Set<Key<?>> READ_FROM_ENVIRONMENT = Set.of(SourceKeys.PASSWORD, JobKeys.DORIS_PASSWORD);
    private static final Map<Key<?>, String> SWITCHES = Map.of(
            JobKeys.EXECUTE,
            "--execute",
            JobKeys.MERGE,
            "--merge",
            TableKeys.INCLUDE_ID,
            "--include-id",
            CopyKeys.FOLLOW,
            "--follow");
    private static final Map<Key<?>, String> OPTIONS = Map.ofEntries(
            Map.entry(SourceKeys.URL, "--es-url"),
            Map.entry(SourceKeys.CLOUD_ID, "--es-cloud-id"),
            Map.entry(SourceKeys.FILE, "--input"),
            Map.entry(SourceKeys.DIR, "--input-dir"),
            Map.entry(SourceKeys.DOCS, "--docs"),
            Map.entry(SourceKeys.INDEX, "--es-index"),
            Map.entry(SourceKeys.USER, "--es-user"),
            Map.entry(SourceKeys.CA_CERT, "--es-ca-cert"),
            Map.entry(SourceKeys.CA_FINGERPRINT, "--es-ca-fingerprint"),
            Map.entry(JobKeys.TABLE_PREFIX, "--table-prefix"),
            Map.entry(TableKeys.MODEL, "--model"),
            Map.entry(JobKeys.DORIS_HOST, "--doris-host"),
            Map.entry(JobKeys.DORIS_PORT, "--doris-port"),
            Map.entry(JobKeys.DORIS_USER, "--doris-user"),
            Map.entry(JobKeys.DATABASE, "--doris-db"),
            Map.entry(CopyKeys.QUERY, "--query"),
            Map.entry(CopyKeys.TIME_FIELD, "--time-field"),
            Map.entry(CopyKeys.FROM, "--from"),
            Map.entry(CopyKeys.TO, "--to"));

    public static CommandText ofThisSystem() {
        return System.getProperty("os.name").startsWith("Windows") ? WINDOWS : POSIX;
    }

    /** With the usual options alone; nothing if the job needs a file, as one with edited columns does. */
    public Optional<String> withOptions(Job job) {
        boolean copies = job.isOn(CopyKeys.ENABLED);
        StringJoiner command = new StringJoiner(" ").add(copies ? "es2doris copy" : "es2doris convert");
        Job told = copies ? job.without(JobKeys.EXECUTE).without(CopyKeys.ENABLED) : job;
        List<Key<?>> keys = new ArrayList<>(told.keys());
        keys.removeAll(READ_FROM_ENVIRONMENT);
        keys.sort(Comparator.comparing(key -> !Settings.isIn("source", key)));
        for (Key<?> key : keys) {
            Optional<String> words = words(told, key);
            if (words.isEmpty()) {
                return words;
            }
            command.add(words.get());
        }
        return Optional.of(command.toString());
    }

    private Optional<String> words(Job job, Key<?> key) {
        if (job.get(key).equals(Optional.of(true))) {
            return Optional.ofNullable(SWITCHES.get(key));
        }
        String value = key.equals(SourceKeys.INDEX)
                ? String.join(",", job.get(SourceKeys.INDEX).orElse(List.of()))
                : job.text(key);
        // A value that starts like an option would be taken for one, and credentials in an address are a secret.
        boolean fits = !value.startsWith("-") && JobFile.harmless(key, value).equals(Optional.of(value));
        return Optional.ofNullable(OPTIONS.get(key)).filter(option -> fits).flatMap(option -> quoted(value)
                .map(word -> option + " " + word));
    }

    public String withFile(Path jobFile) {
        String path = jobFile.toAbsolutePath().toString();
        return "es2doris -f " + quoted(path).orElse("'" + path.replace("'", "''") + "'");
    }

    private Optional<String> quoted(String word) {
        if (PLAIN.matcher(word).matches()) {
            return Optional.of(word);
        }
        if (this == POSIX) {
            return Optional.of("'" + word.replace("'", "'\\''") + "'");
        }
        return SAFE_IN_DOUBLE_QUOTES.matcher(word).matches() ? Optional.of('"' + word + '"') : Optional.empty();
    }

    /** Names the environment variables to set first. */
    public static String instructions(Job job) {
        List<String> variables = JobFile.variables(job);

        return variables.isEmpty()
                ? TEXTS.get("command")
                : TEXTS.get("command.withSecrets", String.join(", ", variables));
    }
}
