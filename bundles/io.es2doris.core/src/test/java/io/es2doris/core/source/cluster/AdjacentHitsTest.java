package io.es2doris.core.source.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.node.MissingNode;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.SearchPage;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdjacentHitsTest {
    /** Runs of these lengths, with a gap after each. */
    private static int[] positions(List<Integer> lengths) {
        return IntStream.range(0, lengths.size())
                .flatMap(run -> IntStream.range(run * 100_000, run * 100_000 + lengths.get(run)))
                .toArray();
    }

    private static List<Integer> numbers(String text) {
        return Stream.of(text.split(" ", -1))
                .filter(word -> !word.isEmpty())
                .map(Integer::valueOf)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            ''                   | ''
            5000                 | ''
            5000 5000            | 5000 5000
            47 47                | ''
            47 48                | 47 48
            1 2 100 3 4 5 100 6  | 3 100 12 100 6
            48 47 47 47 47 47 47 47 47 47    | 48 423
            48 47 47 47 47 47 47 47 47 47 47 | ''
            """)
    void longRunsGetSearchesOfTheirOwnWhereThatPays(String runs, String pieces) {
        int[] positions = positions(numbers(runs));
        assertEquals(
                numbers(pieces),
                AdjacentHits.cut(positions).stream()
                        .map(piece -> piece.to() - piece.from())
                        .toList());
        int[] reversed = IntStream.range(0, positions.length)
                .map(i -> positions[positions.length - 1 - i])
                .toArray();
        assertEquals(!pieces.isEmpty(), AdjacentHits.areWorthCutting(reversed));
    }

    @Property(tries = 300, seed = "6")
    void thePiecesHoldEveryHitOnce(@ForAll @Size(max = 12) List<@IntRange(min = 1, max = 120) Integer> lengths) {
        int[] positions = positions(lengths);
        List<AdjacentHits.Piece> pieces = AdjacentHits.cut(positions);
        assertEquals(
                IntStream.range(0, pieces.isEmpty() ? 0 : positions.length)
                        .boxed()
                        .toList(),
                pieces.stream()
                        .flatMap(piece ->
                                IntStream.range(piece.from(), piece.to()).boxed())
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({
        "1 2 3, a1 b2 c3, true",
        "1 2 3, a1 b2, false",
        "1 2 3, a1 b2 b2, false",
        "1 2 3, a1 b2 d4, false",
        "1 2 1 2, a1 b2 c1 d2, true",
        "1 2 1 2, a1 b2 a1 b2, false"
    })
    void onlyTheListedDocumentsCount(String listed, String hits, boolean same) {
        List<Document> documents = Stream.of(hits.split(" ", -1))
                .map(hit -> new Document("i", hit, "", "", "", hit.charAt(1) - '0', new byte[0], 0, 0))
                .toList();
        SearchPage page = new SearchPage(MissingNode.getInstance(), documents, new int[0], false, new byte[0], 0);
        assertEquals(
                same,
                RunReader.isAsListed(
                        page, numbers(listed).stream().mapToLong(n -> n).toArray()));
    }
}
