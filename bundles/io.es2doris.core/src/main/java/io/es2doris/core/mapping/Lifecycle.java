package io.es2doris.core.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Json;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What an ILM or ISM policy means for a document. Both age whole indices, so the document that an index got first stays
 * longest: for the time to the rollover as well.
 *
 * @param kept the longest that a document stays; empty if nothing is deleted by age
 * @param hot the longest before it goes to cold storage; empty if it never does
 * @param bySize whether an index rolls over only by its size, so that both times are too short by an unknown amount
 */
public record Lifecycle(String name, Optional<Duration> kept, Optional<Duration> hot, boolean bySize) {
    public static final String SETTING = "lifecycle.name";

    private static final Pattern AGE = Pattern.compile("(\\d{1,9})\\s*(nanos|micros|ms|s|m|h|d)?");
    private static final Map<String, Long> MILLIS =
            Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

    /** From the body that makes a policy, or the reply that shows it. Empty for anything else. */
    public static Optional<Lifecycle> of(String name, JsonNode written) throws MigrationException {
        JsonNode ilm = written.findParent("phases");
        JsonNode ism = written.findParent("states");
        return ilm != null
                ? Optional.of(ofPhases(name, ilm.path("phases")))
                : ism != null ? Optional.of(ofStates(name, ism)) : Optional.empty();
    }

    /** The policy that these index settings name, if any. */
    static Optional<String> named(Map<String, String> settings) {
        return Stream.of(
                        SETTING,
                        "plugins.index_state_management.policy_id",
                        "opendistro.index_state_management.policy_id")
                .map(key -> settings.getOrDefault(key, ""))
                .filter(name -> !name.isEmpty())
                .findFirst();
    }

    private static Lifecycle ofPhases(String name, JsonNode phases) throws MigrationException {
        JsonNode rollover = phases.at("/hot/actions/rollover");
        Duration rolled = age(name, rollover.path("max_age"));
        JsonNode cold = phases.path(phases.has("cold") ? "cold" : "frozen");
        Duration kept = rolled.plus(age(name, phases.at("/delete/min_age")));
        Duration hot = rolled.plus(age(name, cold.path("min_age")));
        return new Lifecycle(
                name,
                Optional.of(kept).filter(any -> phases.at("/delete/actions").has("delete")),
                Optional.of(hot).filter(any -> cold.isObject()),
                rollover.isObject() && !rollover.has("max_age"));
    }

    /** Follows the states for as long as an age alone leads from one to the next. */
    private static Lifecycle ofStates(String name, JsonNode policy) throws MigrationException {
        Map<String, JsonNode> unvisited = new HashMap<>();
        policy.path("states").forEach(state -> unvisited.put(state.path("name").asText(), state));
        Duration reached = Duration.ZERO;
        Duration rolled = Duration.ZERO;
        Optional<Duration> hot = Optional.empty();
        boolean bySize = false;
        JsonNode state = unvisited.remove(policy.path("default_state").asText());
        while (state != null) {
            Duration entered = reached;
            for (JsonNode action : state.path("actions")) {
                if (action.has("rollover")) {
                    bySize = !action.path("rollover").has("min_index_age");
                    rolled = later(reached, age(name, action.at("/rollover/min_index_age")));
                    reached = rolled;
                } else if (action.has("delete") || action.has("cold_delete")) {
                    return new Lifecycle(name, Optional.of(reached), hot, bySize);
                } else if (hot.isEmpty()
                        && Stream.of("warm_migration", "cold_migration", "convert_index_to_remote")
                                .anyMatch(action::has)) {
                    hot = Optional.of(reached);
                }
            }
            JsonNode transition = state.path("transitions")
                    .valueStream()
                    .filter(any -> Json.keys(any.path("conditions")).stream().allMatch(key -> key.endsWith("_age")))
                    .findFirst()
                    .orElse(MissingNode.getInstance());
            for (Map.Entry<String, JsonNode> condition :
                    transition.path("conditions").properties()) {
                Duration from =
                        switch (condition.getKey()) {
                            case "min_rollover_age" -> rolled;
                            case "min_state_age" -> entered;
                            default -> Duration.ZERO;
                        };
                reached = later(reached, from.plus(age(name, condition.getValue())));
            }
            state = unvisited.remove(transition.path("state_name").asText());
        }
        return new Lifecycle(name, Optional.empty(), hot, bySize);
    }

    private static Duration later(Duration one, Duration other) {
        return one.compareTo(other) > 0 ? one : other;
    }

    private static Duration age(String policy, JsonNode written) throws MigrationException {
        Matcher age = AGE.matcher(written.asText("0").strip().toLowerCase(Locale.ROOT));
        if (!age.matches() || (age.group(2) == null && Long.parseLong(age.group(1)) > 0)) {
            throw MappingCode.POLICY_AGE_INVALID.failure(policy, written.asText());
        }
        return Duration.ofMillis(Long.parseLong(age.group(1)) * MILLIS.getOrDefault(String.valueOf(age.group(2)), 0L));
    }
}
