package io.es2doris.core.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.es2doris.core.compare.Entry;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The mappings in a file, a folder or pasted text. */
public final class FileCatalog implements Catalog {
    private final Map<String, Source> sources = new LinkedHashMap<>();
    private final Set<String> hidden = new HashSet<>();
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private final Map<String, Definition> components = new HashMap<>();

    private FileCatalog() {}

    /** A mapping that has no name of its own gets {@code name}. */
    public static FileCatalog ofText(String name, String text) throws MigrationException {
        return of(MappingFile.parse(name, name, text), List.of());
    }

    /** A pasted text without its commands, headers and other requests, any of which may hold a secret. */
    public static String definitionsIn(String text) throws MigrationException {
        return MappingFile.definitionsIn(text);
    }

    /** Components that the file lacks are looked for beside it. */
    public static FileCatalog ofFile(Path path, Charset encoding) throws MigrationException {
        MappingFile file = MappingFile.read(path, encoding);
        Set<String> own = Set.copyOf(Lists.map(file.definitions, Definition::name));
        boolean complete = file.definitions.stream().allMatch(definition -> own.containsAll(definition.components()));
        List<Path> neighbours =
                complete ? List.of() : jsonFiles(path.toAbsolutePath().resolveSibling(""));
        // What is wrong with the neighbours does not matter here: a component that stays missing is reported.
        return of(file, readAll(neighbours, encoding, unrelated -> {}));
    }

    /** A file that cannot be read is among the diagnostics, and does not stop the others. */
    public static FileCatalog ofFolder(Path folder, Charset encoding) throws MigrationException {
        List<Path> all = jsonFiles(folder);
        // Beside NAME.mapping.json, the other files of that name are its documents, settings and aliases.
        Set<String> dumped = Set.copyOf(Lists.map(Lists.filter(all, DumpNames::isMapping), DumpNames::index));
        List<Path> paths = Lists.filter(
                all,
                path -> DumpNames.isMapping(path)
                        || DumpNames.index(path).isEmpty()
                        || !dumped.contains(DumpNames.index(path)));
        if (paths.isEmpty()) {
            throw MappingCode.NO_MAPPING_FILES.failure(folder.toString());
        }
        return ofFiles(paths, encoding);
    }

    /** The files of a folder whose names say that they are mappings. */
    public static List<Path> dumpedIn(Path folder) throws MigrationException {
        return Lists.filter(jsonFiles(folder), DumpNames::isMapping);
    }

    public static FileCatalog ofFiles(List<Path> paths, Charset encoding) {
        FileCatalog catalog = new FileCatalog();
        catalog.add(readAll(paths, encoding, catalog.diagnostics::add), List.of());
        return catalog;
    }

    /** Mappings that were made from some other kind of file. */
    public static FileCatalog ofMappings(List<IndexMapping> mappings, List<Diagnostic> diagnostics) {
        FileCatalog catalog = new FileCatalog();
        mappings.forEach(mapping -> catalog.sources.put(mapping.name(), Source.of(mapping)));
        catalog.diagnostics.addAll(diagnostics);
        return catalog;
    }

    private static FileCatalog of(MappingFile file, List<MappingFile> neighbours) throws MigrationException {
        FileCatalog catalog = new FileCatalog();
        catalog.add(List.of(file), neighbours);
        if (catalog.sources.isEmpty()) {
            throw new MigrationException(catalog.diagnostics.get(catalog.diagnostics.size() - 1));
        }
        return catalog;
    }

    private static List<Path> jsonFiles(Path folder) throws MigrationException {
        try (Stream<Path> children = Files.list(folder)) {
            // Names that start with ._ are the resource forks that macOS leaves in archives.
            return children.filter(path -> String.valueOf(path.getFileName()).matches("(?is)(?!\\._).*\\.json(\\.gz)?")
                            && !Files.isDirectory(path))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw TextFiles.unreadable(folder.toString(), e);
        }
    }

    private static List<MappingFile> readAll(List<Path> paths, Charset encoding, Consumer<Diagnostic> problems) {
        List<MappingFile> files = new ArrayList<>();
        for (Path path : paths) {
            try {
                files.add(MappingFile.read(path, encoding));
            } catch (MigrationException e) {
                problems.accept(e.diagnostic());
            }
        }
        return files;
    }

    private void add(List<MappingFile> files, List<MappingFile> neighbours) {
        definitions(Lists.concat(files, neighbours))
                .filter(definition -> definition.role() == Definition.Role.COMPONENT)
                .forEach(component -> components.putIfAbsent(component.name(), component));
        Set<String> ownNames = definitions(files).map(Definition::name).collect(Collectors.toSet());
        Map<String, List<Source.Member>> streams = new LinkedHashMap<>();
        for (MappingFile file : files) {
            diagnostics.addAll(file.diagnostics);
            Set<String> used = new HashSet<>();
            file.definitions.forEach(definition -> used.addAll(definition.components()));
            for (Definition definition : file.definitions) {
                String name = freeName(definition.name(), ownNames);
                List<Diagnostic> found = new ArrayList<>();
                if (!name.equals(definition.name())) {
                    found.add(MappingCode.INDEX_NAME_REPEATED.at(definition.name(), file.origin, name));
                }
                try {
                    Source source = Source.of(resolve(name, definition, found));
                    sources.put(name, source);
                    String stream = definition.stream();
                    if (!stream.isEmpty()) {
                        streams.computeIfAbsent(stream, first -> new ArrayList<>())
                                .addAll(source.members());
                    }
                    boolean bare = ownNames.size() > 1 && definition.mappings().isEmpty();
                    boolean part = definition.role() == Definition.Role.COMPONENT
                            && (bare || used.contains(definition.name()));
                    if (name.startsWith(".") || !stream.isEmpty() || part) {
                        hidden.add(name);
                    }
                } catch (MigrationException e) {
                    diagnostics.add(e.diagnostic().about(file.definitions.size() == 1 ? file.origin : name));
                }
            }
        }
        streams.forEach((stream, backing) -> {
            String name = freeName(stream, ownNames);
            sources.put(name, new Source(name, Source.Kind.DATA_STREAM, backing));
        });
    }

    private static Stream<Definition> definitions(List<MappingFile> files) {
        return files.stream().flatMap(file -> file.definitions.stream());
    }

    private String freeName(String wanted, Set<String> ownNames) {
        String name = wanted;
        for (int number = 2; sources.containsKey(name) || (number > 2 && ownNames.contains(name)); number++) {
            name = wanted + "_" + number;
        }
        return name;
    }

    /** Components in their order, then the template's own mapping and settings, each over those before. */
    private IndexMapping resolve(String name, Definition definition, List<Diagnostic> found) throws MigrationException {
        JsonNode mappings = MissingNode.getInstance();
        JsonNode settings = MissingNode.getInstance();
        List<String> missing = new ArrayList<>();
        for (String componentName : definition.components()) {
            Definition component = components.get(componentName);
            if (component != null) {
                mappings = MappingBody.merge(mappings, component.mappings());
                settings = MappingBody.merge(settings, component.settings());
            } else if (!definition.optional().contains(componentName)) {
                missing.add(componentName);
            }
        }
        if (!missing.isEmpty()) {
            found.add(MappingCode.COMPONENT_MISSING.at(name, String.join(", ", missing)));
        }
        mappings = MappingBody.merge(mappings, definition.mappings());
        IndexMapping read = MappingBody.read(name, mappings, MappingBody.merge(settings, definition.settings()));
        found.addAll(read.diagnostics());
        return new IndexMapping(name, read.fields(), read.root(), read.settings(), read.types(), found);
    }

    /** The name that a file gives to a mapping which has none. */
    public static String nameOf(Path file) {
        return MappingFile.stem(file);
    }

    /** An index's name less the variables in it, with a warning if it has any. */
    public static String withoutVariables(String origin, String written, Consumer<Diagnostic> findings) {
        String name = ConsoleRequest.name(ConsoleRequest.alike(written));
        if (!name.equals(written)) {
            findings.accept(MappingCode.NAME_HAS_VARIABLE.at(origin, written, name));
        }
        return name;
    }

    /** All but the hidden ones, in the order of the files. */
    public List<Source> sources() {
        return Lists.filter(sources.values(), source -> !hidden.contains(source.name()));
    }

    @Override
    public List<Entry> list(List<String> patterns, Progress progress) {
        OptionalLong unknown = OptionalLong.empty();
        return sources.keySet().stream()
                .filter(Glob.anyOf(patterns))
                .sorted()
                .map(sources::get)
                .map(one ->
                        new Entry(one.name(), one.kind(), unknown, unknown, hidden.contains(one.name()), one.indices()))
                .toList();
    }

    @Override
    public Contents read(List<Entry> entries, Progress progress) {
        return new Contents(Lists.map(entries, entry -> Objects.requireNonNull(sources.get(entry.name()))), List.of());
    }

    @Override
    public List<Diagnostic> diagnostics() {
        return List.copyOf(diagnostics);
    }
}
