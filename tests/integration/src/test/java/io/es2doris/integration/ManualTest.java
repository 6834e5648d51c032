package io.es2doris.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.cli.Console;
import io.es2doris.cli.Main;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.JobFile;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.SharedFiles;
import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.DorisDouble;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the manual's commands, page by page and in order, with this test's servers in place of the example addresses. */
class ManualTest {
    private static final Path ROOT = SharedFiles.checkout();
    private static final Pattern COMMAND =
            Pattern.compile("(?m)(?:^ *|`)(?:\\./)?es2doris ((?:[a-z-]+ ){0,2}(?:[A-Z]+ )?-[\\w-]+ [^`#\\n]*)");
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|\\S+");
    private static final Pattern YAML = Pattern.compile("(?s)```yaml\\n(.*?)```");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
    private static final Pattern FLAG = Pattern.compile("`(--[a-z][-a-z]*[a-z])[` ]");
    /** Those that stand for no key of the generated tables, and those of elasticdump and the benchmark. */
    private static final String OTHER_FLAGS =
            "--job-file --table-properties --quiet --verbose --accept-sql --verify-all --support-big-int --measure ";

    @TempDir
    Path folder;

    static List<String> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of("README.md", "README.zh.md", "CHANGELOG.md"),
                            docs.map(page -> ROOT.relativize(page).toString()))
                    .filter(page -> page.endsWith(".md") && !page.endsWith("diagnostics.md"))
                    .sorted()
                    .toList();
        }
    }

    static List<String> pagesWithCommands() throws IOException {
        List<String> pages = new ArrayList<>();
        for (String page : pages()) {
            if (!commands(page).isEmpty()) {
                pages.add(page);
            }
        }
        assertTrue(pages.size() >= 8, pages.toString());
        return pages;
    }

    private static List<String> commands(String page) throws IOException {
        return COMMAND.matcher(Files.readString(ROOT.resolve(page)))
                .results()
                .map(found ->
                        found.group(1).replace(" ...", " CLUSTER --doris-db D").strip())
                .distinct()
                .toList();
    }

    @ParameterizedTest
    @MethodSource("pagesWithCommands")
    void commandsSucceed(String page) throws IOException {
        SearchServer search = SearchServers.openSearch();
        String index = search.createIndex("orders", "{\"mappings\": {\"properties\": {\"n\": {\"type\": \"long\"}}}}");
        search.index(index, "{\"n\": 1}", "{\"n\": 2}");
        try (DorisDouble doris = Doris.openDouble()) {
            Files.writeString(
                    folder.resolve("job.yaml"),
                    "source: {url: '%s', index: %s}\ndoris: {database: shop}".formatted(search.url(), index));
            Files.copy(ROOT.resolve("examples/datax-mysql-to-elasticsearch.json"), folder.resolve("datax-job.json"));
            Files.writeString(folder.resolve("old.conf"), "output { elasticsearch { index => '" + index + "' } }");
            Files.writeString(folder.resolve("mapping.json"), "{\"properties\": {\"n\": {\"type\": \"long\"}}}");
            Files.writeString(folder.resolve("searches.txt"), "n:1");
            Files.createDirectory(folder.resolve("dump"));
            for (String documents : List.of("accounts.json", "dump/days.json", index + ".split-0.json")) {
                Files.writeString(folder.resolve(documents), "{\"n\": 1}\n");
            }
            List<String> commands = new ArrayList<>(commands(page));
            // A finished table takes no more copies.
            commands.sort(Comparator.comparing(command -> command.startsWith("finish")));
            if (!commands.stream().allMatch(command -> command.matches(".*(--es-url|-i|--docs|SOURCE) .*"))) {
                // The page takes a first copy for granted.
                commands.add(0, "copy -f job.yaml");
            }
            for (String command : commands) {
                // Only the options are checked of those that never end, or need a server that the tests lack.
                boolean optionsOnly = command.matches("(wizard|export retention).*|.* --(follow|aws-|compare).*");
                String local = command.replaceAll("SOURCE|CLUSTER", "--es-url U --es-index orders")
                                .replaceAll(" --doris-(host|port) \\S+", "")
                                .replaceAll("--es-url \\S+", "--es-url " + search.url())
                                .replaceAll("\\b(orders|products)\\b|logs-\\*", index)
                                .replace("--doris-db ops", "--doris-db shop")
                                .replace("--table-name logs", "--table-name " + index)
                                .replace("dictionary.xlsx", "plan.xlsx")
                                .replace("load-settings -i datax-job.json", "load-settings -i new.json")
                        + " --doris-host " + doris.host() + " --doris-port " + doris.port()
                        + (command.contains("load.yaml") && command.startsWith("copy")
                                ? " --load-url " + doris.host() + ":" + doris.httpPort()
                                : "")
                        + (page.endsWith("feeds.md") && command.startsWith("export") ? " --accept-loss" : "")
                        + (optionsOnly ? " --help" : "");
                assertSucceeds(local);
            }
        }
    }

    private void assertSucceeds(String command) throws IOException {
        List<String> words = new ArrayList<>();
        for (Matcher word = WORD.matcher(command); word.find(); ) {
            words.add(located(word.group(1) == null ? word.group() : word.group(1)));
        }
        StringWriter output = new StringWriter();
        Map<String, String> environment =
                Map.of("ES2DORIS_STATE_DIR", folder.resolve("state").toString());
        int code = Main.run(
                new Console(
                        InputStream.nullInputStream(),
                        new PrintWriter(output),
                        new PrintWriter(output),
                        environment,
                        false,
                        new AtomicBoolean()),
                words.toArray(String[]::new));
        assertTrue(code < 2, "es2doris " + command + "\n" + output);
    }

    /** The manual's paths start at the checkout, or at a folder of the reader's. */
    private String located(String word) throws IOException {
        if (word.equals("examples/job.yaml")) {
            return Files.writeString(
                            folder.resolve("example.yaml"),
                            Files.readString(ROOT.resolve(word)).replace("examples/", ROOT.resolve("examples") + "/"))
                    .toString();
        }
        return word.matches("[\\w/.*-]+\\.(json|yaml|xlsx|sql|conf|html|txt)|dump/|ddl/")
                ? (word.startsWith("examples/") ? ROOT : folder) + "/" + word
                : word;
    }

    @ParameterizedTest
    @MethodSource("pages")
    void flagsExist(String page) throws IOException {
        String known = Files.readString(ROOT.resolve("docs/reference/settings.md")) + OTHER_FLAGS;
        List<String> unknown = FLAG.matcher(Files.readString(ROOT.resolve(page)))
                .results()
                .map(flag -> flag.group(1))
                .filter(flag -> !Pattern.compile(flag + "[` ]").matcher(known).find())
                .toList();
        assertEquals(List.of(), unknown);
    }

    @Test
    void jobFileExamplesLoad() throws IOException, MigrationException {
        int loaded = 0;
        for (String page : pages()) {
            for (Matcher example = YAML.matcher(Files.readString(ROOT.resolve(page))); example.find(); loaded++) {
                assertFalse(
                        JobFile.parse(page, example.group(1), Map.of()).keys().isEmpty(), page);
            }
        }
        assertTrue(loaded >= 2);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(String page) throws IOException {
        for (Matcher link = LINK.matcher(Files.readString(ROOT.resolve(page))); link.find(); ) {
            Path target = link.group(1).isEmpty()
                    ? ROOT.resolve(page)
                    : ROOT.resolve(page).resolveSibling(link.group(1));
            assertTrue(Files.exists(target), link.group());
            if (link.group(2) != null) {
                List<String> anchors = Files.readAllLines(target).stream()
                        .filter(line -> line.startsWith("#"))
                        .map(heading -> heading.toLowerCase(Locale.ROOT)
                                .replaceAll("[^\\p{L}\\d _-]", "")
                                .strip()
                                .replace(' ', '-'))
                        .toList();
                assertTrue(anchors.contains(link.group(2)), link.group());
            }
        }
    }
}
