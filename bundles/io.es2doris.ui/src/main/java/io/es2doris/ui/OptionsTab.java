package io.es2doris.ui;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.Model;
import io.es2doris.core.types.PartitionUnit;
import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.Preview;
import io.es2doris.core.wizard.Settings;
import io.es2doris.core.wizard.SourceChoice;
import io.es2doris.core.wizard.TableEdits;
import java.util.List;
import java.util.Optional;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;

/** The job file's table options: the selected table's own, beside those of all tables. */
final class OptionsTab implements PreviewTab {
    private final Settings settings;
    private final SourceChoice source;
    private final Button views;
    private final Fields own;
    private final Fields common;
    private Optional<TableEdits> edits = Optional.empty();

    OptionsTab(Composite parent, Draft draft, Runnable changed) {
        settings = draft.settings();
        source = draft.source();
        own = new Fields(settings, changed, key -> edits.<Key<?>>map(table -> table.key(key))
                .orElse(key));
        common = new Fields(settings, changed);
        Scroller scroller = new Scroller(parent, 4);
        Controls.grow(scroller);
        Composite halves = Controls.halves(scroller.body());

        Composite table = Controls.section(halves, "options.thisTable");
        own.choice(table, TableKeys.MODEL, List.of(Model.values()));
        own.check(table, TableKeys.APPEND_ONLY);
        layout(own, table);
        own.line(table, TableKeys.COMMENT);

        Composite all = Controls.section(halves, "options.allTables");
        common.line(all, TableKeys.ARRAY_FIELDS);
        common.line(all, TableKeys.FLATTEN_FIELDS);
        common.choice(all, TableKeys.IP_TYPE, List.of(DorisType.Plain.IPV6, DorisType.Plain.IPV4));
        common.choice(all, TableKeys.COMPRESSION, List.of(TableKeys.Compression.values()));
        common.line(all, TableKeys.TIME_ZONE);
        common.line(all, JobKeys.DORIS_VERSION);
        common.check(all, TableKeys.UNICODE_NAMES);
        views = common.check(all, CutoverKeys.VIEWS);
        common.check(all, JobKeys.FAIL_FAST);

        Composite more = new Fold(scroller.body(), "options.more").body();
        layout(common, Controls.section(more, "options.layout"));
        Composite extras = Controls.section(more, "options.extras");
        common.pairs(extras, TableKeys.TYPE);
        common.pairs(extras, TableKeys.PROPERTY);
    }

    private void layout(Fields fields, Composite section) {
        fields.line(section, TableKeys.KEY_COLUMNS);
        fields.suggesting(section, TableKeys.PARTITION_FIELD, () -> edits.map(TableEdits::timeFields)
                .orElse(List.of()));
        fields.choice(section, TableKeys.PARTITION_UNIT, List.of(PartitionUnit.values()));
        fields.suggesting(section, TableKeys.BUCKET_STRATEGY, () -> edits.map(TableEdits::bucketSuggestions)
                .orElse(List.of()));
        fields.line(section, TableKeys.BUCKETS);
    }

    @Override
    public void show(Preview preview, TablePlan table) {
        edits = Optional.of(new TableEdits(settings, table));
    }

    @Override
    public void load() {
        own.load();
        common.load();
        views.setEnabled(source.isLive());
    }

    @Override
    public Optional<Diagnostic> problem() {
        return own.problem().or(common::problem);
    }
}
