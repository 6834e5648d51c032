package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.doris.Target;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.record.StatusColumn;
import io.es2doris.core.text.Lists;
import io.es2doris.core.wizard.Dialogs;
import io.es2doris.core.wizard.MigrationList;
import io.es2doris.core.wizard.MigrationRow;
import io.es2doris.core.wizard.Notice;
import io.es2doris.core.wizard.Offer;
import io.es2doris.core.wizard.Preview;
import io.es2doris.core.wizard.TableAction;
import io.es2doris.core.wizard.UserSession;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.Text;

/** The Migrations view: a row for each migrated table of one database, with what can be done to it. */
public final class MigrationsPanel {
    private static final int REDRAW_MILLIS = 400;

    private final UserSession session;
    private final Dialogs dialogs;
    private final Composite body;
    private final RecordWatcher watcher;
    private final Combo connections;
    private final Combo databases;
    private final Text filter;
    private final ActionBar bar;
    private final Grid<MigrationRow> grid;
    private final NoticeText details;
    private final Composite offers;
    private final Label totals;
    private List<Target> targets = List.of();
    private Optional<Target> target = Optional.empty();
    private Optional<MigrationList> list = Optional.empty();
    private List<Notice> ofConnection = List.of();
    private List<String> offered = List.of();

    /** @param view brings the view to the front, and makes it anew if it has been closed */
    public MigrationsPanel(Composite parent, UserSession session, Dialogs dialogs, Supplier<MigrationsPanel> view) {
        this.session = session;
        this.dialogs = dialogs;
        body = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().margins(6, 6).spacing(6, 6).applyTo(body);
        watcher = new RecordWatcher(body);

        Composite top = Controls.row(body, 8);
        connections = choice(top, "view.connection", at -> choose(targets.get(at)));
        databases = choice(top, "view.database", at -> chooseDatabase());
        filter = new Text(top, SWT.SEARCH | SWT.ICON_CANCEL | SWT.BORDER);
        filter.setMessage(text("view.filter"));
        Controls.name(filter, "view.filter");
        Controls.stretch(filter, 6);
        filter.addModifyListener(event -> redraw());
        bar = new ActionBar(top, this::perform);

        SashForm sides = new SashForm(body, SWT.VERTICAL);
        Controls.grow(sides);
        grid = new Grid<MigrationRow>(sides, "view.title", SWT.MULTI).icon(MigrationsPanel::icon);
        // What changes while one watches comes first, and what a narrow view may cut off last.
        column(StatusColumn.TABLE, 14, 2);
        column(StatusColumn.STATE, 15, 0);
        grid.column(text("view.progress"), SWT.LEFT, 22, 5, MigrationRow::progress);
        column(StatusColumn.VERDICT, 13, 0);
        Stream.of(StatusColumn.DOCUMENTS, StatusColumn.ROWS, StatusColumn.LAG).forEach(figure -> column(figure, 12, 0));
        Stream.of(StatusColumn.REJECTED, StatusColumn.RESCUED).forEach(figure -> column(figure, 6, 0));
        column(StatusColumn.CHECKED, 19, 0);
        column(StatusColumn.SOURCE, 12, 1);
        grid.table().setMenu(bar.menu());
        grid.enterFrom(filter);
        grid.onSelect(this::showSelection);
        grid.table().addListener(SWT.DefaultSelection, event -> perform(TableAction.OPEN_DATA));
        details = NoticeText.boxed(sides, "view.details");
        sides.setWeights(62, 38);

        Composite bottom = Controls.row(body, 4);
        totals = Controls.status(bottom);
        offers = new Composite(bottom, SWT.NONE);
        RowLayoutFactory.fillDefaults().spacing(6).applyTo(offers);
        Controls.push(bottom, "view.refresh", this::refresh);
        Controls.push(bottom, "view.import", () -> new ImportWizard(session.draft(list), view).open(body.getShell()));

        target = session.usualTarget();
        tick();
    }

    private void column(StatusColumn column, int characters, int weight) {
        grid.column(
                column.title(), column.isNumber() ? SWT.RIGHT : SWT.LEFT, characters, weight, row -> row.cell(column));
    }

    /** A table that is at work has not earned its tick yet. */
    private static Image icon(MigrationRow row) {
        return row.isRunningHere() ? Icons.of(row.severity()) : Icons.ofTable(row.severity());
    }

    private static Combo choice(Composite parent, String key, IntConsumer chosen) {
        Combo combo = new Combo(parent, SWT.READ_ONLY);
        Controls.name(combo, key);
        combo.setToolTipText(text(key));
        Controls.stretch(combo, 12);
        combo.addListener(SWT.Selection, event -> chosen.accept(combo.getSelectionIndex()));
        return combo;
    }

    public void setFocus() {
        grid.table().setFocus();
    }

    /** Shows that connection's most likely database. */
    public void choose(Target chosen) {
        target = Optional.of(chosen);
        list = Optional.empty();
        databases.removeAll();
        refresh();
    }

    private void chooseDatabase() {
        target.ifPresent(doris -> show(session.list(doris, databases.getText())));
    }

    /** Shows one database. */
    public void show(MigrationList shown) {
        target = Optional.of(shown.target());
        list = Optional.of(shown);
        showDatabases(List.of());
        refresh();
    }

    /** Runs what the wizard has set up, and shows it. */
    void start(Preview preview) {
        MigrationList into = session.list(
                preview.destination().target().orElseThrow(), preview.plan().database());
        session.actions(into, dialogs).start(preview);
        filter.setText("");
        show(into);
        Set<String> started =
                preview.plan().tables().stream().map(TablePlan::name).collect(Collectors.toSet());
        grid.selectAll(row -> started.contains(row.table()));
        showSelection();
    }

    /** Fills a table's menu outside the view. What is chosen there is done here, on the record as it is then. */
    public static void fill(Menu menu, MigrationList of, String table, Supplier<MigrationsPanel> view) {
        List<MigrationRow> known = Lists.filter(of.rows(""), row -> row.table().equals(table));
        ActionBar.fill(menu, action -> view.get().perform(action, of, table))
                .forEach((action, item) ->
                        item.setEnabled(!of.isRead() || !action.among(known).isEmpty()));
    }

    private void perform(TableAction action, MigrationList of, String table) {
        filter.setText("");
        show(of);
        watcher.read(progress -> () -> {
            grid.selectAll(row -> row.table().equals(table));
            perform(action);
        });
    }

    private void perform(TableAction action) {
        list.ifPresent(shown -> session.actions(shown, dialogs).perform(action, grid.selection()));
        redraw();
    }

    /** Connects if it has to. */
    private void refresh() {
        Optional<MigrationList> known = list;
        target.ifPresent(doris -> watcher.read(progress -> {
            try {
                List<String> names = session.databases(doris, progress);
                Optional<MigrationList> read =
                        known.or(() -> names.stream().findFirst().map(name -> session.list(doris, name)));
                read.ifPresent(one -> one.refresh(progress));
                return () -> answered(doris, names, read, List.of());
            } catch (MigrationException failure) {
                return () -> answered(doris, List.of(), known, List.of(Notice.of(failure.diagnostic())));
            }
        }));
        redraw();
    }

    private void reread(MigrationList shown) {
        watcher.read(progress -> {
            shown.refresh(progress);
            return this::redraw;
        });
    }

    private void answered(Target doris, List<String> names, Optional<MigrationList> read, List<Notice> problems) {
        if (target.equals(Optional.of(doris))) {
            list = list.or(() -> read);
            ofConnection = problems;
            showDatabases(names);
        }
        redraw();
    }

    private void showDatabases(List<String> names) {
        Set<String> all = new TreeSet<>(names);
        list.ifPresent(shown -> all.add(shown.database()));
        Controls.offer(
                databases,
                List.copyOf(all),
                list.map(shown -> List.copyOf(all).indexOf(shown.database())).orElse(-1));
    }

    /** It never opens a connection that the user has closed. */
    private void tick() {
        if (!body.isDisposed()) {
            boolean live = list.filter(MigrationList::isLive).isPresent();
            if (body.isVisible() && target.filter(session.host()::isOpen).isPresent() && watcher.isDue(live)) {
                list.filter(MigrationList::isRead).ifPresentOrElse(this::reread, this::refresh);
            } else if (body.isVisible() || grid.rows().isEmpty()) {
                redraw();
            }
            body.getDisplay().timerExec(REDRAW_MILLIS, this::tick);
        }
    }

    private void redraw() {
        if (body.isDisposed()) {
            return;
        }
        targets = session.host().targets();
        Controls.offer(
                connections,
                Lists.map(targets, Target::name),
                Lists.map(targets, Target::id).indexOf(target.map(Target::id).orElse("")));
        List<MigrationRow> rows =
                list.map(shown -> shown.rows(filter.getText())).orElse(List.of());
        if (!rows.equals(grid.rows())
                || rows.stream().anyMatch(row -> row.live().isPresent())) {
            Set<String> selected =
                    grid.selection().stream().map(MigrationRow::table).collect(Collectors.toSet());
            grid.show(rows);
            grid.selectAll(row -> selected.contains(row.table()));
            if (grid.selection().isEmpty()) {
                grid.select(row -> true);
            }
            Controls.say(totals, rows.isEmpty() ? "" : MigrationList.totals(rows));
        }
        showSelection();
    }

    private void showSelection() {
        List<MigrationRow> selected = grid.selection();
        bar.enableFor(selected);
        // Of several, the one that most needs a look.
        Optional<MigrationRow> worst = selected.stream().max(Comparator.comparing(MigrationRow::severity));
        List<Notice> general =
                ofConnection.isEmpty() ? list.map(MigrationList::notices).orElse(List.of()) : ofConnection;
        List<Notice> own = worst.map(row -> row.notices(selected.size() > 1))
                .orElse(general.isEmpty() ? List.of(Notice.note(text(whyEmpty()))) : List.of());
        details.show(Lists.concat(own, general).stream()
                .sorted(Comparator.comparing(Notice::severity).reversed())
                .toList());
        showOffers(worst.map(MigrationRow::offers).orElse(List.of()));
    }

    private String whyEmpty() {
        if (target.isEmpty()) {
            return "view.noConnection";
        } else if (watcher.isReading() && list.filter(MigrationList::isRead).isEmpty()) {
            return "view.reading";
        }
        return !session.host().isOpen(target.get())
                ? "view.closed"
                : filter.getText().isBlank() ? "view.none" : "view.noMatch";
    }

    private void showOffers(List<Offer> now) {
        List<String> labels = Lists.map(now, Offer::label);
        if (!labels.equals(offered)) {
            offered = labels;
            Stream.of(offers.getChildren()).forEach(Control::dispose);
            for (String label : labels) {
                Button button = new Button(offers, SWT.PUSH);
                button.setText(label);
                button.addListener(SWT.Selection, event -> accept(label));
            }
            offers.requestLayout();
        }
    }

    private void accept(String label) {
        List<MigrationRow> selected = grid.selection();
        selected.stream()
                .flatMap(row -> row.offers().stream())
                .filter(offer -> offer.label().equals(label))
                .findFirst()
                .ifPresent(offer -> session.actions(list.orElseThrow(), dialogs).accept(offer, selected));
        redraw();
    }
}
