package io.es2doris.core.text;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** That what is harmless survives. The command line's tests look for leaks. */
class SecretsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://es.example.com:9200/a/b",
                "fe1:8030, fe2:8030",
                "http://[::1]:9200",
                "https://${HOST}:${PORT}"
            })
    void aPlainAddressIsKept(String address) {
        assertEquals(address, Secrets.address(address));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DELETE FROM @table WHERE kind IN ('draft', 'spam') AND day < '2024-01-01'",
                "INSERT INTO log VALUES ('done', date_format(now(), '%Y-%m')) -- for the audit",
                "ALTER TABLE `it's` SET (\"replication_allocation\" = \"tag.location.default: 3\")",
                "ALTER TABLE @table MODIFY COMMENT 'orders of the shop'"
            })
    void anOrdinaryStatementIsKept(String sql) {
        assertEquals(sql, Secrets.statement(sql));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            jdbc:mysql://h:1/d?useSSL=false&k=v&user=u | jdbc:mysql://h:1/d?useSSL=false&k=#&user=u
            jdbc:sqlserver://h;k={a;b};encrypt=true    | jdbc:sqlserver://h;k=#;encrypt=true
            mongodb://u:a@b@h:1/d?authSource=admin     | mongodb://u:#@h:1/d?authSource=admin
            jdbc:oracle:thin:@h:1521:x                 | jdbc:oracle:thin:@h:1521:x
            """)
    void anAddressKeepsWhatMakesItWork(String address, String expected) {
        assertEquals(expected, Secrets.inAddress(address, secret -> "#"));
    }

    @Test
    void aReplyLosesEvenASecretThatWasCutShort() {
        assertEquals(
                "Syntax error near '… (line 1)", Secrets.reply("Syntax error near 'hunt (line 1)", "SET x 'hunter2'"));
    }
}
