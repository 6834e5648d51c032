package io.es2doris.core.source.cluster;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.settings.Part;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.source.Intake;
import io.es2doris.core.source.Position;
import io.es2doris.core.source.ReadRequest;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.source.Subset;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Makes sure that a source's indices are the ones that the position's checkpoints were taken from. */
record Lineage(Searcher searcher, Subset subset, ReadRequest request, Intake intake) {
    private static final Texts TEXTS = Texts.beside(Lineage.class);
    private static final Pattern ROLLED_OVER = Pattern.compile(".*-\\d{6}");
    private static final int NAMES_SHOWN = 3;

    /** The indices to read; those that are new are recorded. */
    IndexSet check() throws MigrationException {
        Map<String, IndexLife> known = intake.position().indices();
        IndexSet family = IndexSet.of(searcher, request.source(), known, intake.tasks());
        List<IndexLife> arrivals = new ArrayList<>();
        for (Index index : family.indices()) {
            IndexLife before = known.get(index.name());
            if (before == null) {
                arrivals.add(index.life());
            } else {
                requireSameLife(index, before);
            }
            if (index.life().uuid().isEmpty()) {
                intake.report(SourceCode.INDEX_LIFE_UNKNOWN.at(index.name()));
            }
        }
        if (!known.isEmpty()) {
            requireSameSource(family, known, arrivals);
        }
        for (Map.Entry<Index, String> copy : family.copies().entrySet()) {
            requireOriginalWasRead(copy.getKey(), copy.getValue());
            intake.report(SourceCode.INDEX_IS_A_COPY.at(copy.getKey().name(), copy.getValue()));
        }
        if (!arrivals.isEmpty()) {
            intake.met(arrivals);
        }
        return family;
    }

    private void requireSameLife(Index index, IndexLife before) throws MigrationException {
        index.requireSameLife(before);
        Position read = intake.position();
        boolean sequenced = index.member().sequenced();
        for (SearchTarget shard : index.shardsIn(Part.WHOLE)) {
            boolean scrolled = read.mark(shard.key()).isPresent()
                    || !read.batchesOf(shard.key()).isEmpty();
            if (sequenced ? scrolled : !read.checkpoint(shard.key()).covered().isEmpty()) {
                List<String> ways = List.of(
                        TEXTS.get("terms.unsequenced", index.name()), TEXTS.get("terms.sequenced", index.name()));
                throw SourceCode.SOURCE_CHANGED.failure(
                        request.table(), ways.get(sequenced ? 0 : 1), ways.get(sequenced ? 1 : 0));
            }
        }
    }

    /** Indices may come, and go for good, as under rollover and retention; they may not be exchanged. */
    private void requireSameSource(IndexSet family, Map<String, IndexLife> known, List<IndexLife> arrivals)
            throws MigrationException {
        Source source = request.source();
        List<Index> stayed = Lists.filter(family.indices(), index -> known.containsKey(index.name()));
        boolean recognised =
                stayed.stream().anyMatch(index -> !index.life().uuid().isEmpty());
        String address = intake.position().address();
        if (!recognised && !address.equals(searcher.address())) {
            throw SourceCode.SOURCE_CHANGED.failure(
                    request.table(),
                    TEXTS.get("terms.address", address),
                    TEXTS.get("terms.address", searcher.address()));
        }
        if (source.kind() != Source.Kind.ALIAS && source.kind() != Source.Kind.INDEX) {
            return;
        }
        Set<String> departed = new TreeSet<>(known.keySet());
        departed.removeAll(
                source.kind() == Source.Kind.ALIAS
                        ? IndexSet.behind(searcher, source, intake.tasks())
                        : source.indices());
        boolean exchanged = stayed.isEmpty()
                && arrivals.stream()
                        .anyMatch(life -> !ROLLED_OVER.matcher(life.index()).matches());
        boolean unkeyed = !arrivals.isEmpty() && !request.keepsIndex();
        Set<String> lost =
                exchanged || unkeyed ? known.keySet() : IndexSet.existing(searcher, departed, intake.tasks());
        // A lifecycle policy moves the alias to the shrunk or mounted copy before it deletes the original.
        List<String> unexplained = lost.stream()
                .filter(name -> !family.copies().containsValue(name))
                .sorted()
                .toList();
        if (!unexplained.isEmpty()) {
            throw SourceCode.ALIAS_REPOINTED.failure(source.name(), Texts.list(unexplained, NAMES_SHOWN));
        }
    }

    /** Writes that reached an index after its last round, and then only its shrunk copy, must not be lost unseen. */
    private void requireOriginalWasRead(Index copy, String original) throws MigrationException {

        if (request.source().indices().contains(original)
                || !subset.part().isWhole()
                || !copy.member().sequenced()) {
            return;
        }
        long read = intake.position().checkpoints().entrySet().stream()
                .filter(shard -> shard.getKey().startsWith(original + "/"))
                .mapToLong(shard -> shard.getValue().documents())
                .sum();
        long held = 0;
        for (SearchTarget shard : copy.shardsIn(Part.WHOLE)) {
            held += searcher.count(shard, subset, intake.tasks());
        }
        if (held > read) {
            throw SourceCode.ORIGINAL_LEFT_EARLY.failure(copy.name(), original, Texts.count(held), Texts.count(read));
        }
    }
}
