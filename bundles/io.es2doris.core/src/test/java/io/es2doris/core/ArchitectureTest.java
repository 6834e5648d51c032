package io.es2doris.core;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import io.es2doris.core.diagnostic.Diagnostic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final String ROOT = "io.es2doris.core.";
    /** Each uses only those before it. */
    private static final List<String> ORDER = List.of(
            """
            diagnostic text concurrent net mapping mapping.datax document types settings elastic profile
            source source.cluster source.files plan ddl row doris schema state precedent sink sink.doris sink.files
            imports.datax imports.dictionary imports run compare repair reconcile query.dsl query.sql query
            query.kql query.input views copy cutover
            export.format export.datax export.engine export.handover export.hive export.report export
            convert record signoff searches api wizard"""
                    .split("\\s+", -1));

    /** What does work, or holds a connection. A front reaches it only through {@code Migration}. */
    private static final Pattern ENGINE = Pattern.compile(
            "import io\\.es2doris\\.core\\.[a-z.]+\\.(Cluster|Clusters|\\w+Source|Sources|\\w+Sink|Sessions"
                    + "|DorisSession|Journal|RunContext|TableCreator|TableCopier|Convert|Copy|Cutover|Finish|Migrations|Recorded|Verify|Reconcile|AliasViews)[;.]");

    static final JavaClasses CORE = new ClassFileImporter()
            .importUrl(Diagnostic.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() {
        for (int i = 0; i < ORDER.size() - 1; i++) {
            String[] later =
                    ORDER.stream().skip(i + 1L).map(name -> ROOT + name).toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(ROOT + ORDER.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(later)
                    .check(CORE);
        }
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching(ROOT + "(**)").should().beFreeOfCycles().check(CORE);
        slices().matching(ROOT + "(*)..").should().beFreeOfCycles().check(CORE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"copy", "cutover", "sink.doris", "run", "api", "convert"})
    void noClassesOfThePipelineFormACycle(String name) {
        SliceAssignment byClass = new SliceAssignment() {
            @Override
            public SliceIdentifier getIdentifierOf(JavaClass type) {
                return type.getPackageName().equals(ROOT + name)
                        ? SliceIdentifier.of(type.getName().split("\\$", -1)[0])
                        : SliceIdentifier.ignore();
            }

            @Override
            public String getDescription() {
                return "the classes of " + name;
            }
        };
        slices().assignedFrom(byClass).should().beFreeOfCycles().check(CORE);
    }

    @Test
    void onlyMigrationChoosesAKindOfSourceOrSink() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT + "api", ROOT + "source..", ROOT + "sink..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(ClusterSource|DumpSource|MappingFiles|DorisSink|FolderSink)")
                .check(CORE);
    }

    @Test
    void theFrontsWorkThroughMigration() throws IOException {
        for (Path file : sources()) {
            if (!file.toString().contains("io.es2doris.core")
                    || file.getParent().endsWith("wizard")) {
                assertEquals(
                        List.of(),
                        ENGINE.matcher(Files.readString(file))
                                .results()
                                .map(found -> found.group(1))
                                .toList(),
                        file.toString());
            }
        }
    }

    @Test
    void noTwoClassesShareAName() throws IOException {
        Set<String> seen = new HashSet<>();
        assertEquals(
                List.of(),
                sources().stream()
                        .map(file -> file.getFileName().toString())
                        .filter(name -> !seen.add(name) && !name.equals("package-info.java"))
                        .toList());
    }

    @Test
    void noPackageHoldsASixthOfTheCore() throws IOException {
        Path core = Plans.checkout().resolve("bundles/io.es2doris.core/src/main/java/io/es2doris/core");
        Map<String, Integer> lines = new TreeMap<>();
        for (Path file : sources()) {
            if (file.startsWith(core)) {
                lines.merge(
                        core.relativize(file).getName(0).toString(),
                        Files.readAllLines(file).size(),
                        Integer::sum);
            }
        }
        int all = lines.values().stream().mapToInt(Integer::intValue).sum();
        assertTrue(Collections.max(lines.values()) < all / 6, lines.toString());
    }

    /** Of all the bundles, without their tests. */
    private static List<Path> sources() throws IOException {
        Path bundles = Plans.checkout().resolve("bundles");
        try (Stream<Path> files = Files.walk(bundles)) {
            return files.filter(file -> bundles.relativize(file)
                            .toString()
                            .replace('\\', '/')
                            .matches("[^/]+/src/(?!test/).*\\.java"))
                    .toList();
        }
    }

    @Test
    void everyPackageHasAPlaceInTheOrder() {
        assertEquals(
                Set.copyOf(ORDER),
                CORE.stream()
                        .map(type -> type.getPackageName().substring(ROOT.length()))
                        .collect(Collectors.toSet()));
    }

    @Test
    void theCoreIsHeadless() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.eclipse..", "org.jkiss..", "java.awt..", "javax.swing..", "picocli..")
                .check(CORE);
    }

    @Test
    void planningDoesNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAnyPackage(ROOT + "plan..", ROOT + "ddl..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.net..", "java.sql..", ROOT + "elastic..")
                .check(CORE);
    }
}
