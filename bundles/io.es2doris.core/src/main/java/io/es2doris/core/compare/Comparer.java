package io.es2doris.core.compare;

import io.es2doris.core.compare.Finding.Kind;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.document.Document;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.Row;
import io.es2doris.core.row.RowConverter;
import io.es2doris.core.source.DocumentSet;
import io.es2doris.core.types.Model;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The three ways of holding a table against its documents: all of them, a sample, or those of given ids. */
final class Comparer {
    private static final long MEMORY = 32 << 20;
    private static final int IDS_PER_QUERY = 1000;

    private final TablePlan plan;
    private final StoredRows stored;
    private final DocumentSet documents;
    private final VerifyOptions options;
    private final Set<String> refused;
    private final Progress progress;
    private final RowConverter converter;
    private final AddedColumns comparison;
    private final Entries whole;

    Comparer(
            TablePlan plan,
            StoredRows stored,
            DocumentSet documents,
            VerifyOptions options,
            Set<String> refused,
            Progress progress) {
        this.plan = plan;
        this.stored = stored;
        this.documents = documents;
        this.options = options;
        this.refused = refused;
        this.progress = progress;
        converter = new RowConverter(plan, options.limits());
        comparison = new AddedColumns(plan.columns(), converter, new RowComparison(plan.columns(), stored.printing()));
        whole = new Entries(plan, true);
    }

    /** The two counts are only for showing progress. */
    void all(boolean withValues, long documentCount, long rowCount, Findings findings) throws MigrationException {
        Entries entries = withValues ? whole : new Entries(plan, false);
        try (Pairing pairing = pairing(withValues, findings)) {
            progress.begin(Step.READ_BACK, plan.name(), rowCount);
            StoredRows.Sink hold = row -> {
                pairing.addRow(row);
                progress.advance(1);
            };
            stored.readAll(entries, hold, progress);
            progress.begin(Step.COMPARE, plan.name(), documentCount);
            DocumentSet.Sink show = document -> {
                show(document, entries, pairing, findings);
                progress.advance(1);
            };
            documents.readAll(show, progress);
            pairing.finish(progress);
            findings.rows = pairing.rows();
        }
        findings.compared = withValues ? findings.compared : 0;
    }

    /** Everything that either side has under these ids. */
    void ids(Collection<String> ids, Findings findings) throws MigrationException {
        try (Pairing pairing = pairing(true, findings)) {
            stored.find(ids, whole, pairing::addRow, progress);
            documents.find(ids, document -> show(document, whole, pairing, findings), progress);
            pairing.finish(progress);
            findings.rows = pairing.rows();
        }
    }

    /** Adds only these kinds of fault, and the number compared. */
    void sample(Set<Kind> wanted, Findings findings) throws MigrationException {
        if (options.sample() > 0) {
            progress.begin(Step.COMPARE, plan.name(), options.sample());
            Sample sample = new Sample(wanted, findings);
            documents.sample(options.sample(), options.seed(), sample, progress);
            sample.check();
        }
    }

    private Pairing pairing(boolean withValues, Findings findings) {
        Matches.Rules rules = new Matches.Rules(
                plan.layout().model() == Model.UNIQUE, refused, withValues ? comparison : (document, row) -> List.of());
        return new Pairing(new Matches(rules, findings), MEMORY);
    }

    private void show(Document document, Entries entries, Pairing pairing, Findings findings)
            throws MigrationException {
        Optional<Entry> entry = expected(document, entries);
        if (entry.isPresent()) {
            pairing.addDocument(entry.get());
        } else {
            findings.reject(document);
        }
        findings.documents++;
    }

    private Optional<Entry> expected(Document document, Entries entries) {
        Row row = converter.convert(document);
        return row.reject().isPresent()
                ? Optional.empty()
                : Optional.of(entries.<RuntimeException>of((place, column) -> row.text(column)));
    }

    /** Looks the rows of sampled documents up, a batch at a time. */
    private final class Sample implements DocumentSet.Sink {
        private final Set<Kind> wanted;
        private final Findings findings;
        private final List<Entry> batch = new ArrayList<>();
        private long weight;

        Sample(Set<Kind> wanted, Findings findings) {
            this.wanted = wanted;
            this.findings = findings;
        }

        @Override
        public void accept(Document document) throws MigrationException {
            Optional<Entry> entry = expected(document, whole);
            entry.ifPresent(batch::add);
            weight += entry.map(Entry::weight).orElse(0L);
            progress.advance(1);
            if (batch.size() == IDS_PER_QUERY || weight > MEMORY / 2) {
                check();
            }
        }

        void check() throws MigrationException {
            if (batch.isEmpty()) {
                return;
            }
            Set<String> ids = batch.stream().map(Entry::id).collect(Collectors.toSet());
            Findings suspected = new Findings();
            try (Pairing pairing = pairing(true, suspected)) {
                stored.find(ids, whole, pairing::addRow, progress);
                for (Entry entry : batch) {
                    pairing.addDocument(entry);
                }
                pairing.finish(progress);
            }
            findings.compared += suspected.compared;
            batch.clear();
            weight = 0;
            if (wanted.stream().anyMatch(kind -> suspected.count(kind) > 0)) {
                // The source may hold an id twice, or have changed since: ask it for all that it has under these.
                Findings confirmed = findings.branch(wanted);
                ids(ids, confirmed);
                wanted.forEach(kind -> findings.take(confirmed, kind));
            }
        }
    }
}
