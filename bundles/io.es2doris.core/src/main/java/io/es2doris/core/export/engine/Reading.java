package io.es2doris.core.export.engine;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.export.format.ExportFindings;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.Subset;
import io.es2doris.core.source.cluster.Clusters;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.UrlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The cluster that an engine reads. It has no password: exports hold {@link #PASSWORD} in its place.
 *
 * @param user empty for a cluster without a login
 * @param filters queries that a document must match
 */
record Reading(String url, String user, boolean verifiesCertificate, List<JsonNode> filters) {
    static final String PASSWORD = "${ES_PASSWORD}";

    private static final Pattern USER_IN_URL = Pattern.compile("://([^:/@]+)[^/]*@");
    private static final List<Key<?>> OURS_ALONE = List.of(
            SourceKeys.API_KEY,
            SourceKeys.BEARER_TOKEN,
            SourceKeys.AWS_SERVICE,
            SourceKeys.AWS_REGION,
            SourceKeys.AWS_PROFILE,
            SourceKeys.CLIENT_CERT,
            SourceKeys.CA_CERT,
            SourceKeys.CA_FINGERPRINT,
            SourceKeys.PROXY,
            SourceKeys.TUNNEL);

    static Reading of(Job job, ExportFindings findings) throws MigrationException {
        OURS_ALONE.stream()
                .filter(key -> job.has(key) && !job.text(key).equals("false"))
                .forEach(key -> findings.add(ExportCode.ENGINE_LOGIN.at(key.toString())));
        Matcher inUrl = USER_IN_URL.matcher(job.text(SourceKeys.URL));
        String user = job.get(SourceKeys.USER).orElseGet(() -> inUrl.find() ? UrlText.decoded(inUrl.group(1)) : "");
        List<JsonNode> filters = new ArrayList<>();
        for (String filter : Subset.of(job).filters()) {
            filters.add(Json.read(CopyKeys.QUERY.toString(), filter));
        }
        return new Reading(Clusters.address(job).toString(), user, job.isOn(SourceKeys.VERIFY_SSL), filters);
    }

    boolean isEncrypted() {
        return url.matches("(?i)https.*");
    }

    /** One query of the filters and some more. */
    JsonNode query(List<JsonNode> more) {
        List<JsonNode> all = Lists.concat(filters, more);
        return Json.tree(all.isEmpty() ? Map.of("match_all", Map.of()) : Map.of("bool", Map.of("filter", all)));
    }
}
