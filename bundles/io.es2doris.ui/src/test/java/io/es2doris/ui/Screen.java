package io.es2doris.ui;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.Widget;

/** Finds the real widgets of a window by what a user reads, and works them as a user does. */
final class Screen {
    private static final Duration TIMEOUT = Duration.ofSeconds(40);

    private final Shell shell;

    Screen(Shell shell) {
        this.shell = shell;
    }

    /** The visible window with a button of that text, once there is one. */
    static Screen withButton(String text) {
        Supplier<Optional<Screen>> found = () -> Stream.of(Display.getDefault().getShells())
                .filter(Shell::isVisible)
                .map(Screen::new)
                .filter(screen -> screen.find(Button.class, text).isPresent())
                .findFirst();
        await("a window with " + text, () -> found.get().isPresent());
        return found.get().orElseThrow();
    }

    static void await(String what, BooleanSupplier condition) {
        Display display = Display.getDefault();
        Instant deadline = Instant.now().plus(TIMEOUT);
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(deadline)) {
                fail("Waited in vain for " + what + ". On screen: "
                        + Stream.of(display.getShells())
                                .map(open -> new Screen(open).everything())
                                .toList());
            }
            if (!display.readAndDispatch()) {
                display.timerExec(20, () -> {});
                display.sleep();
            }
        }
    }

    /** Answers the next question that is asked, and gives all that its window said. */
    static CompletableFuture<String> answerNextQuestion(String button) {
        return answerNextQuestion(question -> {}, button);
    }

    static CompletableFuture<String> answerNextQuestion(Consumer<Screen> fillIn, String button) {
        CompletableFuture<String> said = new CompletableFuture<>();
        Display display = Display.getDefault();
        display.addFilter(SWT.Show, new Listener() {
            @Override
            public void handleEvent(Event event) {
                if (event.widget instanceof Shell question
                        && question.getData() instanceof Dialog
                        && !(question.getData() instanceof WizardDialog)) {
                    display.removeFilter(SWT.Show, this);
                    display.asyncExec(() -> {
                        Screen screen = new Screen(question);
                        said.complete(screen.everything());
                        fillIn.accept(screen);
                        screen.find(Button.class, button).ifPresentOrElse(Screen::select, question::close);
                    });
                }
            }
        });
        return said;
    }

    /** Lets what the wizard has put off for a moment happen. */
    void settle() {
        AtomicBoolean reached = new AtomicBoolean();
        shell.getDisplay().asyncExec(() -> reached.set(true));
        await("waiting events", reached::get);
    }

    Shell shell() {
        return shell;
    }

    Stream<Control> controls() {
        return tree(shell).filter(Control::isVisible);
    }

    private static Stream<Control> tree(Control control) {
        Stream<Control> children =
                control instanceof Composite parent ? Stream.of(parent.getChildren()) : Stream.empty();
        return Stream.concat(Stream.of(control), children.flatMap(Screen::tree));
    }

    /** What a screen reader calls it: its own text, its given name, or the label before it. */
    static String nameOf(Control control) {
        List<Control> siblings = control.getParent() == null
                ? List.of(control)
                : List.of(control.getParent().getChildren());
        int at = siblings.indexOf(control);
        String name = "";
        if (control instanceof Button button) {
            name = button.getText();
        } else if (control instanceof Link link) {
            name = link.getText().replaceAll(".*<a>|</a>", "");
        } else if (control.getData(Controls.NAME) instanceof String given) {
            name = given;
        } else if (at > 0 && siblings.get(at - 1) instanceof Label label) {
            name = label.getText();
        }
        return name.replaceAll("[&:…▾<>]", "").strip();
    }

    <T extends Control> Optional<T> find(Class<T> kind, String name) {
        return controls()
                .filter(kind::isInstance)
                .filter(control -> nameOf(control).equals(name))
                .map(kind::cast)
                .findFirst();
    }

    <T extends Control> T get(Class<T> kind, String name) {
        await(name, () -> find(kind, name).isPresent());
        return find(kind, name).orElseThrow();
    }

    Screen type(String label, String text) {
        find(Combo.class, label).ifPresentOrElse(combo -> combo.setText(text), () -> get(Text.class, label)
                .setText(text));
        return this;
    }

    Screen typeInFirstBox(String text) {
        controls()
                .filter(Text.class::isInstance)
                .map(Text.class::cast)
                .findFirst()
                .orElseThrow()
                .setText(text);
        return this;
    }

    /** Presses the stop button beside the wizard's progress bar. */
    void stopWork() {
        controls()
                .filter(ToolBar.class::isInstance)
                .map(bar -> ((ToolBar) bar).getItem(0))
                .forEach(Screen::select);
    }

    String typed(String label) {
        return find(Combo.class, label).map(Combo::getText).orElseGet(() -> get(Text.class, label)
                .getText());
    }

    Screen choose(String label, String item) {
        Combo combo = get(Combo.class, label);
        assertTrue(combo.indexOf(item) >= 0, item + " among " + List.of(combo.getItems()));
        combo.select(combo.indexOf(item));
        select(combo);
        return this;
    }

    boolean canPress(String text) {
        return get(Button.class, text).isEnabled();
    }

    Screen press(String text) {
        await(text + " to be enabled", () -> canPress(text));
        Button button = get(Button.class, text);
        if ((button.getStyle() & (SWT.CHECK | SWT.RADIO)) != 0) {
            button.setSelection(!button.getSelection());
        }
        select(button);
        return this;
    }

    Screen unfold(String title) {
        select(get(Link.class, title));
        return this;
    }

    Screen tab(String title) {
        CTabFolder folder = get(CTabFolder.class, "Preview");
        folder.setSelection(Stream.of(folder.getItems())
                .filter(item -> item.getText().strip().equals(title))
                .findFirst()
                .orElseThrow());
        select(folder);
        return this;
    }

    Screen menu(String button, String item) {
        await(item + " to be enabled", () -> item(button, item).isEnabled());
        select(item(button, item));
        return this;
    }

    MenuItem item(String button, String text) {
        return Stream.of(get(Button.class, button).getMenu().getItems())
                .filter(entry -> entry.getText().replaceAll("[&\u2026]", "").equals(text))
                .findFirst()
                .orElseThrow();
    }

    /** Clicks a step of the list beside the page. */
    Screen step(String title) {
        return unfold(title);
    }

    Screen selectAllRows(String table) {
        get(Table.class, table).selectAll();
        select(get(Table.class, table));
        return this;
    }

    /** Each row's cells, joined by bars. */
    List<String> rows(String tableName) {
        return rows(get(Table.class, tableName));
    }

    private static List<String> rows(Table table) {
        return Stream.of(table.getItems())
                .map(item -> IntStream.range(0, table.getColumnCount())
                        .mapToObj(item::getText)
                        .collect(Collectors.joining("|")))
                .toList();
    }

    Screen selectRow(String table, String start) {
        TableItem item = row(table, start);
        item.getParent().deselectAll();
        item.getParent().select(item.getParent().indexOf(item));
        select(item.getParent());
        return this;
    }

    Screen tick(String table, String start) {
        TableItem item = row(table, start);
        item.setChecked(!item.getChecked());
        Event event = new Event();
        event.item = item;
        event.detail = SWT.CHECK;
        item.getParent().notifyListeners(SWT.Selection, event);
        return this;
    }

    private TableItem row(String table, String start) {
        await("the row " + start, () -> rows(table).stream().anyMatch(row -> row.startsWith(start)));
        List<String> rows = rows(table);
        return get(Table.class, table)
                .getItem(IntStream.range(0, rows.size())
                        .filter(at -> rows.get(at).startsWith(start))
                        .findFirst()
                        .orElseThrow());
    }

    String read(String name) {
        return get(StyledText.class, name).getText();
    }

    Screen awaitText(String text) {
        await(text, () -> everything().contains(text));
        return this;
    }

    /** The text of every label, text box and short table in view. */
    String everything() {
        return controls().map(Screen::textOf).filter(text -> !text.isBlank()).collect(Collectors.joining("\n"));
    }

    private static String textOf(Control control) {
        if (control instanceof Label label) {
            return label.getText();
        }
        if (control instanceof Table table && table.getItemCount() < 20) {
            return String.join("\n", rows(table));
        }
        if (control instanceof Text text) {
            return text.getText();
        }
        return control instanceof StyledText text ? text.getText() : "";
    }

    private static void select(Widget widget) {
        widget.notifyListeners(SWT.Selection, new Event());
    }
}
