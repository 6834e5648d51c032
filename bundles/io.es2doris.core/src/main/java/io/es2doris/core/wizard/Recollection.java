package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.doris.Target;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import java.util.List;
import java.util.Optional;

/** What the wizard brings back from earlier sittings: named sources, the last choices and unfinished copies. */
public final class Recollection {
    private final Draft draft;
    private final Memory memory;
    private boolean recalled;
    private Optional<Diagnostic> problem = Optional.empty();
    private List<String> sourceNames = List.of();
    private Optional<String> sourceName = Optional.empty();
    private List<UnfinishedCopy> unfinished = List.of();

    Recollection(Draft draft, Memory memory) {
        this.draft = draft;
        this.memory = memory;
    }

    /** The first time, it also fills in the last source and connection where the draft has none. */
    public void recall() throws MigrationException {
        boolean first = !recalled;
        recalled = true;
        unfinished = UnfinishedCopy.on(draft.host());
        sourceNames = memory.sourceNames();
        if (first && draft.target().isEmpty()) {
            draft.chooseTarget(memory.lastTargetId().flatMap(id -> targetOf(draft.host(), id)));
        }
        if (first && draft.source().access().equals(Job.EMPTY)) {
            Job last = memory.lastSource();
            draft.source().use(last);
            Optional<String> name = memory.nameOf(last);
            if (name.isPresent()) {
                useSource(name.get());
            }
        }
    }

    /** The migration does not depend on what is remembered, so a failure on the way through it is only a warning. */
    Optional<Diagnostic> problem() {
        return problem;
    }

    private interface Writing {
        void run() throws MigrationException;
    }

    private void tryTo(Writing writing) {
        try {
            writing.run();
        } catch (MigrationException failure) {
            problem = Optional.of(failure.diagnostic());
        }
    }

    /** Pasted text may be large, and is seldom wanted twice. */
    void rememberSource() {
        if (draft.source().kind() != SourceKind.TEXT) {
            tryTo(() -> memory.rememberSource(draft.source().access()));
        }
    }

    void rememberTarget(Target target, Job choices) {
        tryTo(() -> memory.rememberTarget(target, choices));
    }

    Job choicesFor(Target target) {
        try {
            return memory.choicesFor(target);
        } catch (MigrationException failure) {
            problem = Optional.of(failure.diagnostic());
            return Job.EMPTY;
        }
    }

    static Optional<Target> targetOf(Host host, String id) {
        return host.targets().stream().filter(target -> target.id().equals(id)).findFirst();
    }

    public List<String> sourceNames() {
        return sourceNames;
    }

    /** The named source that was last chosen or saved. */
    public Optional<String> sourceName() {
        return sourceName;
    }

    public void useSource(String name) throws MigrationException {
        draft.source().use(memory.source(name));
        sourceName = Optional.of(name);
    }

    /** Whether to ask if the secrets should be saved too. */
    public boolean canKeepSecrets() {
        return draft.host().secrets().isPresent()
                && draft.source().access().keys().stream().anyMatch(Key::isSecret);
    }

    public void saveSource(String name, boolean withSecrets) throws MigrationException {
        memory.saveSource(name, draft.source().access(), withSecrets);
        sourceNames = memory.sourceNames();
        sourceName = Optional.of(name);
    }

    public void forgetSource() throws MigrationException {
        memory.forgetSource(sourceName.orElseThrow());
        sourceNames = memory.sourceNames();
        sourceName = Optional.empty();
    }

    public List<UnfinishedCopy> unfinished() {
        return unfinished;
    }

    /** The copy's job, with the secrets that were kept or have been typed for the very same source. */
    public Settings jobOf(UnfinishedCopy copy) throws MigrationException {
        Job access = Memory.withoutSecrets(SourceChoice.accessOf(copy.saved().job()));
        Optional<String> name = memory.nameOf(access);
        Job known = name.isPresent() ? memory.source(name.get()) : Job.EMPTY;
        if (Memory.withoutSecrets(draft.source().access()).equals(access)) {
            known = known.overlay(draft.source().access());
        }
        Settings settings = new Settings();
        settings.replace(Memory.withoutSecrets(copy.saved().job()).overlay(known.only(Key::isSecret)));
        return settings;
    }

    public void forget(UnfinishedCopy copy) throws MigrationException {
        copy.saved().forget();
        unfinished = UnfinishedCopy.on(draft.host());
    }
}
