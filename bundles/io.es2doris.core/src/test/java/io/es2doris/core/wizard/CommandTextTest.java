package io.es2doris.core.wizard;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTextTest {
    private static Job job(String yaml) throws MigrationException {
        return JobFile.parse("job", yaml, Map.of());
    }

    @Test
    void passwordsAreLeftToTheEnvironment() throws MigrationException {
        Job job = job(
                """
                doris: {execute: true, host: fe, password: two, database: shop}
                source: {url: "https://search:9200", user: ann, password: one, index: [orders, logs-*]}
                copy: {enabled: true}""");

        assertEquals(
                Optional.of(
                        "es2doris copy --es-url https://search:9200 --es-user ann --es-index 'orders,logs-*' --doris-host fe --doris-db shop"),
                CommandText.POSIX.withOptions(job));
        assertTrue(CommandText.instructions(job).contains("DORIS_PASSWORD, ES_PASSWORD"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "source: {api_key: secret}",
                "source: {url: 'https://ann:secret@search'}",
                "source: {verify_ssl: false}",
                "output: {table_prefix: '--help'}",
                "indices: {orders: {name: sales}}"
            })
    void whatNoUsualOptionSaysSafelyNeedsAFile(String yaml) throws MigrationException {
        assertEquals(Optional.empty(), CommandText.POSIX.withOptions(job(yaml)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "C:\\my maps\\a.json | true",
                "a&b | false",
                "price:>10 | false",
                "%PATH% | false",
                "$x | false",
                "a\"b | false",
                "C:\\maps\\ | false"
            })
    void onWindowsOnlyWhatBothShellsLeaveAloneIsQuoted(String value, boolean quoted) throws MigrationException {
        assertEquals(
                quoted ? Optional.of("es2doris convert --table-prefix \"" + value + "\"") : Optional.empty(),
                CommandText.WINDOWS.withOptions(Job.EMPTY.with(JobKeys.TABLE_PREFIX, value)));
    }

    @Property(tries = 40, seed = "7")
    void aRealShellHandsOverEachValueAsTyped(
            @ForAll
                    @StringLength(min = 1, max = 8)
                    @Chars({'a', ' ', '\'', '"', '$', '`', '\\', '*', '\n', '~', '#', '(', '!', '='})
                    String value)
            throws Exception {
        assumeTrue(CommandText.ofThisSystem() == CommandText.POSIX, "needs sh");
        String command = CommandText.POSIX
                .withOptions(Job.EMPTY.with(SourceKeys.USER, value))
                .orElseThrow();

        Process shell = new ProcessBuilder("sh", "-c", "es2doris() { printf '%s|' \"$@\"; }; " + command).start();

        assertEquals(
                "convert|--es-user|" + value + "|",
                new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
    }
}
