package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.Notice;
import io.es2doris.core.wizard.Preview;
import io.es2doris.core.wizard.TableEdits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.PixelConverter;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** Each table as it will be created, and the settings that shape it. */
final class PreviewPage extends DraftPage {
    static final String NAME = "preview";

    PreviewPage(Draft draft) {
        super(NAME, draft);
    }

    @Override
    View createView(Composite body) {
        ignoreEnter(body);
        return new Form(body);
    }

    @Override
    void prepare(Progress progress) throws MigrationException {
        reader.survey(progress);
    }

    private final class Form implements View {
        private final Fields common = new Fields(draft.settings(), this::edited);
        private final Fields own =
                new Fields(draft.settings(), this::edited, this::forSelectedTable, key -> selectedName());
        private final List<PreviewTab> tabs = new ArrayList<>();
        private final Replanner replanner;

        private final Button copy;
        private final SashForm sides;
        private final Grid<TablePlan> tables;
        private final CTabFolder folder;
        private final Label server;
        private Optional<Preview> preview = Optional.empty();
        private Optional<List<Object>> loadedFor = Optional.empty();

        Form(Composite body) {
            replanner = new Replanner(body, this::show, PreviewPage.this::show);
            Composite top = Controls.row(body, 5);
            common.suggesting(top, JobKeys.DATABASE, () -> draft.lastPreview()
                    .destination()
                    .databases());
            own.line(top, TableKeys.NAME);
            copy = common.check(top, CopyKeys.ENABLED);
            GridDataFactory.swtDefaults().applyTo(copy);

            sides = new SashForm(body, SWT.HORIZONTAL);
            Controls.grow(sides);
            tables = new Grid<TablePlan>(sides, "preview.tables", SWT.SINGLE)
                    .column(text("preview.tables"), SWT.LEFT, 8, 1, TablePlan::name)
                    .icon(table -> Icons.ofTable(preview.orElseThrow().severity(table)));
            tables.onSelect(this::showTable);
            folder = new CTabFolder(sides, SWT.BORDER | SWT.FLAT);
            folder.setTabHeight(new PixelConverter(folder).convertHeightInCharsToPixels(3) / 2);
            Controls.name(folder, "preview.title");
            folder.addListener(SWT.Selection, event -> showTable());
            sides.setWeights(15, 85);
            tab("tab.ddl", DdlTab::new);
            tab("tab.columns", parent -> new ColumnsTab(parent, draft.settings(), this::edited));
            tab("tab.sample", SampleTab::new);
            tab("tab.options", parent -> new OptionsTab(parent, draft, this::edited));
            tab("tab.existing", parent -> new ExistingTab(parent, draft, this::edited));
            folder.setSelection(0);

            Composite bottom = Controls.row(body, 5);
            server = Controls.status(bottom);
            Controls.push(bottom, "searches.import", () -> importFile(files::importSearches))
                    .setToolTipText(text("searches.import.hint"));
            new ScriptButtons(bottom, PreviewPage.this);
            new ExportMenu(bottom, PreviewPage.this);
            ((GridLayout) bottom.getLayout()).numColumns = bottom.getChildren().length;
        }

        private void tab(String key, Function<Composite, PreviewTab> content) {
            Composite parent = new Composite(folder, SWT.NONE);
            GridLayoutFactory.fillDefaults().margins(6, 6).spacing(8, 6).applyTo(parent);
            CTabItem item = new CTabItem(folder, SWT.NONE);
            item.setText("  " + text(key) + "  ");
            item.setControl(parent);
            tabs.add(content.apply(parent));
        }

        private Key<?> forSelectedTable(Key<?> key) {
            return tables.selected()
                    .<Key<?>>map(table -> new TableEdits(draft.settings(), table).key(key))
                    .orElse(key);
        }

        private String selectedName() {
            return tables.selected().map(TablePlan::name).orElse("");
        }

        private void edited() {
            changed();
            replanner.replan(draft.planner());
        }

        private void show(Preview planned) {
            preview = Optional.of(planned);
            tables.show(
                    planned.plan().tables(),
                    table -> List.of(table.source().name(), table.source().kind()));
            tables.control().setVisible(tables.rows().size() > 1);
            sides.layout();
            Controls.say(server, planned.destination().describe());
            showTable();
        }

        private void showTable() {
            tables.selected().ifPresent(table -> {
                PreviewTab tab = tabs.get(folder.getSelectionIndex());
                tab.show(preview.orElseThrow(), table);
                own.showHints();
                // Loading again after each edit would overwrite what is half typed.
                Optional<List<Object>> now = Optional.of(List.of(table.source().name(), tab));
                if (!now.equals(loadedFor)) {
                    loadedFor = now;
                    own.load();
                    common.load();
                    tab.load();
                    ((GridData) sides.getLayoutData()).heightHint =
                            new PixelConverter(sides).convertHeightInCharsToPixels(tab.leastHeight());
                    Scroller.reflowAround(sides);
                }
            });
            changed();
        }

        @Override
        public List<Notice> notices() {
            return preview.map(Preview::advice).orElse(List.of());
        }

        @Override
        public void load() {
            loadedFor = Optional.empty();
            copy.setVisible(draft.canCopy());
            show(draft.lastPreview());
            replanner.replan(draft.planner());
        }

        @Override
        public Optional<Diagnostic> problem() {
            return common.problem()
                    .or(own::problem)
                    .or(() -> tabs.get(folder.getSelectionIndex()).problem())
                    .or(() -> preview.flatMap(Preview::blocker));
        }
    }
}
