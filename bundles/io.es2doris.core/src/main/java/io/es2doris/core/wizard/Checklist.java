package io.es2doris.core.wizard;

import io.es2doris.core.ddl.TableRef;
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
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

        private Stream<String> indices() {
            return entries.stream().flatMap(entry -> entry.indices().stream());
        }

        private long documents() {
            return entries.stream()
                    .mapToLong(entry -> entry.documents().orElse(-1))
                    .max()
                    .orElse(-1);
        }

        private boolean isClosed() {
            return entries.stream().allMatch(Catalog.Entry::closed);
        }
    }

    private static final Texts TEXTS = Texts.beside(Checklist.class);
    private static final Pattern FIRST_DIGIT = Pattern.compile("\\D*\\d");

    /** Something wrong with the source that does not keep its other entries from being used. */
    final Optional<Diagnostic> warning;

    private final TreeMap<String, Catalog.Entry> entries = new TreeMap<>();
    private final List<Families.Family> families;

    private final Set<String> ticked = new HashSet<>();
    /** By source and by index, the table that an earlier migration made of it. */
    private final Map<String, TableRef> migrated = new HashMap<>();

    private final Map<String, TableRef> holders = new HashMap<>();
    /** By index, the ticked items that have its documents; made when first needed. */
    private @Nullable Map<String, List<String>> takers;

    private boolean edited;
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
        // A job that was recorded for several tables may be meant for only some.
        Set<String> meant = items().stream()
                .filter(item -> job.has(JobKeys.TABLES.of(item.name)))
                .flatMap(Item::names)
                .collect(Collectors.toSet());
        ticked.removeIf(name -> !meant.isEmpty() && !meant.contains(name));
    }

    private List<Families.Family> groupsOf(Job job) {
        Map<String, Catalog.Entry> free = new TreeMap<>(entries);
        List<Families.Family> groups = new ArrayList<>();
        for (String name : job.names(JobKeys.GROUP)) {
            List<String> members = Lists.filter(free.keySet(), Glob.anyOf(job.list(JobKeys.GROUP.of(name))));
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
        edited = earlier.edited;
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
            families.forEach(family ->
                    items.add(new Item(family.name(), Source.Kind.FAMILY, Lists.map(family.members(), rest::remove))));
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

    /** Of several that are ticked at once, it passes over those that are closed or whose documents are taken. */
    public void tick(List<Item> items, boolean on) {
        List<Item> chosen = on && items.size() > 1 ? distinct(items) : items;
        chosen.stream().flatMap(Item::names).forEach(on ? ticked::add : ticked::remove);
        changed();
    }

    /** What is migrated comes first, and indices before the aliases that name them. */
    private List<Item> distinct(List<Item> items) {
        Set<String> taken = new HashSet<>(takers().keySet());
        List<Item> chosen = new ArrayList<>();
        Comparator<Item> order = Comparator.<Item, Boolean>comparing(item -> !migrated.containsKey(item.name))
                .thenComparing(item -> item.kind == Source.Kind.ALIAS)
                .thenComparing(item -> item.entries.get(0).hidden())
                .thenComparing(Item::documents, Comparator.reverseOrder());
        for (Item item : items.stream().sorted(order).toList()) {
            if (isTicked(item) || (!item.isClosed() && item.indices().noneMatch(taken::contains))) {
                chosen.add(item);
                item.indices().forEach(taken::add);
            }
        }
        return chosen;
    }

    private void changed() {
        followsJob = false;
        edited = true;
        takers = null;
    }

    private Map<String, List<String>> takers() {
        if (takers == null) {
            Map<String, List<String>> found = new HashMap<>();
            tickedItems().forEach(item -> item.indices()
                    .forEach(index -> found.computeIfAbsent(index, first -> new ArrayList<>())
                            .add(item.name)));
            takers = found;
        }
        return takers;
    }

    private Optional<String> sharing(Item item) {
        return item.indices()
                .flatMap(index -> takers().getOrDefault(index, List.of()).stream())
                .filter(other -> !other.equals(item.name))
                .findFirst();
    }

    /** The ticked items that have documents in common with another. */
    List<String> overlapping() {
        return takers().values().stream()
                .filter(names -> names.size() > 1)
                .flatMap(List::stream)
                .distinct()
                .sorted()
                .toList();
    }

    void markMigrated(String source, List<String> indices, TableRef table) {
        migrated.put(source, table);
        indices.forEach(index -> holders.put(index, table));
    }

    /** What to know before ticking it; may be empty. */
    public String mark(Item item) {
        return Optional.ofNullable(migrated.get(item.name))
                .map(table -> TEXTS.get("mark.migrated", table))
                .or(() -> Optional.of(TEXTS.get("mark.closed")).filter(mark -> item.isClosed()))
                .or(() -> item.indices()
                        .flatMap(index -> Stream.ofNullable(holders.get(index)))
                        .findFirst()
                        .map(table -> TEXTS.get("mark.inTable", table)))
                .or(() -> sharing(item).map(other -> TEXTS.get("mark.shared", other)))
                .orElse(item.documents() == 0 ? TEXTS.get("mark.empty") : "");
    }

    public boolean hasFamilies() {
        return !families.isEmpty();
    }

    public boolean joinsFamilies() {
        return joined;
    }

    public void joinFamilies(boolean on) {
        joined = on;
        changed();
    }

    boolean followsJob() {
        return followsJob;
    }

    boolean isEdited() {
        return edited;
    }

    void saved() {
        edited = false;
    }

    public String describe(Item item) {
        boolean family = item.kind == Source.Kind.FAMILY;
        List<String> indices = item.entries.get(0).indices();
        int all = family ? item.entries.size() : indices.size();
        long taken = item.names().filter(ticked::contains).count();
        return family && taken > 0 && taken < all
                ? TEXTS.get("kind.partOfFamily", taken, all)
                : TEXTS.get("kind." + item.kind, all, Texts.list(indices, 1));
    }

    List<Item> tickedItems() {
        return Lists.filter(items(), this::isTicked);
    }

    Job applyTo(Job job) {
        if (followsJob) {
            return job;
        }
        Settings changed = new Settings(job.only(key -> !key.isIn("groups") && !key.isIn("tables")));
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
