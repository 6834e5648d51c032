package io.es2doris.core.export;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.doris.Target;
import io.es2doris.core.elastic.Address;
import io.es2doris.core.export.engine.EngineCode;
import io.es2doris.core.export.engine.Reading;
import io.es2doris.core.export.format.ExportTarget;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.sink.doris.Endpoint;
import io.es2doris.core.sink.doris.LoadProperties;
import io.es2doris.core.source.Subset;
import io.es2doris.core.source.cluster.Clusters;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Secrets;
import io.es2doris.core.text.UrlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The cluster and the Doris of a job, as an exported job names them: without any secret. */
final class ExportEnds {
    private static final List<Key<?>> OURS_ALONE = List.of(
            SourceKeys.API_KEY,
            SourceKeys.BEARER_TOKEN,
            SourceKeys.CLIENT_CERT,
            SourceKeys.CA_CERT,
            SourceKeys.CA_FINGERPRINT,
            SourceKeys.PROXY,
            SourceKeys.TUNNEL);

    private ExportEnds() {}

    static ExportTarget destination(Job job) throws MigrationException {
        if (job.text(JobKeys.DATABASE).isEmpty()) {
            throw ExportCode.EXPORT_NEEDS_DATABASE.failure("");
        }
        Target.Login login = JdbcTarget.of(job).login();
        Map<String, String> properties = job.byName(CopyKeys.LOAD_PROPERTY);
        LoadProperties.check(properties);
        properties.replaceAll((name, value) -> CopyKeys.LOAD_PROPERTY.of(name).isSecret()
                ? "${" + CopyKeys.LOAD_PROPERTY.of(name).variable() + "}"
                : value);
        String host = login.host();
        List<String> urls =
                job.list(CopyKeys.LOAD_URLS).stream().map(Secrets::address).toList();
        List<String> addresses = (urls.isEmpty()
                        ? List.of(Endpoint.plain(host, Endpoint.FRONT_END_PORT))
                        : Endpoint.parse(urls, Endpoint.FRONT_END_PORT))
                .stream()
                        .map(endpoint -> endpoint.toString().replaceAll("^\\w+://|/.*", ""))
                        .toList();

        return new ExportTarget(
                host,
                login.port(),
                login.user(),
                job.text(JobKeys.DATABASE),
                addresses,
                properties,
                job.isOn(CopyKeys.APPEND));
    }

    static Reading reading(Job job, Consumer<Diagnostic> findings) throws MigrationException {
        Address address = Clusters.address(job);
        OURS_ALONE.stream()
                .filter(key -> job.has(key) && !job.text(key).equals("false"))
                .forEach(key -> findings.accept(EngineCode.ENGINE_LOGIN.at(key.toString())));
        Matcher inUrl = Pattern.compile("://([^:/@]+)[^/]*@").matcher(job.text(SourceKeys.URL));
        String user = job.get(SourceKeys.USER).orElseGet(() -> inUrl.find() ? UrlText.decoded(inUrl.group(1)) : "");
        List<JsonNode> filters = new ArrayList<>();
        for (String filter : Subset.of(job).filters()) {
            filters.add(Json.read(CopyKeys.QUERY.toString(), filter));
        }
        return new Reading(address.toString(), user, job.isOn(SourceKeys.VERIFY_SSL), filters);
    }
}
