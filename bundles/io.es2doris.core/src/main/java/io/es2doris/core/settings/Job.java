package io.es2doris.core.settings;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Lists;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The user's settings, from a job file, flags or the wizard. Immutable, and every value in it fits its key. Defaults
 * are not in it, but in the keys.
 */
public final class Job {
    public static final Job EMPTY = new Job(Map.of());

    /**
     * @param texts with variables replaced; none while {@code unsetVariable} names one that is not set
     * @param written as a job file spells them, with {@code ${NAME}} left in
     */
    public record Setting(Key<?> key, List<String> texts, List<String> written, String unsetVariable) {}

    /** The settings sorted once, so that a job with thousands of indices is not searched whole for each. */
    private record Sections(Map<String, Map<List<String>, Setting>> byIndex, List<Glob> patterns) {}

    /** Gathers many settings that are known to fit their keys, without copying the job for each. */
    public static final class Builder {
        private final Map<List<String>, Setting> settings = new LinkedHashMap<>();

        public void put(Key<?> key, String text) {
            put(key, List.of(text));
        }

        public void put(Key<?> key, List<String> texts) {
            settings.put(key.path(), new Setting(key, List.copyOf(texts), Lists.map(texts, Variables::escape), ""));
        }

        public Job build() {
            return new Job(new LinkedHashMap<>(settings));
        }
    }

    private final Map<List<String>, Setting> settings;
    private volatile @Nullable Sections sections;

    Job(Map<List<String>, Setting> settings) {
        this.settings = settings;
    }

    public <T> Optional<T> get(Key<T> key) {
        return resolved(key).flatMap(key.form().reader());
    }

    /** Of a key that has a default. */
    public <T> T value(Key<T> key) {
        return get(key).or(() -> key.form().reader().apply(List.of(key.usual())))
                .orElseThrow();
    }

    public Duration seconds(Key<Integer> key) {
        return Duration.ofSeconds(value(key));
    }

    public List<String> list(Key<List<String>> key) {
        return get(key).orElse(List.of());
    }

    public boolean isOn(Key<Boolean> key) {
        return get(key).orElseGet(() -> Boolean.parseBoolean(key.usual()));
    }

    /** The values under a key with a free step, by the user's names. */
    public <T> Map<String, T> byName(Key<T> key) {
        Map<String, T> values = new LinkedHashMap<>();
        names(key).forEach(name -> get(key.of(name)).ifPresent(value -> values.put(name, value)));
        return values;
    }

    public boolean has(Key<?> key) {
        return resolved(key).isPresent();
    }

    /** The setting as a text box shows it; empty if unset. */
    public String text(Key<?> key) {
        return String.join(", ", resolved(key).orElse(List.of()));
    }

    private Optional<List<String>> resolved(Key<?> key) {
        return Optional.ofNullable(settings.get(key.path()))
                .filter(setting -> setting.unsetVariable.isEmpty())
                .map(Setting::texts);
    }

    /** The user's names under a key with a free step, such as the fields under {@code table.columns.*.name}. */
    public List<String> names(Key<?> key) {
        int free = key.path().lastIndexOf(Key.ANY);
        return settings.keySet().stream()
                .filter(path -> path.size() > free
                        && path.subList(0, free).equals(key.path().subList(0, free)))
                .map(path -> path.get(free))
                .distinct()
                .toList();
    }

    public Job with(Key<?> key, String text) throws MigrationException {
        return with(key, List.of(text));
    }

    public Job with(Key<Boolean> key, boolean on) {
        return put(key, List.of(String.valueOf(on)));
    }

    public Job with(Key<?> key, List<String> texts) throws MigrationException {
        check("", key, texts);
        return put(key, texts);
    }

    private Job put(Key<?> key, List<String> texts) {
        Builder one = new Builder();
        one.put(key, texts);
        return overlay(one.build());
    }

    static void check(String origin, Key<?> key, List<String> texts) throws MigrationException {
        if (key.form().reader().apply(texts).isEmpty()) {
            String shown = key.shown(String.join(", ", texts));
            throw JobCode.BAD_VALUE.failure(origin, key, shown, key.form().expected());
        }
    }

    public Job without(Key<?>... keys) {
        return only(key -> Stream.of(keys).noneMatch(other -> other.path().equals(key.path())));
    }

    /** The part whose keys pass a test. */
    public Job only(Predicate<Key<?>> kept) {
        Map<List<String>, Setting> rest = new LinkedHashMap<>(settings);
        rest.values().removeIf(setting -> !kept.test(setting.key));
        return new Job(rest);
    }

    /** This job, with the other's settings winning. A source of the other replaces this one's, of whatever kind. */
    public Job overlay(Job other) {
        Map<List<String>, Setting> all = new LinkedHashMap<>(settings);
        if (SourceKeys.LOCATIONS.stream().anyMatch(other::has)) {
            SourceKeys.LOCATIONS.forEach(place -> all.remove(place.path()));
        }
        all.putAll(other.settings);
        return new Job(all);
    }

    /** Both jobs' settings, for two of equal rank: it fails where one would drop a value of the other. */
    public Job plus(Job other) throws MigrationException {
        Map<List<String>, Setting> all = new LinkedHashMap<>(settings);
        for (Setting setting : other.settings.values()) {
            addOnce("", all, setting);
        }
        return new Job(all).requireOneSource("");
    }

    static void addOnce(String origin, Map<List<String>, Setting> all, Setting setting) throws MigrationException {
        Setting before = all.put(setting.key.path(), setting);
        if (before != null && !before.written.equals(setting.written)) {
            throw JobCode.VALUE_REPEATED.failure(origin, setting.key);
        }
    }

    Job requireOneSource(String origin) throws MigrationException {
        List<String> places = SourceKeys.LOCATIONS.stream()
                .filter(this::has)
                .map(Key::toString)
                .toList();
        if (places.size() > 1) {
            throw JobCode.SEVERAL_SOURCES.failure(origin, String.join(", ", places));
        }
        return this;
    }

    /** As {@link #overlay}, but a {@code table} key of the other also wins over what this one says for some indices. */
    public Job overriddenBy(Job other) {
        Map<List<String>, Setting> kept = new LinkedHashMap<>(settings);
        kept.values().removeIf(own -> own.key.isIn("indices") && other.settings.containsKey(own.key.generalPath()));
        if (other.has(JobKeys.OUTPUT_FILE) || other.has(JobKeys.OUTPUT_DIR)) {
            kept.keySet().removeAll(List.of(JobKeys.OUTPUT_FILE.path(), JobKeys.OUTPUT_DIR.path()));
        }
        return new Job(kept).overlay(other);
    }

    /** This job as one source sees it: what {@code indices} says of it stands in the general keys. */
    public Job forIndex(String name) {
        return onlyFor(Key.ANY).overlay(new Job(saidOf(name)));
    }

    /** Just what {@code indices} says of one source, by its name or by patterns, under its name alone. */
    public Job about(String name) {
        Map<List<String>, Setting> own = new LinkedHashMap<>();
        saidOf(name).forEach((general, setting) -> {
            Key<?> key = setting.key.at(general).forIndex(name);
            own.put(key.path(), new Setting(key, setting.texts, setting.written, setting.unsetVariable));
        });
        return new Job(own);
    }

    /** Its own name wins over a pattern. */
    private Map<List<String>, Setting> saidOf(String name) {
        Map<List<String>, Setting> seen = new LinkedHashMap<>();
        sections().patterns.stream()
                .filter(pattern -> pattern.matches(name))
                .forEach(pattern -> seen.putAll(onlyFor(pattern.pattern()).settings));
        seen.putAll(onlyFor(name).settings);
        return seen;
    }

    /** Just what {@code indices} says under this name or pattern, as a {@code table} section. */
    public Job onlyFor(String pattern) {
        return new Job(sections().byIndex.getOrDefault(pattern, Map.of()));
    }

    private Sections sections() {
        if (sections == null) {
            Map<String, Map<List<String>, Setting>> byIndex = new LinkedHashMap<>();
            settings.forEach((path, setting) -> {
                boolean general = !path.get(0).equals("indices");
                byIndex.computeIfAbsent(general ? Key.ANY : path.get(1), index -> new LinkedHashMap<>())
                        .put(setting.key.generalPath(), setting);
            });
            Stream<Glob> names = byIndex.keySet().stream().map(Glob::new);
            sections = new Sections(
                    byIndex, names.filter(glob -> !glob.isLiteral()).toList());
        }
        return sections;
    }

    /** With its sections and their keys in one order, however it was put together. Names of the user's keep theirs. */
    public Job sorted() {
        Map<List<String>, Setting> sorted = new LinkedHashMap<>();
        settings.values().stream()
                .sorted(Comparator.comparing(setting -> setting.key.isIn("groups")
                        ? "groups"
                        : setting.key.general().replaceFirst("(?s)^(\\w+\\.\\w+)\\..*", "$1")))
                .forEach(setting -> sorted.put(setting.key.path(), setting));
        return new Job(sorted);
    }

    /** Fails if a setting that no flag replaced names an environment variable that is not set. */
    public Job requireVariables() throws MigrationException {
        for (Setting setting : settings.values()) {
            if (!setting.unsetVariable.isEmpty()) {
                throw JobCode.VARIABLE_UNSET.failure(setting.key.toString(), setting.unsetVariable);
            }
        }
        return this;
    }

    /** The keys that are set, also those that name a variable which is not. */
    public List<Key<?>> keys() {
        return settings.values().stream().<Key<?>>map(Setting::key).toList();
    }

    public Collection<Setting> settings() {
        return settings.values();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Job job && settings.equals(job.settings);
    }

    @Override
    public int hashCode() {
        return settings.hashCode();
    }

    /** The job file, so without secrets. */
    @Override
    public String toString() {
        return JobFile.text(this);
    }
}
