package io.es2doris.core.state;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.source.Checkpoint;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.source.Window;
import java.lang.reflect.RecordComponent;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JournalFormatTest {
    /** A change here needs a new version of the format, and a way to read the old. */
    @Test
    void theNamesOfTheRecordsStay() {
        Stream<Class<?>> parts = Stream.of(
                Terms.class,
                Terms.Table.class,
                Terms.Shape.class,
                IndexLife.class,
                Batch.class,
                Batch.Lane.class,
                Window.class,
                Counts.class,
                Checkpoint.class,
                Pending.class,
                Pending.Span.class,
                RepairState.class,
                RepairState.Departure.class);
        assertEquals(
                """
                Advanced batch to loaded refused
                Amended terms
                Began run firstBatch terms
                Corrected shard checkpoint
                Dropped batch
                Met indices
                Noted state
                Postponed batch to
                Ran step
                Reborn index noticed
                Rewound slice
                Scrolled slice mark
                Sending batch to rows label expires
                Settled batch
                Snapshot began nextBatch steps indices checkpoints pending scrolls marks tally repairs
                Spooled batch
                """,
                Stream.of(JournalEntry.class.getPermittedSubclasses())
                        .map(kind -> kind.getSimpleName() + " " + components(kind))
                        .sorted()
                        .collect(Collectors.joining()));
        assertEquals(
                """
                source address subset settings table
                model keys zone skipped columns children
                name type nullable content
                index uuid history birth
                number lines tuples windows slice tally
                bytes rows checksum
                shard from to documents holes allHoles
                read loaded rejected rescues
                covered holes allHoles documents
                batch offset loaded refused postponed inDoubt
                from to
                journals departures adrift versionBase inDoubt claims
                successor noticed batch
                """,
                parts.map(JournalFormatTest::components).collect(Collectors.joining()));
    }

    private static String components(Class<?> type) {
        return Stream.of(type.getRecordComponents())
                .map(RecordComponent::getName)
                .collect(Collectors.joining(" ", "", "\n"));
    }
}
