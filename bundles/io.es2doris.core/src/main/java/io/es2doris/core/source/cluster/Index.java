package io.es2doris.core.source.cluster;

import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.settings.Part;
import io.es2doris.core.source.IndexLife;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One concrete index, as it is now.
 *
 * @param primaries the node of each primary shard, where there are replicas and the user may ask
 * @param besideClosed whether its aliases also lead to a closed index
 */
record Index(
        Source.Member member,
        Map<String, String> settings,
        int shards,
        Map<Integer, String> primaries,
        boolean besideClosed) {
    static final Duration USUAL_REFRESH = Duration.ofSeconds(1);

    private static final Duration COLLECTION_REFRESH = Duration.ofSeconds(10);
    private static final Duration VECTOR_COLLECTION_REFRESH = Duration.ofSeconds(60);
    private static final Duration NEVER = Duration.ofDays(365);
    private static final Pattern TIME = Pattern.compile("(\\d{1,9})(ms|s|m|h)");
    private static final Map<String, Long> MILLIS = Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L);
    static final int USUAL_RESULT_WINDOW = 10_000;
    /** What lifecycle policies put before a name. Later versions leave no other trace of a shrink. */
    private static final Pattern LIFECYCLE_PREFIX = Pattern.compile("^(partial-|restored-|shrink-)");

    String name() {
        return member.index();
    }

    /** If not, the whole index stands as one shard. */
    boolean showsShards() {
        return member.mapping().showsShards();
    }

    IndexLife life() {
        String created = setting("creation_date");
        return new IndexLife(
                name(),
                setting("uuid"),
                setting("history.uuid"),
                created.isEmpty() ? "" : setting("provided_name") + "@" + created);
    }

    /** How long a write can stay hidden from searches. */
    Duration refreshInterval() {
        Matcher time = TIME.matcher(setting("refresh_interval").toLowerCase(Locale.ROOT));
        if (time.matches()) {
            return Duration.ofMillis(Long.parseLong(time.group(1)) * MILLIS.getOrDefault(time.group(2), 1L));
        }
        if (member.mapping().reach() == IndexMapping.Reach.COLLECTION) {
            boolean vectors = member.mapping().allFields().anyMatch(field -> field.kind() == FieldKind.VECTOR);
            return vectors ? VECTOR_COLLECTION_REFRESH : COLLECTION_REFRESH;
        }
        return setting("refresh_interval").isEmpty() ? USUAL_REFRESH : NEVER;
    }

    static int resultWindow(Map<String, String> settings) {
        String window = settings.get("max_result_window");
        return window == null ? USUAL_RESULT_WINDOW : Integer.parseInt(window);
    }

    /** False if it is known to have been made anew or restored since. */
    boolean mayBe(IndexLife before) {
        IndexLife now = life();
        return before.uuid().isEmpty()
                || now.uuid().isEmpty()
                || (before.uuid().equals(now.uuid()) && before.history().equals(now.history()));
    }

    /** Whether a search pipeline would filter or rewrite what searches return, unless they opt out of it. */
    static boolean hasPipeline(Map<String, String> settings) {
        return !settings.getOrDefault("search.default_pipeline", "_none").equals("_none");
    }

    /** Whether a write is acknowledged only once it is safe on every copy. */
    boolean replicatesAtOnce() {
        return !primaries.isEmpty() && !setting("translog.durability").equalsIgnoreCase("async");
    }

    /** The indices whose documents this one holds only sums of, over intervals of time. */
    List<String> downsampledFrom() {
        return Stream.of("downsample.origin.name", "downsample.source.name", "rollup.source.name")
                .map(this::setting)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** Whether it may have been shrunk, split, cloned, restored or mounted from some index. */
    boolean isDerived() {
        return !downsampledFrom().isEmpty()
                || Stream.of("resize.source.uuid", "store.snapshot.index_uuid", "history.uuid")
                        .anyMatch(settings::containsKey)
                || !settings.getOrDefault("provided_name", name()).equals(name())
                || isRenamedByPolicy();
    }

    boolean isCopyOf(IndexLife other) {
        return (other.uuid().isEmpty() && other.index().equals(setting("resize.source.name")))
                || (!other.uuid().isEmpty()
                        && List.of(setting("resize.source.uuid"), setting("store.snapshot.index_uuid"))
                                .contains(other.uuid()))
                || (!other.birth().isEmpty() && other.birth().equals(life().birth()))
                || (isRenamedByPolicy()
                        && name().matches("(partial-|restored-|shrink-([^-]{4}-)?)+" + Pattern.quote(other.index())));
    }

    private boolean isRenamedByPolicy() {
        return settings.containsKey("lifecycle.name")
                && LIFECYCLE_PREFIX.matcher(name()).find();
    }

    private String setting(String key) {
        return settings.getOrDefault(key, "");
    }

    List<SearchTarget> shardsIn(Part part) {
        return IntStream.range(0, shards)
                .filter(shard -> part.holds(name(), shard))
                .mapToObj(shard -> new SearchTarget(this, shard))
                .toList();
    }
}
