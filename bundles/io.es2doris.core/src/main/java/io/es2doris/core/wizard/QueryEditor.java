package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.api.Searching;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.query.input.RequestFile;
import io.es2doris.core.searches.SearchResult;
import io.es2doris.core.searches.SearchResults;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.QueryKeys;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextCode;
import io.es2doris.core.text.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** What is behind Translate Elasticsearch Query, for one migrated table. One thread at a time works with it. */
public final class QueryEditor {
    private static final int MAX_BYTES = 4 << 20;
    private static final Texts TEXTS = Texts.beside(QueryEditor.class);

    /**
     * What the window shows for a text.
     *
     * @param severity none until there is a label to rely on
     */
    public record View(String sql, String label, Optional<Severity> severity, List<Notice> notices) {
        public static final View EMPTY =
                new View("", "", Optional.empty(), List.of(Notice.note(TEXTS.get("query.empty"))));

        /** The same SQL, while more is being found out. */
        private View meanwhile(String key) {
            return new View(sql, TEXTS.get(key), Optional.empty(), notices);
        }

        public View comparing() {
            return meanwhile("query.comparing");
        }

        /** The same SQL, and why the work on it failed. */
        public View failed(MigrationException failure) {
            return new View(
                    sql,
                    TEXTS.get("query.failed"),
                    Optional.of(Severity.ERROR),
                    Lists.concat(List.of(Notice.of(failure.diagnostic())), notices));
        }
    }

    private final Host host;
    private final Migration doris;
    private final Resumer resumer;
    private final Searching searching;
    private final TableRef table;

    QueryEditor(Host host, Resumer resumer, TableRef table, Progress progress) throws MigrationException {
        this.host = host;
        this.resumer = resumer;
        this.table = table;
        doris = resumer.doris();
        searching = new Searching(doris.with(doris.job().with(JobKeys.TABLE_NAME, table.table())), Map.of(), progress);
    }

    public TableRef table() {
        return table;
    }

    /** Shows the SQL at once, and its label when the table's rows have borne it out. */
    public void translate(String text, Optional<QueryKeys.Language> language, Consumer<View> show, Progress progress)
            throws MigrationException {
        if (text.isBlank()) {
            show.accept(View.EMPTY);
            return;
        }
        RequestFile file = parse(text, language);
        show.accept(view(searching.draft(file, progress)).meanwhile("query.checking"));
        show.accept(view(searching.translate(file, progress)));
    }

    /** It may ask for the cluster's password. */
    public View compare(String text, Optional<QueryKeys.Language> language, Progress progress)
            throws MigrationException {
        Job source = resumer.resume(List.of(table.table()), Job.EMPTY, progress)
                .get(0)
                .job();
        try {
            return view(searching.compare(parse(text, language), Optional.of(source), progress));
        } catch (MigrationException e) {
            resumer.secrets().forgetIfRefused(source, RunReport.failed(List.of(), e.diagnostic()));
            throw e;
        }
    }

    private static RequestFile parse(String text, Optional<QueryKeys.Language> language) throws MigrationException {
        return RequestFile.parse(TEXTS.get("query.name"), text, language);
    }

    private static View view(SearchResults all) {
        boolean one = all.results().size() == 1;
        List<Notice> notices = new ArrayList<>();
        for (SearchResult result : all.results()) {
            Notice.all(result.diagnostics())
                    .forEach(notice -> notices.add(
                            one
                                    ? notice
                                    : new Notice(
                                            notice.severity(), notice.field(), result.title() + ": " + notice.text())));
        }
        all.diagnostics().forEach(found -> notices.add(Notice.of(found)));
        notices.sort(Comparator.comparing(Notice::severity).reversed());
        if (all.severity() == Severity.NOTE) {
            notices.add(0, Notice.note(TEXTS.get("query.exact")));
        }
        boolean any =
                all.results().stream().anyMatch(result -> !result.statements().isEmpty());
        return one
                ? new View(
                        all.results().get(0).statements(),
                        all.results().get(0).label(),
                        Optional.of(all.severity()),
                        notices)
                : new View(
                        any ? Lists.join(all.results(), SearchResult::script, "\n") : "",
                        all.totals(),
                        Optional.of(all.severity()),
                        notices);
    }

    /** A text box is slow with more, which the command line takes. */
    public static String read(Path file) throws MigrationException {
        String text = file.toFile().length() > MAX_BYTES ? null : TextFiles.read(file);
        if (text == null || text.length() > MAX_BYTES) {
            throw TextCode.FILE_TOO_LARGE.failure(file.toString(), Texts.bytes(MAX_BYTES));
        }
        return text;
    }

    public boolean hasConsole() {
        return host.console().isPresent();
    }

    /** On the UI thread. */
    public void openConsole(String sql) throws MigrationException {
        host.console().orElseThrow().open(doris.target(), table.table(), sql);
    }
}
