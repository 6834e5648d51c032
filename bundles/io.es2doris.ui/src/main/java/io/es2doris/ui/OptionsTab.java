package io.es2doris.ui;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.Model;
import io.es2doris.core.types.PartitionUnit;
import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.Preview;
import io.es2doris.core.wizard.TableEdits;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;

/** The job file's table options, for the selected table or for all; and those that only a whole job can have. */
final class OptionsTab implements PreviewTab {
    private final Draft draft;
    private final ScopeSwitch scope;
    private final Fields table;
    private final Fields job;
    private final Composite ofManyTables;
    private final Button views;
    private Optional<TableEdits> edits = Optional.empty();

    OptionsTab(Composite parent, Draft draft, Runnable changed) {
        this.draft = draft;
        Scroller scroller = new Scroller(parent, 4);
        Controls.grow(scroller);
        scope = new ScopeSwitch(scroller.body(), () -> {
            load();
            changed.run();
        });
        table = scope.fields(draft.settings(), changed);
        job = new Fields(draft.settings(), changed);

        Composite halves = Controls.halves(scroller.body());
        Composite layout = Controls.section(halves, "options.layout");
        table.choice(layout, TableKeys.MODEL, List.of(Model.values()));
        table.check(layout, TableKeys.APPEND_ONLY);
        table.suggesting(layout, TableKeys.PARTITION_FIELD, () -> edits.map(TableEdits::timeFields)
                .orElse(List.of()));
        table.choice(layout, TableKeys.PARTITION_UNIT, List.of(PartitionUnit.values()));
        table.suggesting(layout, TableKeys.BUCKET_STRATEGY, () -> edits.map(TableEdits::bucketSuggestions)
                .orElse(List.of()));
        table.line(layout, TableKeys.BUCKETS);
        table.line(layout, TableKeys.REPLICAS);
        Composite contents = Controls.section(halves, "options.contents");
        table.line(contents, TableKeys.COMMENT);
        table.line(contents, TableKeys.TIME_ZONE);
        table.line(contents, TableKeys.SOURCE_TIME_ZONE);
        table.choice(contents, TableKeys.IP_TYPE, List.of(DorisType.Plain.IPV6, DorisType.Plain.IPV4));
        table.choice(contents, TableKeys.COMPRESSION, List.of(TableKeys.Compression.values()));

        // For one table these are ticks on the Columns tab.
        ofManyTables = Controls.section(scroller.body(), "options.fields");
        Stream.of(TableKeys.KEY_COLUMNS, TableKeys.ARRAY_FIELDS, TableKeys.FLATTEN_FIELDS)
                .forEach(key -> job.line(ofManyTables, key));

        Composite more = new Fold(scroller.body(), "options.more").body();
        Composite searching = Controls.section(more, "options.searching");
        table.line(searching, TableKeys.SEARCH_FIELDS);
        table.check(searching, TableKeys.CUSTOM_ANALYZERS);
        table.check(searching, TableKeys.CLUSTER_BY_TIME);
        Composite names = Controls.section(more, "options.columns");
        table.check(names, TableKeys.INCLUDE_ID);
        table.check(names, TableKeys.UNICODE_NAMES);
        table.pairs(Controls.section(more, "options.types"), TableKeys.TYPE);
        table.pairs(Controls.section(more, "options.properties"), TableKeys.PROPERTY);

        Controls.separator(scroller.body());
        Composite whole = Controls.section(Controls.halves(scroller.body()), "options.job");
        job.line(whole, JobKeys.TABLE_PREFIX);
        job.line(whole, JobKeys.DORIS_VERSION);
        job.check(whole, JobKeys.CREATE_DATABASE);
        views = job.check(whole, CutoverKeys.VIEWS);
        job.check(whole, JobKeys.FAIL_FAST);
    }

    @Override
    public void show(Preview preview, TablePlan selected) {
        edits = Optional.of(new TableEdits(draft.settings(), selected));
        edits.ifPresent(scope::select);
        table.showHints();
    }

    @Override
    public void load() {
        table.load();
        job.load();
        views.setEnabled(draft.source().isLive());
        Controls.show(ofManyTables, scope.table().isEmpty());
        Scroller.reflowAround(ofManyTables);
    }

    @Override
    public Optional<Diagnostic> problem() {
        return table.problem().or(job::problem);
    }
}
