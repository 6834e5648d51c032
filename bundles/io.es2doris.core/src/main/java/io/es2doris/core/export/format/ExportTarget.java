package io.es2doris.core.export.format;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.doris.Target;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.sink.doris.Endpoint;
import io.es2doris.core.sink.doris.LoadProperties;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.Secrets;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The Doris that an exported job loads. Its login holds {@link #PASSWORD} in place of the password.
 *
 * @param loadUrls of the front ends
 * @param loadProperties the user's Stream Load headers
 * @param appends whether the table may already hold rows
 */
public record ExportTarget(
        Target.Login login,
        String database,
        List<String> loadUrls,
        Map<String, String> loadProperties,
        boolean appends) {
    public static final String PASSWORD = "${DORIS_PASSWORD}";

    /** Each as {@code host:port}. */
    public List<String> loadAddresses() {
        return Lists.map(loadUrls, url -> url.replaceAll("^\\w+://|/.*", ""));
    }

    /** The headers of a load that takes every row or fails. The user's cannot overrule them. */
    public Map<String, String> strictJsonLoad(ZoneId zone) {
        Map<String, String> headers = new TreeMap<>(loadProperties);
        headers.put("format", "json");
        headers.put("strict_mode", "true");
        headers.put("max_filter_ratio", "0");
        headers.put("timezone", zoneName(zone));
        return headers;
    }

    /** As Doris spells it. */
    public static String zoneName(ZoneId zone) {
        return zone.normalized().getId().replaceFirst("^Z$", "+00:00");
    }

    /** The start of a load's label, which takes fewer characters than a table's name. */
    public static String labelPrefix(TablePlan table) {
        return "es2doris_" + table.name().replaceAll("[^A-Za-z0-9_-]", "_");
    }

    public static ExportTarget of(Job job) throws MigrationException {
        String database = job.text(JobKeys.DATABASE);
        if (database.isEmpty()) {
            throw ExportCode.EXPORT_NEEDS_DATABASE.failure("");
        }
        Target.Login own = JdbcTarget.of(job).login();
        Target.Login login = new Target.Login(own.host(), own.port(), own.user(), PASSWORD);
        Map<String, String> properties = job.byName(CopyKeys.LOAD_PROPERTY);
        LoadProperties.check(properties);
        properties.replaceAll((name, value) -> {
            Key<String> key = CopyKeys.LOAD_PROPERTY.of(name);
            return key.isSecret() ? "${" + key.variable() + "}" : value;
        });
        List<String> urls = Lists.map(job.list(CopyKeys.LOAD_URLS), Secrets::address);
        List<Endpoint> endpoints = urls.isEmpty()
                ? List.of(Endpoint.plain(login.host(), Endpoint.FRONT_END_PORT))
                : Endpoint.parse(urls, Endpoint.FRONT_END_PORT);

        return new ExportTarget(
                login,
                database,
                Lists.map(endpoints, Endpoint::toString),
                Map.copyOf(properties),
                job.isOn(CopyKeys.APPEND));
    }
}
