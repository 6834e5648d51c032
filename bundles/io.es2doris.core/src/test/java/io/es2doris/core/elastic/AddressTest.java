package io.es2doris.core.elastic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.MigrationException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
    @ParameterizedTest(name = "[{0}]")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            http://localhost:9200                  | http://localhost:9200        | localhost | 9200
            '  https://es.example.com/  '          | https://es.example.com       | es.example.com | 443
            HTTP://es/search/v1//                  | HTTP://es/search/v1          | es        | 80
            http://es:9200/?pretty                 | http://es:9200               | es        | 9200
            http://es_node_1:9200/a_b              | http://es_node_1:9200/a_b    | es_node_1 | 9200
            http://[::1]                           | http://[::1]                 | ::1       | 80
            http://[::1]:9200                      | http://[::1]:9200            | ::1       | 9200
            https://bob:p@ss w:rd@es:9243/prefix   | https://es:9243/prefix       | es        | 9243
            """)
    void readsAddressesAsPeopleTypeThem(String typed, String shown, String host, int port) throws Exception {
        Address address = Address.parse("source.url", typed);
        assertEquals(
                List.of(shown, host, port),
                List.of(
                        address.toString(),
                        address.hostAndPort().getHostString(),
                        address.hostAndPort().getPort()));
    }

    @ParameterizedTest(name = "[{0}]")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            localhost:9200                   | URL_WITHOUT_SCHEME
            bob:hunter2@localhost:9200       | URL_WITHOUT_SCHEME
            htp://bob:hunter2@localhost      | URL_WITHOUT_SCHEME
            localhost?token=hunter2          | URL_WITHOUT_SCHEME
            ''                               | URL_WITHOUT_SCHEME
            http://bob:hunter2@local host    | URL_INVALID
            http://bob:hunter2               | URL_INVALID
            bob:hunter2/es:9200              | URL_WITHOUT_SCHEME
            http://es:92000                  | URL_INVALID
            http://a:9200,http://b:9200      | URL_INVALID
            http://es_node:92000             | URL_INVALID
            http://es_node:9_00              | URL_INVALID
            socks5://es:9200                 | URL_WITHOUT_SCHEME
            http://                          | URL_INVALID
            http://bob:hunter2/x@es          | URL_AMBIGUOUS
            http://bob:x#hunter2@es          | URL_AMBIGUOUS
            """)
    void refusesOthersWithoutRepeatingASecret(String typed, ClusterCode code) {
        MigrationException failure = assertThrows(MigrationException.class, () -> Address.parse("source.url", typed));
        assertEquals(code, failure.diagnostic().code());
        assertFalse(failure.getMessage().contains("hunter2"), failure.getMessage());
        assertNull(failure.getCause());
    }

    @Test
    void takesCredentialsFromTheUrl() throws Exception {
        assertEquals(
                Credentials.basic("bob", "a/b+c%@").header(),
                Address.parse("", "http://bob:a%2Fb+c%@@es").credentials().header());
    }

    @Property(seed = "1", tries = 500)
    void noPasswordInAUrlIsEverShown(
            @ForAll @StringLength(max = 6) String before, @ForAll @StringLength(max = 6) String after) {
        String shown;
        try {
            shown = Accesses.to("https://bob:" + before + "hunter2" + after + "@es:9200")
                    .toString();
        } catch (MigrationException refused) {
            shown = refused.getMessage();
        }
        assertFalse(shown.contains("hunter2"), shown);
    }

    @ParameterizedTest(name = "[{0}]")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            cloud.example$abc$kib           | https://abc.cloud.example
            cloud.example:9243$abc$kib      | https://abc.cloud.example:9243
            cloud.example:9243$abc:9244$kib | https://abc.cloud.example:9244
            cloud.example$abc               | https://abc.cloud.example
            """)
    void decodesACloudId(String content, String url) throws Exception {
        String encoded = Base64.getEncoder().encodeToString(content.getBytes(StandardCharsets.UTF_8));
        assertEquals(url, Address.ofCloudId("", "my:deployment:" + encoded).toString());
        assertEquals(url, Address.ofCloudId("", encoded + "\n").toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "label:", "label:***", "label:bm8gZG9sbGFy", "https://es.example.com"})
    void refusesWhatIsNoCloudId(String typed) {
        assertTrue(assertThrows(MigrationException.class, () -> Address.ofCloudId("", typed))
                .is(ClusterCode.CLOUD_ID_INVALID));
    }
}
