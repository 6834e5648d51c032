package io.es2doris.core.job;

import io.es2doris.core.text.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One setting of a job. A {@link #ANY} in its path stands for a name of the user's, filled in with {@link #of}.
 *
 * @param secretVariable for a secret, the environment variable that a saved job file names in its place; else empty
 */
public record Key<T>(List<String> path, Form<T> form, String secretVariable) {
    /** No real name is empty. */
    static final String ANY = "";

    public Key {
        path = List.copyOf(path);
    }

    /** From a path such as {@code table.columns.*.name}. */
    static <T> Key<T> at(String path, Form<T> form) {
        return new Key<>(
                Stream.of(path.split("\\.", -1))
                        .map(step -> step.equals("*") ? ANY : step)
                        .toList(),
                form,
                "");
    }

    static Key<String> secret(String path, String variable) {
        return new Key<>(at(path, Form.TEXT).path, Form.TEXT, variable);
    }

    public boolean isSecret() {
        return !secretVariable.isEmpty();
    }

    /** This key for one field, type, property or group. */
    public Key<T> of(String name) {
        List<String> filled = new ArrayList<>(path);
        filled.set(path.lastIndexOf(ANY), name);
        return at(filled);
    }

    /** This key with its free steps filled in. A header may hold a secret unless its name is known not to. */
    Key<T> at(List<String> filled) {
        boolean header = secretVariable.isEmpty() && path.equals(CopyKeys.LOAD_PROPERTY.path);
        return new Key<>(
                filled, form, header && !Secrets.isHarmless(filled.get(2)) ? variable(filled) : secretVariable);
    }

    /** The environment variable that stands for a text of this key which cannot be saved. */
    String variable() {
        return isSecret() ? secretVariable : variable(path);
    }

    private static String variable(List<String> path) {
        return String.join("_", path).replaceAll("\\W", "_").toUpperCase(Locale.ROOT);
    }

    /** A text that does not fit, for a message. One near a password may have run into it, as by a wrong indent. */
    String shown(String text) {
        return isSecret()
                ? "***"
                : Set.of("source", "doris", "copy").contains(path.get(0)) ? Secrets.start(text) : text;
    }

    /** This {@code table} key for just the sources that a name or pattern matches. */
    public Key<T> forIndex(String pattern) {
        return new Key<>(
                Stream.concat(Stream.of("indices", pattern), path.stream().skip(1))
                        .toList(),
                form,
                secretVariable);
    }

    @Override
    public String toString() {
        return path.stream().map(step -> step.equals(ANY) ? "*" : step).collect(Collectors.joining("."));
    }
}
