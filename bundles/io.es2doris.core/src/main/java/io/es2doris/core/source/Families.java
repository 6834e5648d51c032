package io.es2doris.core.source;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Indices that belong in one table. */
public final class Families {
    /** A date or a rollover number at the end of a name, as in logs-2024.01.31, logs_202401 and logs-000003. */
    private static final Pattern DATED =
            Pattern.compile("(.+?)(?:([-_.]?(?:19|20)\\d\\d(?:[-_.]?[wW]?\\d\\d){0,3})(?:-\\d{1,6})?|-\\d{6})");

    /** {@code dated} families are seldom updated, so append-only is worth proposing. */
    public record Family(String name, List<String> members, boolean dated) {
        public Family {
            members = List.copyOf(members);
        }
    }

    private Families() {}

    /** Groups of two or more indices whose names differ only by a date or a rollover number. */
    public static List<Family> propose(List<Catalog.Entry> entries) {
        Map<String, List<Matcher>> byStem = new TreeMap<>();
        for (Catalog.Entry entry : entries) {
            Matcher name = DATED.matcher(entry.name());
            if (!entry.hidden()
                    && (entry.kind() == Source.Kind.INDEX || entry.kind() == Source.Kind.FILE)
                    && name.matches()) {
                byStem.computeIfAbsent(name.group(1), stem -> new ArrayList<>()).add(name);
            }
        }
        return byStem.entrySet().stream()
                .filter(family -> family.getValue().size() > 1)
                .map(family -> new Family(
                        family.getKey(),
                        family.getValue().stream().map(Matcher::group).toList(),
                        family.getValue().stream().allMatch(name -> name.group(2) != null)))
                .toList();
    }

    /**
     * The families that a copy makes unasked: the dated or numbered indices that a wildcard matches. One index alone is a
     * family if the pattern spells out its stem, so that its table does not change when the next comes.
     */
    public static SortedMap<String, List<Source>> unasked(Job job, List<Source> sources) {
        SortedMap<String, List<Source>> byStem = new TreeMap<>();
        if (!job.isOn(CopyKeys.ENABLED) || job.has(JobKeys.MERGE)) {
            return byStem;
        }
        List<String> patterns = new Selection(job).patterns();
        Set<String> named = new HashSet<>(patterns);
        named.addAll(job.names(TableKeys.NAME.forIndex(Key.ANY)));
        named.addAll(job.names(JobKeys.TABLES));
        for (Source source : sources) {
            Matcher name = DATED.matcher(source.name());
            if (source.kind() == Source.Kind.INDEX && !named.contains(source.name()) && name.matches()) {
                byStem.computeIfAbsent(name.group(1), stem -> new ArrayList<>()).add(source);
            }
        }
        byStem.entrySet()
                .removeIf(family -> family.getValue().size() == 1
                        && patterns.stream().noneMatch(pattern -> pattern.startsWith(family.getKey())));
        sources.forEach(source -> byStem.remove(source.name()));
        return byStem;
    }

    /**
     * Whether its indices follow one another in time, as a log's do. One dated index may as well be a version.
     *
     * @param stamped whether its documents have a log's {@code @timestamp}
     */
    public static boolean isSeries(Source source, boolean stamped) {
        List<Matcher> names = Lists.map(source.indices(), DATED::matcher);
        boolean dated = source.spansIndices() && names.stream().allMatch(Matcher::matches);
        return dated && (names.size() > 1 || stamped || source.indices().get(0).matches(".*-\\d{6}"));
    }

    /** The sources with the job's groups, or all of them, merged. A source joins the first group that names it. */
    static List<Source> group(Job job, List<Source> sources, Consumer<Diagnostic> findings) {
        if (job.isOn(JobKeys.MERGE) && !sources.isEmpty()) {
            return List.of(Source.merge(mergedName(job, sources), sources));
        }
        List<Source> grouped = new ArrayList<>();
        List<Source> rest = sources;
        for (String name : job.names(JobKeys.GROUP)) {
            Predicate<String> member = Glob.anyOf(job.list(JobKeys.GROUP.of(name)));
            List<Source> members =
                    rest.stream().filter(source -> member.test(source.name())).toList();
            rest = rest.stream().filter(source -> !member.test(source.name())).toList();
            if (members.isEmpty()) {
                findings.accept(JobCode.OPTION_MATCHES_NOTHING.at(name, "groups"));
            } else {
                grouped.add(Source.merge(name, members));
            }
        }
        grouped.addAll(rest);
        grouped.sort(Comparator.comparing(Source::name));
        return grouped;
    }

    /** From the pattern where there is one, so that the name stays when the family gains an index. */
    private static String mergedName(Job job, List<Source> sources) {
        List<String> patterns = new Selection(job)
                .patterns().stream().filter(pattern -> !pattern.startsWith("*")).toList();
        List<String> stems = patterns.isEmpty()
                ? sources.stream().map(Source::name).toList()
                : patterns.stream()
                        .map(pattern -> pattern.replaceFirst("\\*.*", ""))
                        .toList();
        String stem = Glob.commonPrefix(stems)
                .replaceFirst("(?:[-_.]v|[-_.]?(?:19|20)\\d{0,2}[-_.\\d]*|[-_.][-_.\\d]*)$", "");
        return stem.isEmpty() ? "merged" : stem;
    }
}
