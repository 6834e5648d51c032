package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.Target;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A host with no connection, whose secure storage is a map. */
record OfflineHost(Path stateDirectory, Map<String, String> kept) implements Host, Host.SecretStore {
    OfflineHost(Path stateDirectory) {
        this(stateDirectory, new HashMap<>());
    }

    @Override
    public List<Target> targets() {
        return List.of();
    }

    @Override
    public Optional<Target> chosenTarget() {
        return Optional.empty();
    }

    @Override
    public Optional<String> chosenDatabase() {
        return Optional.empty();
    }

    @Override
    public void runInBackground(String title, Consumer<Progress> work) {
        work.accept(Progress.NONE);
    }

    @Override
    public Optional<SecretStore> secrets() {
        return Optional.of(this);
    }

    @Override
    public Optional<String> get(String key) {
        return Optional.ofNullable(kept.get(key));
    }

    @Override
    public void put(String key, String secret) {
        kept.put(key, secret);
    }

    @Override
    public void remove(String key) {
        kept.remove(key);
    }
}
