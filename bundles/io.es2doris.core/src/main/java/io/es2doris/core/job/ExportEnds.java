package io.es2doris.core.job;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.copy.load.Endpoint;
import io.es2doris.core.copy.load.LoadProperties;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.elastic.Address;
import io.es2doris.core.export.Destination;
import io.es2doris.core.export.ExportCode;
import io.es2doris.core.export.engine.EngineCode;
import io.es2doris.core.export.engine.Reading;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Secrets;
import io.es2doris.core.text.UrlText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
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

    static Destination destination(Job job) throws MigrationException {
        if (job.text(JobKeys.DATABASE).isEmpty()) {
            throw ExportCode.EXPORT_NEEDS_DATABASE.failure("");
        }
        Target.Login login = JdbcTarget.of(job).login();
        Map<String, String> properties = new LinkedHashMap<>();
        job.names(CopyKeys.LOAD_PROPERTY)
                .forEach(name -> properties.put(name, job.text(CopyKeys.LOAD_PROPERTY.of(name))));
        LoadProperties.check(properties);
        properties.replaceAll((name, value) -> CopyKeys.LOAD_PROPERTY.of(name).isSecret()
                ? "${" + CopyKeys.LOAD_PROPERTY.of(name).variable() + "}"
                : value);
        String host = login.host();
        List<String> urls = job.get(CopyKeys.LOAD_URLS).orElse(List.of()).stream()
                .map(Secrets::address)
                .toList();
        List<String> addresses = (urls.isEmpty()
                        ? List.of(Endpoint.plain(host, Endpoint.FRONT_END_PORT))
                        : Endpoint.parse(urls, Endpoint.FRONT_END_PORT))
                .stream()
                        .map(endpoint -> endpoint.toString().replaceAll("^\\w+://|/.*", ""))
                        .toList();

        return new Destination(
                host,
                login.port(),
                login.user(),
                job.text(JobKeys.DATABASE),
                addresses,
                properties,
                job.isOn(CopyKeys.APPEND));
    }

    static Reading reading(Job job, Consumer<Diagnostic> findings) throws MigrationException {
        Address address = job.has(SourceKeys.URL)
                ? Address.parse(SourceKeys.URL.toString(), job.text(SourceKeys.URL))
                : Address.ofCloudId(SourceKeys.CLOUD_ID.toString(), job.text(SourceKeys.CLOUD_ID));
        OURS_ALONE.stream()
                .filter(key -> job.has(key) && !job.text(key).equals("false"))
                .forEach(key -> findings.accept(EngineCode.ENGINE_LOGIN.at(key.toString())));
        Matcher inUrl = Pattern.compile("://([^:/@]+)[^/]*@").matcher(job.text(SourceKeys.URL));
        String user = job.get(SourceKeys.USER).orElseGet(() -> inUrl.find() ? UrlText.decoded(inUrl.group(1)) : "");
        List<JsonNode> filters = new ArrayList<>();
        for (String filter : CopySources.subset(job).filters()) {
            filters.add(Json.read(CopyKeys.QUERY.toString(), filter));
        }
        return new Reading(
                address.toString(), user, job.get(SourceKeys.VERIFY_SSL).orElse(true), filters);
    }
}
