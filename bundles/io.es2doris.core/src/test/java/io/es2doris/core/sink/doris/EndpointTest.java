package io.es2doris.core.sink.doris;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.es2doris.core.diagnostic.MigrationException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            fe                        | [http://fe:8030]
            a:1, b:2                  | [http://a:1, http://b:2]
            HTTPS://doris.test/under/ | [https://doris.test:443/under]
            [::1]:8040                | [http://[::1]:8040]
            """)
    void readsAddressesAsUsersTypeThem(String text, String expected) throws MigrationException {
        assertEquals(expected, Endpoint.parse(List.of(text), 8030).toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "fe:0", "fe:99999", "ftp://fe", "http://root:secret@fe:8030", "fe?x=1"})
    void refusesOthersWithoutShowingAPassword(String text) {
        MigrationException refusal = assertThrows(MigrationException.class, () -> Endpoint.parse(List.of(text), 8030));
        assertFalse(refusal.getMessage().contains("secret"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "root:@", "root:p@ss/w:rd #?@", "root:x/api/a/b/_stream_load@"})
    void aRedirectLosesItsCredentials(String credentials) {
        assertEquals(
                Optional.of(Endpoint.plain("10.0.0.5", 8040)),
                Endpoint.ofRedirect("http://" + credentials + "10.0.0.5:8040/api/db/t/_stream_load?"));
    }
}
