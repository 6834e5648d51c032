package io.es2doris.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.Texts;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the Chinese of every bundle in the repository, and of the README, in step with the English. */
class TranslationsTest {
    private static final Path ROOT = Plans.checkout();
    private static final Pattern BUNDLE = Pattern.compile("(messages|diagnostics|bundle|feature)(_zh)?\\.properties");
    private static final Pattern NAME = Pattern.compile("\\b(Apache|Doris|Hive|DDL|UTC)\\b");
    private static final Pattern LETTER = Pattern.compile("[A-Za-z]");
    private static final Pattern HAN = Pattern.compile("\\p{IsHan}");
    private static final String LANGUAGE_TAG = "language";

    /** A flag, or a key, setting or column with an underscore: what a user has to type as it is. */
    private static final Pattern TYPED = Pattern.compile("--[a-z][-a-z]*|[a-z.]*_[a-z_.]*[a-z]");

    /** A line of a shell block without its comment, or a link's target. Each language has its own pictures. */
    private static final Pattern COMMAND_OR_LINK =
            Pattern.compile("(?m)^(\\./|releng/)[^#\\r\\n]*[^#\\s]|(?<=]\\()(?!README|docs/images/)[^)]+");

    /** The English files, by name also where only the Chinese one is left. */
    static Set<Path> bundles() throws IOException {
        Set<Path> found = new TreeSet<>();
        for (String folder : List.of("bundles", "features")) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
                files.map(ROOT::relativize)
                        .filter(file ->
                                BUNDLE.matcher(file.getFileName().toString()).matches())
                        .filter(file -> !file.getName(2).toString().equals("target"))
                        .forEach(file -> found.add(renamed(file, "_zh.", ".")));
            }
        }
        return found;
    }

    @ParameterizedTest
    @MethodSource("bundles")
    void theChineseIsInStep(Path bundle) throws IOException {
        Map<String, String> english = read(bundle);
        Map<String, String> chinese = read(renamed(bundle, ".", "_zh."));
        Set<String> keys = new TreeSet<>(english.keySet());
        keys.addAll(chinese.keySet());
        List<String> faults = new ArrayList<>();
        for (String key : keys) {
            String original = english.get(key);
            String translated = chinese.get(key);
            if (original == null || translated == null) {
                faults.add(key + " is missing in " + (original == null ? "English" : "Chinese"));
            } else if (!all(Texts.PLACEHOLDER, 1, original).equals(all(Texts.PLACEHOLDER, 1, translated))) {
                faults.add(key + " has other placeholders");
            } else if (!all(TYPED, 0, translated).containsAll(all(TYPED, 0, withoutPlaceholders(original)))) {
                faults.add(key + " leaves out a flag or key");
            } else if (hasWords(original) && !HAN.matcher(translated).find() && !key.equals(LANGUAGE_TAG)) {
                faults.add(key + " is not translated");
            }
        }
        assertEquals(List.of(), faults, bundle.toString());
    }

    @Test
    void bothReadmesHaveTheSameCommandsAndLinks() throws IOException {
        Set<String> english = all(COMMAND_OR_LINK, 0, Files.readString(ROOT.resolve("README.md")));
        assertTrue(english.containsAll(List.of("./test", "LICENSE")), english.toString());
        assertEquals(english, all(COMMAND_OR_LINK, 0, Files.readString(ROOT.resolve("README.zh.md"))));
    }

    private static boolean hasWords(String text) {
        return LETTER.matcher(NAME.matcher(withoutPlaceholders(text)).replaceAll(""))
                .find();
    }

    private static String withoutPlaceholders(String text) {
        return Texts.PLACEHOLDER.matcher(text).replaceAll(" ");
    }

    private static Set<String> all(Pattern pattern, int group, String text) {
        return pattern.matcher(text)
                .results()
                .map(found -> found.group(group))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static Path renamed(Path file, String from, String to) {
        return file.resolveSibling(file.getFileName().toString().replace(from, to));
    }

    /** Fails on bytes that are not UTF-8, and on a repeated key, which would hide one of its texts. */
    private static Map<String, String> read(Path bundle) throws IOException {
        Map<String, String> texts = new TreeMap<>();
        try (Reader reader = Files.newBufferedReader(ROOT.resolve(bundle))) {
            new Properties() {
                @Override
                public synchronized Object put(Object key, Object text) {
                    assertNull(texts.put((String) key, (String) text), bundle + " repeats " + key);
                    return null;
                }
            }.load(reader);
        }
        return texts;
    }
}
