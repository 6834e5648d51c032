package io.es2doris.core.record;

import io.es2doris.core.settings.Job;
import java.util.Optional;

final class Mirroring {
    private Mirroring() {}

    static Optional<Boolean> asked(Job job, String source) {
        return Optional.empty();
    }
}
