package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.AwsGateway;
import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.Rule;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Against a stand-in on loopback, in front of a real OpenSearch. */
@Timeout(120)
class AmazonTest {
    private final SearchServer es = SearchServers.openSearch();
    private final Set<String> properties = new HashSet<>();

    @TempDir
    Path folder;

    @AutoClose
    private Rig<Doris> rig;

    @BeforeEach
    void open() throws IOException {
        rig = Rig.plain(folder);
        System.setProperty("aws.disableEc2Metadata", "true");
        property(
                "aws.configFile",
                Files.writeString(
                        folder.resolve("config"),
                        """
                [profile role]
                role_arn = arn:aws:iam::123456789012:role/reader
                source_profile = reader
                """));
        String profile = "[%s]\naws_access_key_id = %s\naws_secret_access_key = %s\naws_session_token = %s\n";
        property(
                "aws.sharedCredentialsFile",
                Files.writeString(
                        folder.resolve("credentials"),
                        profile.formatted("reader", AwsGateway.KEY_ID, AwsGateway.SECRET, AwsGateway.TOKEN)
                                + profile.formatted("stale", AwsGateway.KEY_ID, "other", AwsGateway.TOKEN)));
    }

    private void property(String name, Object value) {
        properties.add(name);
        System.setProperty(name, value.toString());
    }

    @AfterEach
    void forgetCredentials() {
        properties.forEach(System::clearProperty);
    }

    private Rig<Doris> behind(String service, String profile) {
        rig.proxy.on(any -> true, new AwsGateway(service)).always();
        return rig.set(SourceKeys.AWS_SERVICE, service)
                .set(SourceKeys.AWS_REGION, AwsGateway.REGION)
                .set(SourceKeys.AWS_PROFILE, profile);
    }

    /** It refreshes more often than a collection does, so that a test need not wait. */
    private String inCollection(int shards, int count) {
        String index = Rig.numbered(es, shards, count);
        es.put("/" + index + "/_settings", "{\"refresh_interval\": \"1s\"}");
        return index;
    }

    @Test
    void aDomainIsReadWithTheUsualCredentialsWhichAreNeverSaved() throws IOException {
        property("aws.accessKeyId", AwsGateway.KEY_ID);
        property("aws.secretAccessKey", AwsGateway.SECRET);
        property("aws.sessionToken", AwsGateway.TOKEN);
        String index = Rig.numbered(es, 2, 50);
        es.put("/" + index + "/_alias/" + index + "%2B%E6%97%A5%E5%BF%97", "{}");
        behind("es", "")
                .unset(SourceKeys.AWS_PROFILE)
                .from(index + "+日志,absent-*", Model.UNIQUE)
                .copiesExactly(50);
        for (Path file : rig.stateFiles(".*")) {
            assertFalse(Files.readString(file, StandardCharsets.ISO_8859_1).contains("stand-in/"), file::toString);
        }
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void aCollectionIsReadByPointInTimeAndLaterRepaired(Model model) {
        String index = inCollection(3, 130);
        CopiedTable table = behind("aoss", "reader").from(index, model).copiesExactly(130);
        assertEquals(Verdict.EQUAL, table.verdict().verdict());
        assertTrue(Rig.reports(table, SourceCode.STATISTICS_NOT_OFFERED));
        assertEquals(0, es.get("/_search/point_in_time/_all").path("pits").size());

        Rig.write(es, index, 131, 131);
        es.put("/" + index + "/_doc/1", Rig.document(132));
        es.delete("/" + index + "/_doc/2?refresh");
        rig.set(CutoverKeys.DELETES, true).endsAs(Verdict.EQUAL);
        assertEquals(Rig.upTo(132).subList(2, 132), rig.numbers());
    }

    @Test
    void aLostPageIsAskedForAgainAndALostPointInTimeIsOpenedAnew() {
        Predicate<FaultyProxy.Request> later = request -> request.body().contains("search_after");
        Rule page = rig.proxy.on(later, HttpFault.loseReply());
        Rule context = rig.proxy.on(
                later, HttpFault.reply(404, "{\"error\": {\"type\": \"search_context_missing_exception\"}}"));
        behind("aoss", "reader").from(inCollection(2, 90), Model.DUPLICATE).copy();
        assertEquals(List.of(1, 1), List.of(page.fired(), context.fired()));
        assertEquals(Rig.upTo(90), rig.numbers());
    }

    @Test
    void aCollectionIsFilteredByTheQueryAndByAnAlias() {
        String index = inCollection(2, 60);
        es.put("/" + index + "/_alias/few_" + index, "{\"filter\": {\"range\": {\"n\": {\"lte\": 45}}}}");
        behind("aoss", "reader")
                .from("few_" + index, Model.UNIQUE)
                .set(CopyKeys.QUERY, "NOT n:45")
                .copiesExactly(44);
    }

    @ParameterizedTest
    @CsvSource({
        "es, stale, AWS_SIGNATURE_REFUSED",
        "aoss, stale, AWS_COLLECTION_FORBIDDEN",
        "es, absent, AWS_CREDENTIALS_MISSING",
        "es, role, AWS_LOGIN_UNSUPPORTED"
    })
    void aRefusalNamesItsCauseAndNoSecret(String service, String profile, ClusterCode code) {
        assertFalse(behind(service, profile).fails(code).contains("stand-in/"));
        assertEquals(List.of(), rig.doris.tables());
    }

    @Test
    void settingsThatAreMissingOrClashAreNamed() {
        behind("es", "reader").set(SourceKeys.USER, "someone").fails(ClusterCode.SEVERAL_LOGINS);
        rig.unset(SourceKeys.USER).unset(SourceKeys.AWS_REGION).fails(ClusterCode.AWS_REGION_NEEDED);
        rig.unset(SourceKeys.AWS_SERVICE).unset(SourceKeys.AWS_PROFILE).fails(ClusterCode.AWS_SIGNATURE_NEEDED);
    }
}
