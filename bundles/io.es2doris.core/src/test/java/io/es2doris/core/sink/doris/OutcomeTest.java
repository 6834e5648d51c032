package io.es2doris.core.sink.doris;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutcomeTest {
    @ParameterizedTest(name = "{1}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            LABEL_TAKEN | Label [b-235] has already been used, relate to txn [7], status [VISIBLE].
            LABEL_TAKEN | Label [b] has already been used, relate to txn [7], status=[TXN_STATUS_VISIBLE]
            ABSENT    | [ANALYSIS_ERROR]tablet 10061 alive replica num 1 < load required replica num 2, alive backends: [10002]
            ABSENT    | [ANALYSIS_ERROR]There is no scanNode Backend available.[10002: in black list(send fragments failed)]
            ABSENT    | [ANALYSIS_ERROR]tablet 7 has no queryable replicas. err: replica 8's backend 1 does not exist or not alive
            ABSENT    | send fragments failed. io.grpc.StatusRuntimeException: UNAVAILABLE: Network closed for unknown reason
            ABSENT    | (127.0.0.1)[INTERNAL_ERROR]Failed to get query fragments context. Query may be timeout or be cancelled.
            ABSENT    | No backend available for load, please check the status of your backends.
            ABSENT    | Failed to commit txn 7, cause tablet 8 succ replica num 1 < load required replica num 2.
            ABSENT    | replication num is 3, available backend num is 2
            BUSY      | [CANCELLED][E-235]failed to init rowset builder
            BUSY      | [INTERNAL_ERROR][MEM_LIMIT_EXCEEDED]process memory
            BUSY      | [ANALYSIS_ERROR]current running txns on db 1 is 1000, larger than limit 1000
            DIVISIBLE | [CANCELLED][E-238]too many segments in rowset
            DIVISIBLE | [DATA_QUALITY_ERROR]too many filtered rows
            DIVISIBLE | Insert has filtered data in strict mode. first_error_msg: access denied has already been used
            DIVISIBLE | [DATA_QUALITY_ERROR]Reached max column size limit 2048
            REFUSED   | Access denied; you need (at least one of) the (LOAD) privilege(s)
            FAILED    | [ANALYSIS_ERROR]Exceeded the maximum children of an expression tree (10000).
            FAILED    | [INTERNAL_ERROR]failed to create directory: Permission denied
            UNKNOWN   | [ANALYSIS_ERROR]get tableList write lock timeout
            FAILED    | [INTERNAL_ERROR]tablet 4a-235-9f failed
            """)
    void readsDorisWords(Outcome.Kind kind, String message) {
        assertEquals(kind, Outcome.ofError(message).kind());
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource({
        "REFUSED, [ANALYSIS_ERROR]unknown table t",
        "ABSENT, [ANALYSIS_ERROR]no alive backend",
        "FAILED, [INTERNAL_ERROR]odd"
    })
    void withoutRowsOnlyTheRequestCanBeWrong(Outcome.Kind kind, String message) {
        assertEquals(kind, Outcome.ofError(message).withNoRows().kind());
    }
}
