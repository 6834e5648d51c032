package io.es2doris.core.doris;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisVersion;
import io.es2doris.core.types.Feature;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a Doris says of itself.
 *
 * @param zone the time zone that its sessions start in
 * @param backends the live ones that store tables, counted by their tag; none if this user may not list them
 * @param ignoresTableCase whether {@code lower_case_table_names} is set
 * @param databases those that this user sees
 */
public record Server(
        DorisVersion version,
        String zone,
        Optional<Map<String, Long>> backends,
        boolean ignoresTableCase,
        List<String> databases,
        List<Diagnostic> diagnostics) {
    private static final Pattern FAMILY = Pattern.compile("(?i)doris|selectdb|velodb");
    /** The commercial builds have numbers of their own, and a self-built Doris may say 0.0.0. */
    private static final Pattern RELEASE =
            Pattern.compile("(?i)doris(?: version)?[- ]([1-9]\\d?\\.\\d{1,3}\\.\\d{1,3})");

    private static final String DEFAULT_TAG = "default";
    private static final Pattern LOCATION = Pattern.compile("\"location\"\\s*:\\s*\"([^\"]*)\"");

    private static final Set<String> BUILT_IN = Set.of("information_schema", "mysql", "__internal_schema");

    public Server {
        databases = List.copyOf(databases);
        diagnostics = List.copyOf(diagnostics);
    }

    static Server inspect(DorisSession session) throws MigrationException {
        // Doris 4 needs a back end for any SELECT.
        String description = session.variable("version_comment");
        if (!FAMILY.matcher(description).find()) {
            throw DorisCode.NOT_DORIS.failure("", description);
        }
        List<Diagnostic> diagnostics = new ArrayList<>();
        Optional<DorisVersion> stated =
                RELEASE.matcher(description).results().findFirst().flatMap(found -> DorisVersion.parse(found.group(1)));
        DorisVersion version = stated.isPresent() ? stated.get() : probe(session);
        if (stated.isEmpty()) {
            diagnostics.add(DorisCode.DORIS_VERSION_UNKNOWN.at("", description, version));
        } else if (version.compareTo(DorisVersion.OLDEST_RELEASE) < 0) {
            throw DorisCode.DORIS_TOO_OLD.failure(
                    "", version.major() + "." + version.minor() + "." + version.patch(), DorisVersion.OLDEST_RELEASE);
        }
        Optional<Map<String, Long>> backends = session.nodes("backends").map(Server::storingByTag);
        if (backends.isEmpty()) {
            diagnostics.add(DorisCode.BACKENDS_UNKNOWN.at(""));
        }
        return new Server(
                version,
                session.variable("time_zone"),
                backends,
                !session.variable("lower_case_table_names").matches("0?"),
                Lists.filter(session.databases(), name -> !BUILT_IN.contains(name)),
                diagnostics);
    }

    /** The variable came with ANN indexes. */
    private static DorisVersion probe(DorisSession session) throws MigrationException {
        return session.variable("hnsw_ef_search").isEmpty() ? DorisVersion.OLDEST : Feature.ANN_INDEX.since();
    }

    private static Map<String, Long> storingByTag(List<Map<String, String>> backends) {
        return backends.stream()
                .filter(row -> isTrue(row, "Alive") && !isTrue(row, "SystemDecommissioned"))
                .filter(row -> !"computation".equals(row.get("NodeRole")))
                .collect(Collectors.groupingBy(Server::tag, TreeMap::new, Collectors.counting()));
    }

    private static String tag(Map<String, String> backend) {
        Matcher location = LOCATION.matcher(backend.getOrDefault("Tag", ""));
        return location.find() ? location.group(1) : DEFAULT_TAG;
    }

    /** Those on which {@code replication_num} places replicas. */
    public OptionalInt liveBackends() {
        return backends.stream()
                .mapToInt(byTag -> byTag.getOrDefault(DEFAULT_TAG, 0L).intValue())
                .findFirst();
    }

    public boolean isKnownToBeDown() {
        return backends.filter(Map::isEmpty).isPresent();
    }

    private static boolean isTrue(Map<String, String> row, String column) {
        return Set.of("true", "1").contains(row.getOrDefault(column, ""));
    }
}
