package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.Rule;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.LoadFault;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Other servers than OpenSearch; above all version 5, which has no {@code _seq_no} and is scrolled. */
@Timeout(300)
class ServerVersionsTest {
    private static final Predicate<FaultyProxy.Request> NEXT_PAGE =
            request -> request.method().equals("POST") && request.target().equals("/_search/scroll");

    @TempDir
    Path folder;

    private static String fill(SearchServer es, boolean typed, int count) {
        String mapping = typed ? "{\"doc\": " + Rig.MAPPING + "}" : Rig.MAPPING;
        String index = es.createIndex(
                "old",
                "{\"settings\": {\"number_of_shards\": 2, \"number_of_replicas\": 1}, \"mappings\": " + mapping + "}");
        Rig.write(es, index, 1, count);
        return index;
    }

    @ParameterizedTest
    @CsvSource({"ELASTICSEARCH_6, true", "ELASTICSEARCH_8, false"})
    void copiesAndCatchesUpByWindows(SearchServers version, boolean typed) {
        SearchServer es = version.get();
        String index = fill(es, typed, 50);
        try (Rig<Doris> rig = new Rig<>(es, Doris.open(), folder)) {
            rig.from(index, Model.UNIQUE).copiesExactly(50);
            Rig.write(es, index, 41, 60);
            assertEquals(20, rig.copy().loadedNow());
            Rig.write(es, index, 55, 60);
            Rig.write(es, index, 55, 60);
            assertEquals(6, rig.copy().loadedNow());
            assertEquals(Rig.upTo(60), rig.numbers());
        }
    }

    @Test
    void aUserWhoMayOnlyReadCanCopy() {
        SearchServer es = SearchServers.ELASTICSEARCH_7.get();
        String index = fill(es, false, 50);
        try (Rig<Doris> rig = new Rig<>(es, Doris.open(), folder)) {
            rig.set(SourceKeys.URL, es.url()).set(SourceKeys.CA_CERT, es.caFile());
            rig.set(SourceKeys.USER, SearchServer.READER.user())
                    .set(SourceKeys.PASSWORD, SearchServer.READER.password());
            rig.from(index, Model.DUPLICATE).copiesExactly(50);
        }
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void aScrollStartsAgainAfterAnyFault(Model model) {
        SearchServer es = SearchServers.ELASTICSEARCH_5.get();
        String index = fill(es, true, 200);
        try (Rig<Doris> rig = new Rig<>(es, Doris.open(), folder)) {
            List<Rule> rules = Stream.of(
                            HttpFault.before(() -> es.delete("/_search/scroll/_all")),
                            HttpFault.loseReply(),
                            HttpFault.timedOut())
                    .map(fault -> rig.proxy.on(NEXT_PAGE, fault).after(2))
                    .toList();
            rig.from(index, model).set(CopyKeys.READERS, 1).copiesExactly(200);
            rules.forEach(rule -> assertEquals(1, rule.fired()));
        }
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void aScrollThatWasCancelledStartsAgain(Model model) {
        SearchServer es = SearchServers.ELASTICSEARCH_5.get();
        String index = fill(es, true, 400);
        try (Rig<DorisDouble> rig = new Rig<>(es, Doris.openDouble(), folder)) {
            Rule third = rig.doris.onLoad(LoadFault.hang()).after(2);
            if (model == Model.DUPLICATE) {
                rig.set(TableKeys.PARTITION_FIELD, "at");
            }
            rig.from(index, model).set(CopyKeys.LOADERS, 1).cancelWhen(() -> third.fired() > 0);
            rig.doris.abortOpenLoads();
            rig.copiesExactly(400);
            assertEquals(
                    model == Model.DUPLICATE, !rig.doris.statements("^DELETE").isEmpty());
        }
    }

    @Test
    void catchesUpByADateFieldIntoAUniqueTableOnly() {
        SearchServer es = SearchServers.ELASTICSEARCH_5.get();
        String index = fill(es, true, 50);
        try (Rig<Doris> rig = new Rig<>(es, Doris.open(), folder)) {
            rig.from(index, Model.DUPLICATE).set(CopyKeys.CATCH_UP_FIELD, "at").fails(CopyCode.CATCH_UP_NEEDS_UNIQUE);
            rig.from(index, Model.UNIQUE).set(CopyKeys.CATCH_UP_OVERLAP, 10).copiesExactly(50);
            Rig.write(es, index, 51, 60);
            long again = rig.copy().loadedNow();
            assertTrue(again > 10 && again < 40, "the new ten and the overlap, not " + again);
            assertEquals(Rig.upTo(60), rig.numbers());
            rig.unset(CopyKeys.CATCH_UP_FIELD).unset(CopyKeys.CATCH_UP_OVERLAP).set(CopyKeys.VERIFY, false);
            assertTrue(Rig.reports(rig.copy(), SourceCode.CANNOT_CATCH_UP));
            rig.set(CopyKeys.FOLLOW, true).fails(CopyCode.FOLLOW_NEEDS_FIELD);
        }
    }
}
