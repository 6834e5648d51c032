package io.es2doris.core.source.cluster;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.settings.Part;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.source.Intake;
import io.es2doris.core.source.Position;
import io.es2doris.core.source.ReadRequest;
import io.es2doris.core.source.SourceCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Holds a source's indices against the ones that the position's checkpoints were taken from. */
record Lineage(Searcher searcher, ReadRequest request, Intake intake) {

    private static final int NAMES_SHOWN = 3;

    /** The indices to read; those that are new, or new again, are recorded. */
    IndexSet check() throws MigrationException {
        Map<String, IndexLife> known = intake.position().indices();
        IndexSet family = IndexSet.of(searcher, request.source(), known, request.repairable(), intake.tasks());
        family.requireSameCluster(request.table(), intake.position(), searcher.address());
        if (!known.isEmpty() && !request.keepsIndex() && family.indices().size() > 1) {
            throw SourceCode.ALIAS_REPOINTED.failure(
                    request.source().name(), Texts.list(request.source().indices(), NAMES_SHOWN));
        }
        List<IndexLife> arrivals = new ArrayList<>();
        for (Index index : family.indices()) {
            IndexLife before = known.get(index.name());
            if (before == null && (known.isEmpty() || request.keepsIndex())) {
                arrivals.add(index.life());
            } else if (before == null || !index.mayBe(before) || isReadAnotherWay(index)) {
                if (!request.repairable()) {
                    throw SourceCode.INDEX_RECREATED.failure(index.name());
                }
                intake.reborn(index.life());
            }
        }
        family.diagnostics().forEach(intake::report);
        if (!arrivals.isEmpty()) {
            intake.met(arrivals);
        }
        return family;
    }

    /** As after an upgrade of the cluster, from which on searches give sequence numbers. */
    private boolean isReadAnotherWay(Index index) {
        Position read = intake.position();
        return index.shardsIn(Part.WHOLE).stream()
                .map(SearchTarget::key)
                .anyMatch(shard -> index.member().sequenced()
                        ? read.mark(shard).isPresent() || !read.batchesOf(shard).isEmpty()
                        : !read.checkpoint(shard).covered().isEmpty());
    }
}
