package io.es2doris.core.settings;

import io.es2doris.core.text.Secrets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every key that a job file may hold. */
public final class KeyCatalog {

    /** The keys of a copy that, like a table's, can be set for some sources alone. */
    static final List<Key<?>> PER_SOURCE =
            List.of(CopyKeys.QUERY, CopyKeys.TIME_FIELD, CopyKeys.FROM, CopyKeys.TO, CopyKeys.MIRROR_DELETES);

    private static final List<Key<?>> ALL = Stream.of(
                    keysOf(SourceKeys.class),
                    keysOf(JobKeys.class),
                    keysOf(TableKeys.class).filter(key -> !key.equals(TableKeys.NAME)),
                    keysOf(TableKeys.class).<Key<?>>map(key -> key.forIndex(Key.ANY)),
                    PER_SOURCE.stream().<Key<?>>map(key -> key.forIndex(Key.ANY)),
                    keysOf(CopyKeys.class),
                    keysOf(VerifyKeys.class),
                    keysOf(CutoverKeys.class),
                    keysOf(QueryKeys.class),
                    keysOf(ExportKeys.class).filter(key -> !ExportKeys.NOT_SAVED.contains(key)))
            .flatMap(keys -> keys)
            .toList();

    private KeyCatalog() {}

    /** Declaring a key is all that it takes. */
    private static Stream<Key<?>> keysOf(Class<?> section) {
        return Stream.of(section.getFields())
                .filter(field -> field.getType() == Key.class)
                .map(field -> {
                    try {
                        return (Key<?>) field.get(null);
                    } catch (IllegalAccessException e) {
                        throw new LinkageError(field.getName(), e);
                    }
                });
    }

    public static List<Key<?>> all() {
        return ALL;
    }

    static Optional<Key<?>> find(List<String> written) {
        List<String> path = new ArrayList<>(written);
        if (String.join("\n", path).matches("(table|indices\n.*)\ntable_model")) {
            // As es-ddl-converter also spells it.
            path.set(path.size() - 1, "model");
        }
        return ALL.stream()
                .filter(key -> key.path().size() == path.size() && startsWith(key, path))
                .findFirst()
                .map(key -> key.at(path));
    }

    static boolean isSection(List<String> path) {
        return ALL.stream().anyMatch(key -> key.path().size() > path.size() && startsWith(key, path));
    }

    /** The key that was most likely meant: the same name in another section, else the closest name in this one. */
    static String nearest(List<String> path) {
        List<String> section = path.subList(0, path.size() - 1);
        String name = Secrets.start(path.get(section.size())).replace(Secrets.HIDDEN, "");
        String sibling = ALL.stream()
                .filter(key -> key.path().size() > section.size() && startsWith(key, section))
                .map(key -> key.path().get(section.size()))
                .min(Comparator.comparingInt(known -> distance(name, known)))
                .orElse("");
        return ALL.stream()
                .filter(key -> key.path().get(key.path().size() - 1).equals(name))
                .findFirst()
                .map(Key::toString)
                .orElse(String.join(".", section) + (section.isEmpty() ? "" : ".") + sibling);
    }

    /** An unknown key, for a message. One without a value may be a password, or a piece of one, unless it is a near miss. */
    static String shown(List<String> path, boolean valued) {
        String name = Secrets.start(path.get(path.size() - 1));
        String word = name.replace(Secrets.HIDDEN, "");
        boolean known = ALL.stream()
                .flatMap(key -> key.path().stream())
                .anyMatch(step -> word.length() > 2 && distance(word, step) <= 1);
        return Stream.concat(path.stream().limit(path.size() - 1L), Stream.of(valued || known ? name : Secrets.HIDDEN))
                .collect(Collectors.joining("."));
    }

    private static boolean startsWith(Key<?> key, List<String> path) {
        return IntStream.range(0, path.size())
                .allMatch(i -> !path.get(i).isEmpty()
                        && (key.path().get(i).equals(Key.ANY)
                                || key.path().get(i).equals(path.get(i))));
    }

    /** Levenshtein's, except that a name and its own beginning are close, as replication is to replication_num. */
    private static int distance(String typed, String known) {
        if (known.startsWith(typed)) {
            return 1;
        }
        int[] row = IntStream.rangeClosed(0, known.length()).toArray();
        for (int i = 1; i <= typed.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= known.length(); j++) {
                int replace = diagonal + (Character.toLowerCase(typed.charAt(i - 1)) == known.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[known.length()];
    }
}
