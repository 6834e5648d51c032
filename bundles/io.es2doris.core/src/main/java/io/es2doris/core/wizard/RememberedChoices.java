package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.doris.Target;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.Key;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the wizard brings back from earlier sessions: named sources and the last choices. A secret
 * that the user asked to keep is in the host's secure storage, and the {@link ChoicesFile} only says that it is.
 */
public final class RememberedChoices {
    private static final String SOURCE = "source/";
    private static final String TARGET = "target/";
    private static final String LAST_SOURCE = "last source";
    private static final String LAST_TARGET = "last target";

    private final Draft draft;
    private final ChoicesFile memory;
    private boolean recalled;
    private Optional<Diagnostic> problem = Optional.empty();
    private List<String> sourceNames = List.of();
    private Optional<String> sourceName = Optional.empty();

    RememberedChoices(Draft draft) {
        this.draft = draft;
        memory = new ChoicesFile(draft.host().stateDirectory());
    }

    /** The first time, it also fills in the last source and connection where the draft has none. */
    public void recall() throws MigrationException {
        boolean first = !recalled;
        recalled = true;
        sourceNames = storedNames();
        if (first && draft.target().isEmpty()) {
            draft.chooseTarget(lastTarget());
        }
        if (first && draft.source().access().equals(Job.EMPTY)) {
            Job last = memory.piece(LAST_SOURCE);
            draft.source().use(last);
            Optional<String> name = nameOf(last);
            if (name.isPresent()) {
                useSource(name.get());
            }
        }
    }

    private List<String> storedNames() throws MigrationException {
        return memory.read().keySet().stream()
                .filter(entry -> entry.startsWith(SOURCE))
                .map(entry -> entry.substring(SOURCE.length()))
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .toList();
    }

    /** The named source that reaches the same place in the same way, secrets apart. */
    private Optional<String> nameOf(Job source) throws MigrationException {
        Job wanted = JobFile.parse("", JobFile.text(withoutSecrets(source)), Map.of());
        for (String name : storedNames()) {
            if (withoutSecrets(memory.piece(SOURCE + name)).equals(wanted)) {
                return Optional.of(name);
            }
        }
        return Optional.empty();
    }

    /** The migration does not depend on what is remembered, so a failure on the way through it is only a warning. */
    Optional<Diagnostic> problem() {
        return problem;
    }

    private void remember(Map<String, String> texts) {
        try {
            memory.change(entries -> entries.putAll(texts));
        } catch (MigrationException failure) {
            problem = Optional.of(failure.diagnostic());
        }
    }

    /** Pasted text may be large, and is seldom wanted twice. */
    void rememberSource() {
        if (draft.source().kind() != SourceChoice.Kind.TEXT) {
            remember(Map.of(
                    LAST_SOURCE, JobFile.text(withoutSecrets(draft.source().access()))));
        }
    }

    void rememberTarget(Target target, Job choices) {
        remember(Map.of(LAST_TARGET, target.id(), TARGET + target.id(), JobFile.text(choices)));
    }

    Job choicesFor(Target target) {
        try {
            return memory.piece(TARGET + target.id());
        } catch (MigrationException failure) {
            problem = Optional.of(failure.diagnostic());
            return Job.EMPTY;
        }
    }

    public List<String> sourceNames() {
        return sourceNames;
    }

    /** The named source that was last chosen or saved. */
    public Optional<String> sourceName() {
        return sourceName;
    }

    public void useSource(String name) throws MigrationException {
        draft.source().use(withKeptSecrets(name));
        sourceName = Optional.of(name);
    }

    private Job withKeptSecrets(String name) throws MigrationException {
        Job stored = memory.piece(SOURCE + name);
        Job source = withoutSecrets(stored);
        for (Key<?> key : keepable(stored)) {
            Optional<String> secret = secrets().get(key + "@" + name);
            source = secret.isPresent() ? source.with(key, secret.get()) : source;
        }
        return source;
    }

    /** Whether to ask if the secrets should be saved too. */
    public boolean canKeepSecrets() {
        return !keepable(draft.source().access()).isEmpty();
    }

    private List<Key<?>> keepable(Job job) {
        return draft.host().secrets().isPresent() ? job.only(Key::isSecret).keys() : List.of();
    }

    private Host.SecretStore secrets() {
        return draft.host().secrets().orElseThrow();
    }

    public void saveSource(String name, boolean withSecrets) throws MigrationException {
        Job access = draft.source().access();
        Job kept = withSecrets && canKeepSecrets() ? access : withoutSecrets(access);
        removeSecrets(name);
        for (Key<?> key : keepable(kept)) {
            secrets().put(key + "@" + name, kept.text(key));
        }
        memory.change(entries -> entries.put(SOURCE + name, JobFile.text(kept)));
        sourceNames = storedNames();
        sourceName = Optional.of(name);
    }

    public void forgetSource() throws MigrationException {
        String name = sourceName.orElseThrow();
        removeSecrets(name);
        memory.change(entries -> entries.remove(SOURCE + name));
        sourceNames = storedNames();
        sourceName = Optional.empty();
    }

    private void removeSecrets(String name) throws MigrationException {
        for (Key<?> key : keepable(memory.piece(SOURCE + name))) {
            secrets().remove(key + "@" + name);
        }
    }

    private static Job withoutSecrets(Job job) {
        return job.only(key -> !key.isSecret());
    }

    /** The secrets that were kept with a named source, if one reaches the same place in the same way as this job. */
    Job secretsFor(Job job) throws MigrationException {
        Optional<String> name = nameOf(SourceChoice.accessOf(job));
        return name.isPresent() ? withKeptSecrets(name.get()).only(Key::isSecret) : Job.EMPTY;
    }

    /** The connection that was used last, if the host still has it. */
    Optional<Target> lastTarget() throws MigrationException {
        return draft.host().target(memory.read().getOrDefault(LAST_TARGET, ""));
    }
}
