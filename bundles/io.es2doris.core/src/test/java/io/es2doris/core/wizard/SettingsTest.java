package io.es2doris.core.wizard;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private final Settings settings = new Settings(Job.EMPTY);

    @Test
    void aValueThatDoesNotFitLeavesNoOlderValueBehind() {
        settings.type(TableKeys.REPLICAS, " 2 ");
        assertEquals(Optional.of(2), settings.job().get(TableKeys.REPLICAS));

        assertEquals(
                JobCode.BAD_VALUE,
                settings.type(TableKeys.REPLICAS, "2x").orElseThrow().code());
        assertEquals(Job.EMPTY, settings.job());
    }

    @Test
    void aListIsTypedWithCommasAndASecretKeepsItsSpaces() {
        settings.type(TableKeys.ARRAY_FIELDS, " tags，user.roles , ,");
        settings.type(SourceKeys.PASSWORD, " a b ");

        assertEquals(Optional.of(List.of("tags", "user.roles")), settings.job().get(TableKeys.ARRAY_FIELDS));
        assertEquals(" a b ", settings.text(SourceKeys.PASSWORD));
    }

    @ParameterizedTest
    @CsvSource({
        "https://search.example:9200/a/long/prefix/that/goes/on/and/on, source.url",
        "localhost:9200, source.url",
        "logs:ZXUtd2VzdC0xLmV4YW1wbGUkYWJjZGVmMDEyMzQ1Njc4OSRraWJhbmE=, source.cloud_id"
    })
    void theAddressBoxTakesAUrlOrACloudId(String typed, String key) {
        settings.type(SourceKeys.URL, "earlier");
        settings.type(SourceKeys.URL, typed);

        assertEquals(
                List.of(key), settings.job().keys().stream().map(Key::toString).toList());
        assertEquals(typed, settings.text(SourceKeys.URL));
    }

    @Test
    void aTablesFlagIsSetOnlyWhereItDiffersFromTheGeneralOne() {
        Key<Boolean> general = TableKeys.APPEND_ONLY;
        Key<Boolean> own = general.forIndex("logs");
        settings.turn(general, general, true);

        settings.turn(general, own, false);
        assertEquals(Optional.of(false), settings.job().get(own));
        settings.turn(general, own, true);
        assertEquals(List.of(general), settings.job().keys());
    }

    @Test
    void pairsMayBePastedFromDdl() {
        settings.typePairs(TableKeys.PROPERTY, "gone = 1");

        assertEquals(
                Optional.empty(),
                settings.typePairs(
                        TableKeys.PROPERTY,
                        "\"storage_medium\" = \"SSD\",\r\n\r\nreplication_allocation: tag.location.a: 1"));
        assertEquals(
                "storage_medium = SSD\nreplication_allocation = tag.location.a: 1", settings.pairs(TableKeys.PROPERTY));
        assertEquals(
                WizardCode.NOT_A_PAIR,
                settings.typePairs(TableKeys.PROPERTY, "lonely").orElseThrow().code());
    }

    @Test
    void aStatementEndsOnlyAtASemicolonThatEndsItsLine() {
        settings.typeStatements(CopyKeys.SQL_BEFORE, "SELECT 'a;b',\n  2; \r\nSELECT 3;");

        assertEquals(
                Optional.of(List.of("SELECT 'a;b',\n  2", "SELECT 3")),
                settings.job().get(CopyKeys.SQL_BEFORE));
    }

    @Test
    void aPathMayBeQuotedOrStartAtHome() {
        settings.type(SourceKeys.FILE, "\"~/my maps/a.json\" ");

        assertEquals(
                Optional.of(Path.of(System.getProperty("user.home"), "my maps", "a.json")),
                settings.job().get(SourceKeys.FILE));
    }
}
