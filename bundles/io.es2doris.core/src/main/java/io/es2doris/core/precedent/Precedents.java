package io.es2doris.core.precedent;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.Sessions;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.plan.TableNames;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.source.Families;
import io.es2doris.core.source.KnownTables;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.state.Terms;
import io.es2doris.core.types.Precedent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Joins dated indices into families, and finds the table that each source has already. That table keeps its name and its
 * grouping, whatever today's defaults are.
 */
public final class Precedents implements KnownTables {
    private static final int NAMES_SHOWN = 3;

    private final Job job;
    private final CopyState state;
    private final Optional<Sessions> doris;
    private @Nullable Set<String> tablesInDoris;

    /** @param doris none where the work has no other need of Doris, and only the journals are asked */
    public Precedents(Job job, CopyState state, Optional<Sessions> doris) {
        this.job = job;
        this.state = state;
        this.doris = doris.filter(any -> job.has(JobKeys.DATABASE) && !job.has(CopyKeys.TO_DIR));
    }

    /** The sources, with each family in the place of its first index. */
    @Override
    public List<Source> join(List<Source> sources, Consumer<Diagnostic> findings, Progress progress)
            throws MigrationException {
        Map<String, Source> joinedIn = new HashMap<>();
        for (Map.Entry<String, List<Source>> proposed :
                Families.unasked(job, sources).entrySet()) {
            List<Source> members = proposed.getValue();
            Source family = Source.merge(proposed.getKey(), members);
            String shown = Texts.list(family.indices(), NAMES_SHOWN);
            if (!job.has(JobKeys.TABLES.of(family.name())) && staysApart(family, members, progress)) {
                findings.accept(PlanCode.INDICES_KEPT_APART.at(family.name(), shown));
            } else {
                findings.accept(PlanCode.INDICES_JOINED.at(family.name(), shown));
                members.forEach(member -> joinedIn.put(member.name(), family));
            }
        }
        Set<String> placed = new HashSet<>();
        return sources.stream()
                .map(source -> joinedIn.getOrDefault(source.name(), source))
                .filter(source -> source.kind() != Source.Kind.FAMILY || placed.add(source.name()))
                .toList();
    }

    @Override
    public Precedent of(Source source, Progress progress) throws MigrationException {
        return find(source, progress).orElse(Precedent.NONE);
    }

    /** Where there are tables of both kinds, a few indices that were copied by name do not take the family apart. */
    private boolean staysApart(Source family, List<Source> members, Progress progress) throws MigrationException {
        int apart = 0;
        for (Source member : members) {
            apart += find(member, progress).isPresent() ? 1 : 0;
        }
        return apart > 0 && (find(family, progress).isEmpty() || (apart > 1 && 2 * apart >= members.size()));
    }

    private Optional<Precedent> find(Source source, Progress progress) throws MigrationException {
        Optional<String> chosen =
                job.get(JobKeys.TABLES.of(source.name())).or(() -> Plan.chosenName(job.forIndex(source.name())));
        String wished = chosen.orElse(job.text(JobKeys.TABLE_PREFIX) + source.name());
        Set<String> names = TableNames.possible(source.name(), wished, chosen.isPresent());
        for (String name : names) {
            Optional<Terms> terms = terms(name).filter(begun -> begun.source().equals(source.name()));
            if (terms.isPresent()) {
                // A restart forgets the journal, but still fills the table.
                boolean forgotten = job.isOn(CopyKeys.RESTART);
                return Optional.of(
                        forgotten
                                ? inDoris(source, name, progress).orElse(Precedent.named(name))
                                : TableTraits.of(name, terms.get().table()));
            }
        }
        for (String name : names) {
            Optional<Precedent> table = inDoris(source, name, progress);
            if (table.isPresent()) {
                return table;
            }
        }
        return Optional.empty();
    }

    /** A journal that cannot be read says why when its table is copied. */
    private Optional<Terms> terms(String table) {
        try {
            return state.copied(table).map(Ledger::terms);
        } catch (MigrationException unreadable) {
            return Optional.empty();
        }
    }

    private Optional<Precedent> inDoris(Source source, String name, Progress progress) throws MigrationException {
        if (doris.isEmpty()) {
            return Optional.empty();
        }
        String database = job.text(JobKeys.DATABASE);
        if (tablesInDoris == null) {
            tablesInDoris = doris.get().repeatable(session -> session.tables(database), progress);
        }
        return tablesInDoris.contains(name)
                ? doris.get()
                        .repeatable(
                                session -> TableTraits.read(session, new TableRef(database, name), source), progress)
                : Optional.empty();
    }
}
