package io.es2doris.cli;

import io.es2doris.core.api.Searching;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.query.input.RequestFile;
import io.es2doris.core.searches.SearchReply;
import io.es2doris.core.searches.SearchResult;
import io.es2doris.core.searches.SearchResults;
import io.es2doris.core.searches.SearchSettings;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.QueryKeys;
import io.es2doris.core.text.Lists;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

final class QueryCommand implements Command {

    @Override
    public String name() {
        return "query";
    }

    @Override
    public String description() {
        return "Translate Elasticsearch's searches into SQL, answer one, or compare both sides' answers.";
    }

    @Override
    public List<Key<?>> flags() {
        return Flags.usualAnd(
                QueryKeys.REQUEST,
                QueryKeys.LANGUAGE,
                QueryKeys.RUN,
                QueryKeys.COMPARE,
                JobKeys.FORMAT,
                JobKeys.TRUST,
                CopyKeys.STATE_DIR);
    }

    @Override
    public List<String> examples() {
        return List.of(
                "",
                "Translate for a mapping, with no server:",
                "  es2doris query --request search.json -i mapping.json",
                "Prove a slow log's searches on the tables that a database records:",
                "  es2doris query --request slowlog.json --doris-host doris1 --doris-db shop --compare");
    }

    @Override
    public Optional<Key<?>> required() {
        return Optional.of(QueryKeys.REQUEST);
    }

    @Override
    public Severity run(Job job, Terminal terminal) throws MigrationException {
        Path path = job.value(QueryKeys.REQUEST);
        if (job.isOn(QueryKeys.RUN) && job.isOn(QueryKeys.COMPARE)) {
            throw JobCode.COPY_OPTION_CLASH.failure(QueryKeys.RUN.option(), QueryKeys.COMPARE.option());
        }
        RequestFile file = path.toString().equals("-")
                ? SearchSettings.parse("stdin", terminal.input(), job)
                : SearchSettings.read(path, job);
        Progress progress = terminal.progress();
        Searching searching = new Searching(terminal.migration(job), terminal.environment(), progress);
        if (job.isOn(QueryKeys.RUN)) {
            SearchReply reply = searching.answer(file, progress);
            terminal.report("", reply.diagnostics());
            terminal.print(reply.json());
            return Severity.worstOf(reply.diagnostics());
        }
        SearchResults all = job.isOn(QueryKeys.COMPARE)
                ? searching.compare(file, Optional.empty(), progress)
                : searching.translate(file, progress);
        if (job.value(JobKeys.FORMAT) == JobKeys.Format.JSON) {
            terminal.report("", Severity.ERROR.among(all.diagnostics()));
            terminal.print(all.json());
        } else {
            print(all, terminal);
        }
        return all.severity();
    }

    private static void print(SearchResults all, Terminal terminal) throws MigrationException {
        boolean several = all.results().size() > 1;
        for (SearchResult result : all.results()) {
            terminal.print(result.script());
            terminal.report(several ? result.name() : "", result.diagnostics());
            terminal.print(several ? "\n" : "");
        }
        // Each saved object is named, however many there are.
        Map<String, List<Diagnostic>> alike = all.diagnostics().stream()
                .collect(Collectors.groupingBy(
                        found -> found.cause() + found.fix(), LinkedHashMap::new, Collectors.toList()));
        alike.values()
                .forEach(same ->
                        terminal.report("", List.of(same.get(0).about(Lists.join(same, Diagnostic::field, "; ")))));
        terminal.tell(several ? all.totals() + "\n" : "");
    }
}
