package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.imports.DataxLoadSettings;
import io.es2doris.core.settings.Form;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.Secrets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The job being edited, read and written as the texts of a form. What does not fit its key leaves the key unset. */
public final class Settings {
    private static final Pattern PAIR = Pattern.compile("([^=:]+)[=:](.+)");
    private static final Pattern STATEMENT_END = Pattern.compile(";\\h*(?:\\R|$)");
    /** The address box also takes one of these: a name, a colon and a long run of Base64. */
    private static final Pattern CLOUD_ID = Pattern.compile("[^:/]*:[A-Za-z0-9+][A-Za-z0-9+/]{30,}=*");

    private volatile Job job;
    private boolean edited;

    Settings(Job job) {
        this.job = job;
    }

    public Job job() {
        return job;
    }

    /** Whether the user has typed or ticked something since the job was loaded or saved. */
    boolean isEdited() {
        return edited;
    }

    void setEdited(boolean on) {
        edited = on;
    }

    /** Sets what the wizard proposes, which is no edit of the user's. */
    void propose(Key<?> key, List<String> texts) {
        boolean before = edited;
        set(key, texts);
        edited = before;
    }

    void replace(Job newJob) {
        job = newJob;
    }

    public String text(Key<?> key) {
        return job.text(key.equals(SourceKeys.URL) && job.has(SourceKeys.CLOUD_ID) ? SourceKeys.CLOUD_ID : key);
    }

    /** A list is typed with commas, Latin or Chinese. Spaces around a value are dropped, except around a secret or a pasted mapping. */
    public Optional<Diagnostic> type(Key<?> key, String typed) {
        if (key.form().isList()) {
            return set(key, items(Stream.of(typed.split("[,\uff0c]", -1))));
        }
        String text = key.isSecret() || key.equals(SourceKeys.TEXT) ? typed : typed.strip();
        if (key.form().equals(Form.PATH)) {
            // As a file manager copies it, or as a shell would read it.
            text = unquoted(text).replaceFirst("^~(?=/)", Matcher.quoteReplacement(System.getProperty("user.home")));
        }
        List<String> texts = text.isEmpty() ? List.of() : List.of(text);
        if (key.equals(SourceKeys.URL)) {
            job = job.without(SourceKeys.URL, SourceKeys.CLOUD_ID);
            return set(CLOUD_ID.matcher(text).matches() ? SourceKeys.CLOUD_ID : key, texts);
        }
        return set(key, texts);
    }

    Optional<Diagnostic> set(Key<?> key, List<String> texts) {
        edited = true;
        job = job.without(key);
        try {
            job = texts.isEmpty() ? job : job.with(key, texts);
            return Optional.empty();
        } catch (MigrationException misfit) {
            return Optional.of(misfit.diagnostic());
        }
    }

    /** @param narrowed the general key itself, or that key for one table, which falls back on the general one */
    public boolean isOn(Key<Boolean> general, Key<?> narrowed) {
        return job.get(narrowed).map(Boolean.TRUE::equals).orElse(job.isOn(general));
    }

    /** Sets a flag only where it differs from what holds anyway, so that a saved job says what the user changed. */
    public Optional<Diagnostic> turn(Key<Boolean> general, Key<?> narrowed, boolean on) {
        set(narrowed, List.of());
        return on == isOn(general, narrowed) ? Optional.empty() : type(narrowed, String.valueOf(on));
    }

    /** The settings under a key with a free step, one {@code name = value} a line. */
    public String pairs(Key<?> key) {
        return Lists.join(job.names(key), name -> name + " = " + job.text(key.of(name)), "\n");
    }

    public Optional<Diagnostic> typePairs(Key<?> key, String typed) {
        job.names(key).forEach(name -> set(key.of(name), List.of()));
        for (String line : items(typed.lines())) {
            Matcher pair = PAIR.matcher(line);
            if (!pair.matches()) {
                return Optional.of(WizardCode.NOT_A_PAIR.at(key.toString(), Secrets.start(line)));
            }
            Key<?> named = key.of(unquoted(pair.group(1)));
            String value = unquoted(pair.group(2).replaceFirst(",$", ""));
            Optional<Diagnostic> problem = job.has(named) && !job.text(named).equals(value)
                    ? Optional.of(JobCode.VALUE_REPEATED.at("", named))
                    : type(named, value);

            if (problem.isPresent()) {
                return problem;
            }
        }
        return Optional.empty();
    }

    /** What is pasted, such as a property from DDL, often brings its quotes along. */
    private static String unquoted(String text) {
        return text.strip().replaceFirst("^([\"'])(.+)\\1$", "$2");
    }

    public String statements(Key<List<String>> key) {
        return Confirmation.script(job.list(key));
    }

    /** A statement ends with a semicolon at the end of a line. */
    public Optional<Diagnostic> typeStatements(Key<List<String>> key, String typed) {
        return set(key, items(STATEMENT_END.splitAsStream(typed)));
    }

    private static List<String> items(Stream<String> typed) {
        return typed.map(String::strip).filter(item -> !item.isEmpty()).toList();
    }

    /** Takes the load settings of a DataX job where there are none yet. Its SQL is confirmed on Finish, like any other. */
    public FileReport importLoadSettings(Path dataxJob) throws MigrationException {
        DataxLoadSettings load = Migration.of(Job.EMPTY.with(SourceKeys.FILE, dataxJob.toString()))
                .loadSettings();
        job = load.under(job, true);
        return FileReport.of("loadSettings", dataxJob, load.diagnostics());
    }
}
