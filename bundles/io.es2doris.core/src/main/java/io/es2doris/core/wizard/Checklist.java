package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.Families;
import io.es2doris.core.source.Listing;
import io.es2doris.core.text.Glob;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a source offers, with dated indices joined into families, and what the user has ticked. */
public final class Checklist {
    /** One line: an entry, or the entries of a family. */
    public record Item(String name, Source.Kind kind, List<Catalog.Entry> entries) {
        public String documentsText() {
            return total(Catalog.Entry::documents, Texts::count);
        }

        public String sizeText() {
            return total(Catalog.Entry::bytes, Texts::bytes);
        }

        private String total(Function<Catalog.Entry, OptionalLong> figure, LongFunction<String> form) {
            Stream<OptionalLong> figures = entries.stream().map(figure);
            return TableSummary.text(figures.flatMapToLong(OptionalLong::stream).reduce(Long::sum), form);
        }

        private Stream<String> names() {
            return entries.stream().map(Catalog.Entry::name);
        }
    }

    private static final Texts TEXTS = Texts.beside(Checklist.class);
    private static final Pattern FIRST_DIGIT = Pattern.compile("\\D*\\d");

    /** Something wrong with the source that does not keep its other entries from being used. */
    final Optional<Diagnostic> warning;

    private final TreeMap<String, Catalog.Entry> entries = new TreeMap<>();
    private final List<Families.Family> families;
    private final Set<String> ticked = new HashSet<>();
    private boolean joined;
    private boolean followsJob;

    /** If the job names indices or groups, they stand, patterns and all, until the user changes a tick. */
    Checklist(Listing listing, Job job) {
        warning = listing.diagnostics().stream()
                .filter(found -> found.severity() != Severity.NOTE)
                .findFirst();
        listing.entries().forEach(entry -> entries.put(entry.name(), entry));
        List<Families.Family> groups = groupsOf(job);
        families = groups.isEmpty() ? Families.propose(listing.entries()) : groups;
        followsJob = job.has(SourceKeys.INDEX) || job.has(SourceKeys.TEMPLATE) || !groups.isEmpty();
        joined = !followsJob || !groups.isEmpty();
        if (followsJob || !SourceKeys.namesCluster(job)) {
            listing.chosen().forEach(entry -> ticked.add(entry.name()));
        }
    }

    private List<Families.Family> groupsOf(Job job) {
        Map<String, Catalog.Entry> free = new TreeMap<>(entries);
        List<Families.Family> groups = new ArrayList<>();
        for (String name : job.names(JobKeys.GROUP)) {
            List<String> members = free.keySet().stream()
                    .filter(Glob.anyOf(job.list(JobKeys.GROUP.of(name))))
                    .toList();
            members.forEach(free::remove);
            if (!members.isEmpty()) {
                groups.add(new Families.Family(name, members, false));
            }
        }
        return groups;
    }

    /** Takes over what was ticked in an earlier listing of the same source. */
    void keep(Checklist earlier) {
        joined = earlier.joined;
        if (!earlier.followsJob) {
            followsJob = false;
            ticked.clear();
            earlier.ticked.stream().filter(entries::containsKey).forEach(ticked::add);
        }
    }

    /** The filter is part of a name, in any case, and may hold {@code *}. What is ticked is never hidden. */
    public List<Item> choices(String filter, boolean withHidden) {
        String wanted = filter.strip().toLowerCase(Locale.ROOT);
        Predicate<String> pattern = Glob.anyOf(List.of(wanted.contains("*") ? wanted : "*" + wanted + "*"));
        return items().stream()
                .filter(item -> withHidden || !item.entries.get(0).hidden() || isTicked(item))
                .filter(item -> item.names().anyMatch(name -> pattern.test(name.toLowerCase(Locale.ROOT))))
                .toList();
    }

    private List<Item> items() {
        Map<String, Catalog.Entry> rest = new TreeMap<>(entries);
        List<Item> items = new ArrayList<>();
        if (joined) {
            families.forEach(family -> items.add(new Item(
                    family.name(),
                    Source.Kind.FAMILY,
                    family.members().stream().map(rest::remove).toList())));
        }
        rest.values().forEach(entry -> items.add(new Item(entry.name(), entry.kind(), List.of(entry))));
        items.sort(Comparator.comparing(Item::name));
        return items;
    }

    public boolean isTicked(Item item) {
        return item.names().anyMatch(ticked::contains);
    }

    public boolean anyTicked() {
        return !ticked.isEmpty();
    }

    public void tick(List<Item> items, boolean on) {
        followsJob = false;
        items.stream().flatMap(Item::names).forEach(on ? ticked::add : ticked::remove);
    }

    public boolean hasFamilies() {
        return !families.isEmpty();
    }

    public boolean joinsFamilies() {
        return joined;
    }

    public void joinFamilies(boolean on) {
        followsJob = false;
        joined = on;
    }

    public String describe(Item item) {
        boolean family = item.kind == Source.Kind.FAMILY;
        int all = family ? item.entries.size() : item.entries.get(0).indices().size();
        long taken = item.names().filter(ticked::contains).count();
        return family && taken > 0 && taken < all
                ? TEXTS.get("kind.partOfFamily", taken, all)
                : TEXTS.get("kind." + item.kind, all);
    }

    List<Item> tickedItems() {
        return items().stream().filter(this::isTicked).toList();
    }

    /** The families whose names carry dates, which are seldom updated. */
    List<String> datedFamilies() {
        return families.stream()
                .filter(family -> joined && !followsJob && family.dated())
                .map(Families.Family::name)
                .toList();
    }

    Job applyTo(Job job) {
        if (followsJob) {
            return job;
        }
        Settings changed = new Settings(job.only(key -> !key.isIn("groups")));
        List<String> patterns = new ArrayList<>();
        for (Item item : tickedItems()) {
            List<String> own = patternsOf(item);
            patterns.addAll(own);
            if (item.kind == Source.Kind.FAMILY) {
                changed.set(JobKeys.GROUP.of(item.name), own);
            }
        }
        changed.set(job.has(SourceKeys.TEMPLATE) ? SourceKeys.TEMPLATE : SourceKeys.INDEX, patterns);
        return changed.job();
    }

    /** A whole family is named by a pattern such as {@code logs-2*}, if that takes nothing else, so that tomorrow's index joins it. */
    private List<String> patternsOf(Item item) {
        List<String> names = item.names().filter(ticked::contains).toList();
        Catalog.Entry first = item.entries.get(0);
        Matcher digit = FIRST_DIGIT.matcher(first.name());
        if (item.kind == Source.Kind.FAMILY
                && first.kind() == Source.Kind.INDEX
                && first.name().startsWith(item.name)
                && digit.find(item.name.length())) {
            String prefix = item.name + digit.group();
            if (entries.subMap(prefix, prefix + Character.MAX_VALUE).keySet().equals(Set.copyOf(names))) {
                return List.of(prefix + "*");
            }
        }
        return names;
    }
}
