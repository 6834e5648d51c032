package io.es2doris.core.wizard;

import io.es2doris.core.api.Verb;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Form;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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
    /** PowerShell drops the quotes on the way to a batch file, and cmd then reads its operators. */
    private static final Pattern SAFE_IN_DOUBLE_QUOTES =
            Pattern.compile("[^\"%$`!&|<>^\u201c-\u201e\\p{Cc}]*(?<!\\\\)");

    private static final Set<Key<?>> READ_FROM_ENVIRONMENT = Set.of(SourceKeys.PASSWORD, JobKeys.DORIS_PASSWORD);
    /** Any other reads better in a job file. */
    private static final Set<Key<?>> USUAL = Set.of(
            JobKeys.EXECUTE,
            JobKeys.MERGE,
            TableKeys.INCLUDE_ID,
            CopyKeys.FOLLOW,
            SourceKeys.URL,
            SourceKeys.CLOUD_ID,
            SourceKeys.FILE,
            SourceKeys.DIR,
            SourceKeys.DOCS,
            SourceKeys.INDEX,
            SourceKeys.USER,
            SourceKeys.CA_CERT,
            SourceKeys.CA_FINGERPRINT,
            JobKeys.TABLE_PREFIX,
            TableKeys.MODEL,
            JobKeys.DORIS_HOST,
            JobKeys.DORIS_PORT,
            JobKeys.DORIS_USER,
            JobKeys.DATABASE,
            CopyKeys.QUERY,
            CopyKeys.TIME_FIELD,
            CopyKeys.FROM,
            CopyKeys.TO);

    public static CommandText ofThisSystem() {
        return System.getProperty("os.name").startsWith("Windows") ? WINDOWS : POSIX;
    }

    /** With the usual options alone; nothing if the job needs a file, as one with edited columns does. */
    public Optional<String> withOptions(Job job) {
        boolean copies = Verb.of(job) != Verb.CONVERT;
        StringJoiner command = new StringJoiner(" ").add(copies ? "es2doris copy" : "es2doris convert");
        Job told = copies ? job.without(JobKeys.EXECUTE, CopyKeys.ENABLED) : job;
        List<Key<?>> keys = new ArrayList<>(told.keys());
        keys.removeAll(READ_FROM_ENVIRONMENT);
        keys.sort(Comparator.comparing(key -> !key.isIn("source")));
        List<Optional<String>> options =
                keys.stream().map(key -> words(told, key)).toList();
        options.forEach(option -> option.ifPresent(command::add));
        return options.contains(Optional.empty()) ? Optional.empty() : Optional.of(command.toString());
    }

    private Optional<String> words(Job job, Key<?> key) {
        if (!USUAL.contains(key) || key.form().equals(Form.FLAG)) {
            return Optional.of(key.option())
                    .filter(option -> USUAL.contains(key) && job.get(key).equals(Optional.of(true)));
        }
        String value = key.equals(SourceKeys.INDEX) ? String.join(",", job.list(SourceKeys.INDEX)) : job.text(key);
        // A value that starts like an option would be taken for one, and credentials in an address are a secret.
        boolean fits = !value.startsWith("-") && JobFile.harmless(key, value).equals(Optional.of(value));
        return quoted(value).filter(word -> fits).map(word -> key.option() + " " + word);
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

        return TEXTS.get(variables.isEmpty() ? "command" : "command.withSecrets", String.join(", ", variables));
    }
}
