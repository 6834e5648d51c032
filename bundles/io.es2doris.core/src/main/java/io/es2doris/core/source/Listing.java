package io.es2doris.core.source;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.settings.Job;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.function.Predicate;

/**
 * Everything that a source offers, for a user to choose from.
 *
 * @param chosen the entries that the job's own patterns take
 * @param diagnostics what opening the source found
 */
public record Listing(List<Catalog.Entry> entries, List<Catalog.Entry> chosen, List<Diagnostic> diagnostics) {
    public static final Listing EMPTY = new Listing(List.of(), List.of(), List.of());

    public Listing {
        entries = List.copyOf(entries);
        chosen = List.copyOf(chosen);
        diagnostics = List.copyOf(diagnostics);
    }

    public static Listing of(Catalog catalog, Job job, Progress progress) throws MigrationException {
        Selection selection = new Selection(job);
        List<String> remote = Lists.filter(selection.patterns(), pattern -> pattern.contains(":"));
        List<Catalog.Entry> entries = catalog.list(Lists.concat(List.of("*"), remote), progress);
        Predicate<String> named = Glob.anyOf(selection.patterns());
        List<Catalog.Entry> matched = Lists.filter(entries, entry -> named.test(entry.name()));
        return new Listing(entries, selection.choose(matched, passedOver -> {}), catalog.diagnostics());
    }
}
