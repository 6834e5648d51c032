package io.es2doris.core.types;

import java.util.List;
import java.util.Optional;

/**
 * The table that a source has already. A plan follows it where it would otherwise follow a default, so that the table
 * goes on being used whichever release or command made it.
 *
 * @param model none if es2doris did not make the table, which then gives only its name
 * @param partition its partition column, where that is known
 */
public record Precedent(String name, Optional<Model> model, Optional<String> partition, List<Held> columns) {
    public static final Precedent NONE = named("");

    /** @param derived whether it serves the searches of the field at this path, rather than storing it */
    public record Held(String name, String path, boolean derived, Optional<DorisType> type) {}

    public Precedent {
        columns = List.copyOf(columns);
    }

    public static Precedent named(String name) {
        return new Precedent(name, Optional.empty(), Optional.empty(), List.of());
    }

    public Optional<Held> column(String path, boolean derived) {
        return columns.stream()
                .filter(held -> held.derived == derived && held.path.equals(path))
                .findFirst();
    }
}
