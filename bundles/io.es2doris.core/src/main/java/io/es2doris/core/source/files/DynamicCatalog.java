package io.es2doris.core.source.files;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.DocumentCode;
import io.es2doris.core.document.Dump;
import io.es2doris.core.document.DumpReader;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.DumpNames;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldUnion;
import io.es2doris.core.mapping.FileCatalog;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.MappingBody;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Mappings with the top-level fields added that only their documents have. */
record DynamicCatalog(Catalog mapped, Dump dump) implements Catalog {
    private static final int MOST_INDICES = 5000;

    /** Mappings from the documents alone: one for each index that they name, or else of the dump's name. */
    static Catalog of(Dump dump, Progress progress) throws MigrationException {
        String name = DumpNames.index(Path.of(dump.name()).toAbsolutePath().normalize())
                .replaceAll("[-_.]*(split-)?[*\uFF0A].*", "");
        List<IndexMapping> mappings = new ArrayList<>();
        for (Map.Entry<String, DynamicFields> index : infer(
                        dump.among(Set.of()), name.isEmpty() ? "documents" : name, progress)
                .entrySet()) {
            mappings.add(extended(
                    MappingBody.read(index.getKey(), Json.object(), Json.object()), List.of(index.getValue())));
        }
        if (mappings.isEmpty()) {
            throw DocumentCode.DUMP_IS_EMPTY.failure(dump.name());
        }
        return FileCatalog.ofMappings(mappings, List.of());
    }

    private static Map<String, DynamicFields> infer(Dump dump, String defaultIndex, Progress progress)
            throws MigrationException {
        Map<String, DynamicFields> byIndex = new TreeMap<>();
        try (DumpReader reader = DumpReader.open(dump, defaultIndex)) {
            for (DumpReader.Line line = reader.next(); line != null; line = reader.next()) {
                progress.stopIfCancelled();
                if (line instanceof DumpReader.Line.Read read) {
                    byIndex.computeIfAbsent(read.document().index(), first -> new DynamicFields())
                            .add(read.document());
                }
                if (byIndex.size() > MOST_INDICES) {
                    throw DocumentCode.DUMP_HAS_MANY_INDICES.failure(dump.name(), Texts.count(MOST_INDICES));
                }
            }
        }
        return byIndex;
    }

    private static IndexMapping extended(IndexMapping given, List<DynamicFields> inferred) throws MigrationException {
        List<IndexMapping> found = new ArrayList<>();
        for (DynamicFields fields : inferred) {
            found.add(MappingBody.read(given.name() + found.size(), fields.mapping(), Json.object()));
        }
        Set<String> known =
                Set.copyOf(Lists.map(given.fields(), field -> field.name().split("\\.", -1)[0]));
        List<Field> added = Lists.filter(FieldUnion.of(found).fields(), field -> !known.contains(field.name()));
        List<Diagnostic> note =
                added.isEmpty() ? List.of() : List.of(DocumentCode.MAPPING_INFERRED.at(given.name(), added.size()));
        return new IndexMapping(
                given.name(),
                Lists.concat(given.fields(), added),
                given.root(),
                given.settings(),
                given.types(),
                Lists.concat(given.diagnostics(), note));
    }

    @Override
    public List<Entry> list(List<String> patterns, Progress progress) throws MigrationException {
        return mapped.list(patterns, progress);
    }

    @Override
    public Contents read(List<Entry> entries, Progress progress) throws MigrationException {
        Contents contents = mapped.read(entries, progress);
        Set<String> indices = list(List.of("*"), progress).stream()
                .flatMap(entry -> entry.indices().stream())
                .collect(Collectors.toSet());
        Map<String, DynamicFields> byIndex = infer(dump.among(indices), "", progress);
        List<DynamicFields> strays = Lists.map(
                Lists.filter(byIndex.entrySet(), index -> !indices.contains(index.getKey())), Map.Entry::getValue);
        List<Source> sources = new ArrayList<>();
        for (Source source : contents.sources()) {
            List<Source.Member> members = new ArrayList<>();
            for (Source.Member member : source.members()) {
                List<DynamicFields> own = Lists.concat(
                        Stream.ofNullable(byIndex.get(member.index())).toList(), strays);
                members.add(new Source.Member(extended(member.mapping(), own), member.aliases(), member.sequenced()));
            }
            sources.add(new Source(source.name(), source.kind(), members));
        }
        return new Contents(sources, contents.diagnostics());
    }

    @Override
    public List<Diagnostic> diagnostics() {
        return mapped.diagnostics();
    }
}
