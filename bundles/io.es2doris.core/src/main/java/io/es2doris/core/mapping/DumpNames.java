package io.es2doris.core.mapping;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How elasticdump and multielasticdump name the files of one index: {@code NAME.json}, {@code NAME.mapping.json} and so on. */
public final class DumpNames {
    private static final Pattern DESCRIPTION = Pattern.compile(
            "(?is)(?:(.*)\\.)?(mapping|settings|analyzer|alias|(?:index_|component_)?template|policy)\\.json(?:\\.gz)?");
    private static final Pattern DATA_ENDING =
            Pattern.compile("(?i)(?<=.)(\\.data)?(\\.split-\\d+)?(\\.(json|jsonl|ndjson|txt))?(\\.gz)?$");

    private DumpNames() {}

    /** Whether, by its name, it says something about an index. With a mapping of its own, it is that index's documents. */
    public static boolean isDescription(Path file) {
        return DESCRIPTION.matcher(name(file)).matches()
                && beside(file, indexOfDocuments(file), "mapping").isEmpty();
    }

    static boolean isMapping(Path file) {
        return isDescription(file)
                && DESCRIPTION.matcher(name(file)).replaceFirst("$2").equalsIgnoreCase("mapping");
    }

    /** The index that a file's name speaks of. */
    public static String index(Path file) {
        return isDescription(file) ? DESCRIPTION.matcher(name(file)).replaceFirst("$1") : indexOfDocuments(file);
    }

    public static String indexOfDocuments(Path file) {
        return DATA_ENDING.matcher(name(file)).replaceFirst("");
    }

    static List<Path> settingsBeside(Path file) {
        return isMapping(file) ? beside(file, index(file), "analyzer", "settings") : List.of();
    }

    private static List<Path> beside(Path file, String index, String... kinds) {
        return Stream.of(kinds)
                .flatMap(kind -> Stream.of(kind + ".json", kind + ".json.gz"))
                .map(ending -> file.resolveSibling(index + "." + ending))
                .filter(Files::isRegularFile)
                .toList();
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}
