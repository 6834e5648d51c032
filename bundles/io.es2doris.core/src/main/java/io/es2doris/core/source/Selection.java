package io.es2doris.core.source;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.document.DateMath;
import io.es2doris.core.mapping.Catalog.Entry;
import io.es2doris.core.mapping.FileCatalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.settings.Form;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Lists;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Which entries of a catalog a job's patterns choose. */
public final class Selection {
    private final List<String> included = new ArrayList<>();
    private final List<String> excluded = new ArrayList<>();
    private final Optional<Pattern> exclusion;

    /** As in Elasticsearch, commas separate patterns and a leading minus takes names away. */
    Selection(Job job) {
        for (String patterns :
                job.get(SourceKeys.TEMPLATE).or(() -> job.get(SourceKeys.INDEX)).orElse(List.of())) {
            for (String written : patterns.split(",", -1)) {
                String pattern = written.strip();
                if (pattern.startsWith("-")) {
                    excluded.add(resolved(pattern.substring(1)));
                } else if (!pattern.isEmpty()) {
                    included.add(pattern.equals("_all") ? "*" : resolved(pattern));
                }
            }
        }
        if (included.isEmpty()) {
            included.add("*");
        }
        exclusion = job.get(JobKeys.EXCLUDE);
    }

    /** Date math may follow the name of a remote cluster. */
    private static String resolved(String pattern) {
        int start = pattern.startsWith("<") ? 0 : pattern.indexOf(':') + 1;
        return pattern.substring(0, start) + DateMath.indexName(pattern.substring(start), Instant.now());
    }

    private static Diagnostic notFound(String name) {
        return (name.endsWith(">")
                        ? SourceCode.DATE_MATH_INVALID
                        : name.contains(":") ? SourceCode.REMOTE_NOT_FOUND : SourceCode.NAME_NOT_FOUND)
                .at(name);
    }

    List<String> patterns() {
        return included;
    }

    /** The index or file that an error of reading is about, named as its table would be. */
    public static String nameAtFault(Diagnostic error) {
        return Form.PATH
                .reader()
                .apply(List.of(error.field()))
                .filter(Files::isRegularFile)
                .map(FileCatalog::nameOf)
                .orElse(error.field());
    }

    /** A file that could not be read is no error if it is excluded. */
    Diagnostic unlessExcluded(Diagnostic found) {
        return exclusion
                .filter(pattern ->
                        found.isError() && pattern.matcher(nameAtFault(found)).find())
                .map(pattern -> SourceCode.INDEX_SKIPPED.at(found.field(), pattern.pattern()))
                .orElse(found);
    }

    boolean namesEach() {
        return included.stream().map(Glob::new).allMatch(Glob::isLiteral);
    }

    /**
     * A wildcard passes over hidden entries, and over aliases, whose documents its indices already have; unless a file
     * offers nothing else.
     */
    List<Entry> choose(List<Entry> listed, Consumer<Diagnostic> findings) {
        Set<String> names = Set.copyOf(included);
        Predicate<String> dotted = Glob.anyOf(Lists.filter(included, pattern -> pattern.startsWith(".")));
        Predicate<String> takenAway = Glob.anyOf(excluded);
        Set<String> present = listed.stream().map(Entry::name).collect(Collectors.toSet());
        included.stream()
                .filter(name -> new Glob(name).isLiteral() && !present.contains(name))
                .forEach(name -> findings.accept(notFound(name)));

        Set<String> behindStreams = listed.stream()
                .filter(entry -> entry.kind() == Source.Kind.DATA_STREAM)
                .flatMap(entry -> entry.indices().stream())
                .collect(Collectors.toSet());
        boolean onlyHiddenFiles = listed.stream().allMatch(entry -> entry.hidden() && entry.kind() == Source.Kind.FILE);
        Set<String> concrete = listed.stream()
                .filter(entry -> entry.kind() != Source.Kind.ALIAS)
                .flatMap(entry -> entry.indices().stream())
                .collect(Collectors.toSet());
        List<Entry> chosen = new ArrayList<>();
        for (Entry entry : listed) {
            String name = entry.name();
            boolean covered = behindStreams.contains(name)
                    || (entry.kind() == Source.Kind.ALIAS
                            && entry.indices().stream().anyMatch(concrete::contains));
            if (takenAway.test(name) || (covered && !names.contains(name))) {
                continue;
            }
            if (entry.hidden() && !names.contains(name) && !dotted.test(name) && !onlyHiddenFiles) {
                // A hidden file entry without a dot is a component, whose fields its template has.
                if (name.startsWith(".") || entry.kind() != Source.Kind.FILE) {
                    findings.accept(SourceCode.HIDDEN_SKIPPED.at(name));
                }
            } else if (exclusion.filter(pattern -> pattern.matcher(name).find()).isPresent()) {
                findings.accept(
                        SourceCode.INDEX_SKIPPED.at(name, exclusion.get().pattern()));
            } else {
                chosen.add(entry);
            }
        }
        return chosen;
    }
}
