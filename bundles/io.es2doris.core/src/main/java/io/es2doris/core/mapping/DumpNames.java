package io.es2doris.core.mapping;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How elasticdump and multielasticdump name the files of one index: {@code NAME.json}, {@code NAME.mapping.json} and so on. */
public final class DumpNames {
    private static final Pattern DESCRIPTION = Pattern.compile(
            "(?is)(?:(.*)\\.)?(mapping|settings|analyzer|alias|(?:index_|component_)?template|policy)\\.json(?:\\.gz)?");
    private static final Pattern DATA_ENDING =
            Pattern.compile("(?i)(?<=.)(\\.data)?(\\.split-\\d+)?(\\.(json|jsonl|ndjson|txt))?(\\.gz)?$");

    private DumpNames() {}

    /** Whether it says something about an index, and holds no documents. */
    public static boolean isDescription(Path file) {
        return DESCRIPTION.matcher(name(file)).matches();
    }

    public static boolean isMapping(Path file) {
        Matcher parts = DESCRIPTION.matcher(name(file));
        return parts.matches() && parts.group(2).equalsIgnoreCase("mapping");
    }

    /** The index that a file's name speaks of. */
    public static String index(Path file) {
        Matcher parts = DESCRIPTION.matcher(name(file));
        return parts.matches()
                ? Objects.requireNonNullElse(parts.group(1), "")
                : DATA_ENDING.matcher(name(file)).replaceFirst("");
    }

    static List<Path> settingsBeside(Path file) {
        return Stream.of(".analyzer.json", ".analyzer.json.gz", ".settings.json", ".settings.json.gz")
                .map(ending -> file.resolveSibling(index(file) + ending))
                .filter(beside -> isMapping(file) && Files.isRegularFile(beside))
                .toList();
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}
