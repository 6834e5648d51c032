package io.es2doris.core.repair;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.es2doris.core.compare.Comparison;
import io.es2doris.core.compare.Repairs;
import io.es2doris.core.compare.Tally;
import io.es2doris.core.compare.Verification;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConsentTest {
    @ParameterizedTest(name = "{0} {1} of 10,000 under {2}: {3}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            10000 | MEND        | nothing  | done
            10000 | FLEETING    | nothing  | done
            1     | DELETED     | nothing  | left
            1000  | DELETED     | mirror   | done
            1001  | DELETED     | mirror   | asked
            1001  | DELETED     | accepted | done
            10000 | DELETED     | deletes  | done
            1001  | DELETED     | followed | asked
            1000  | LEFT_BEHIND | deletes  | done
            1001  | LEFT_BEHIND | deletes  | asked
            1001  | LEFT_BEHIND | nothing  | left
            1000  | OVERWRITE   | nothing  | done
            1001  | OVERWRITE   | deletes  | asked
            """)
    void aRepairAsksBeforeItTakesMoreThanATenth(int count, Repairs.Kind kind, String given, String expected)
            throws MigrationException {
        Job job = Job.EMPTY
                .with(CutoverKeys.DELETES, given.equals("deletes") || given.equals("followed"))
                .with(CopyKeys.MIRROR_DELETES, given.equals("mirror") || given.equals("accepted"))
                .with(CopyKeys.ACCEPT_REMOVAL, given.equals("accepted"));
        Consent consent = Consent.of(job, !given.equals("followed"));
        Verification found = Verification.notChecked(new TableRef("d", "t"), "s", Instant.EPOCH, List.of())
                .with(Map.of(Tally.ROWS, 10_000L), List.of());

        try (Comparison.Outcome outcome = new Comparison.Outcome(found, new Repairs())) {
            for (int i = 0; i < count; i++) {
                outcome.repairs().add(kind, List.of());
            }
            boolean asks = consent.question(outcome).isPresent();
            assertEquals(expected, consent.allowed(outcome).contains(kind) && !asks ? "done" : asks ? "asked" : "left");
            assertFalse(asks && consent.allowed(outcome).contains(kind));
        }
    }
}
