package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.PixelConverter;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.ACC;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Widget;

/** Makes stock widgets, laid out alike on every page. A {@code key} names a text in the message bundle. */
final class Controls {
    /** Under this key a control holds the name that screen readers are given. */
    static final String NAME = "io.es2doris.name";

    private Controls() {}

    /** A grid without margins that takes a whole row of its parent. */
    static Composite row(Composite parent, int columns) {
        Composite row = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(columns).spacing(8, 6).applyTo(row);
        wide(parent).applyTo(row);
        return row;
    }

    /** The same within one cell of its parent. */
    static Composite cell(Composite parent, int columns) {
        Composite cell = row(parent, columns);
        GridDataFactory.fillDefaults().grab(true, false).applyTo(cell);
        return cell;
    }

    /** Makes the first labels of several grids equally wide, so that their inputs line up. */
    static void alignLabels(List<Composite> grids) {
        int widest = grids.stream()
                .flatMap(grid -> Stream.of(grid.getChildren()))
                .filter(child -> child instanceof Label && (child.getStyle() & (SWT.WRAP | SWT.SEPARATOR)) == 0)
                .mapToInt(label -> label.computeSize(SWT.DEFAULT, SWT.DEFAULT).x)
                .max()
                .orElse(SWT.DEFAULT);
        for (Composite grid : grids) {
            Control first = grid.getChildren()[0];
            GridData place = first.getLayoutData() instanceof GridData given ? given : new GridData();
            place.widthHint = widest;
            first.setLayoutData(place);
        }
    }

    /** A grid of two columns, for labels and their inputs, under a bold heading. */
    static Composite section(Composite parent, String key) {
        Composite section = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(2).spacing(8, 6).applyTo(section);
        GridDataFactory.fillDefaults().grab(true, false).applyTo(section);
        Label heading = label(section, key);
        heading.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DIALOG_FONT));
        wide(section).applyTo(heading);
        return section;
    }

    /** Two grids of equal width, side by side. */
    static Composite halves(Composite parent) {
        Composite halves = row(parent, 2);
        GridLayoutFactory.fillDefaults()
                .numColumns(2)
                .equalWidth(true)
                .spacing(24, 14)
                .applyTo(halves);
        return halves;
    }

    static GridDataFactory wide(Composite parent) {
        int columns = parent.getLayout() instanceof GridLayout grid ? grid.numColumns : 1;
        return GridDataFactory.fillDefaults().span(columns, 1).grab(true, false);
    }

    /** Takes all spare room, and asks for little, whatever it holds. */
    static void grow(Control control) {
        wide(control.getParent()).grab(true, true).hint(200, 70).applyTo(control);
    }

    /** Takes the spare width of its cell, and asks for that of a few characters. */
    static void stretch(Control control, int characters) {
        GridDataFactory.fillDefaults()
                .align(SWT.FILL, SWT.CENTER)
                .grab(true, false)
                .hint(width(control, characters), SWT.DEFAULT)
                .applyTo(control);
    }

    static int width(Control control, int characters) {
        return new PixelConverter(control).convertWidthInCharsToPixels(characters);
    }

    static Label label(Composite parent, String key) {
        return caption(parent, text(key));
    }

    static Label caption(Composite parent, String text) {
        Label label = new Label(parent, SWT.NONE);
        label.setText(text);
        return label;
    }

    /** A label that wraps within a whole row. */
    static Label note(Composite parent, String text) {
        Label note = new Label(parent, SWT.WRAP);
        note.setText(text);
        wide(parent).hint(200, SWT.DEFAULT).applyTo(note);
        return note;
    }

    /** A label that takes the spare width of its cell, for a text that changes. */
    static Label status(Composite parent) {
        Label status = new Label(parent, SWT.WRAP);
        stretch(status, 20);
        return status;
    }

    static void say(Label label, String text) {
        label.setText(Messages.literal(text));
        label.requestLayout();
    }

    static Button button(Composite parent, int style, String key, Runnable action) {
        Button button = new Button(parent, style);
        button.setText(text(key));
        button.addListener(SWT.Selection, event -> action.run());
        return button;
    }

    static Button push(Composite parent, String key, Runnable action) {
        return button(parent, SWT.PUSH, key, action);
    }

    static Text filter(Composite parent, String key, Consumer<String> action) {
        label(parent, key);
        Text filter = new Text(parent, SWT.SEARCH | SWT.ICON_CANCEL | SWT.BORDER);
        filter.setMessage(text(key + ".hint"));
        stretch(filter, 16);
        filter.addModifyListener(event -> action.accept(filter.getText()));
        return filter;
    }

    /** Several lines to type or paste. It wraps, since a request or a mapping is often one long line. */
    static Text codeBox(Composite parent) {
        Text box = new Text(parent, SWT.BORDER | SWT.MULTI | SWT.V_SCROLL | SWT.WRAP);
        box.setFont(JFaceResources.getTextFont());
        box.setTextLimit(Text.LIMIT);
        // Tab leaves the box, or the keyboard would be trapped in it.
        box.addTraverseListener(event ->
                event.doit |= event.detail == SWT.TRAVERSE_TAB_NEXT || event.detail == SWT.TRAVERSE_TAB_PREVIOUS);
        return box;
    }

    /** Opens a window of the size of a wizard's page in the middle of its owner's screen. */
    static void openCentred(Shell shell) {
        Point size = ImportWizard.pageSize(shell);
        Rectangle screen = Objects.requireNonNullElse(shell.getParent(), shell)
                .getMonitor()
                .getClientArea();
        shell.setBounds(
                screen.x + (screen.width - size.x) / 2, screen.y + (screen.height - size.y) / 2, size.x, size.y);
        shell.open();
    }

    /** Text to read and copy, which wraps. */
    static StyledText prose(Composite parent, String key) {
        return readOnly(parent, key, SWT.WRAP);
    }

    static StyledText readOnly(Composite parent, String key, int style) {
        StyledText view = new StyledText(parent, style | SWT.BORDER | SWT.READ_ONLY | SWT.V_SCROLL);
        view.setMargins(6, 4, 6, 4);
        view.setAlwaysShowScrollBars(false);
        // The theme's own colour. Left unset, it stays grey once the page has been disabled for some work.
        view.setBackground(parent.getDisplay().getSystemColor(SWT.COLOR_LIST_BACKGROUND));
        name(view, key);
        return view;
    }

    /** Gives screen readers a name for a control that has no label beside it. */
    static void name(Control control, String key) {
        call(control, text(key));
    }

    static void call(Control control, String name) {
        control.setData(NAME, name);
        control.getAccessible().addAccessibleListener(AccessibleListener.getNameAdapter(event -> {
            if (event.childID == ACC.CHILDID_SELF) {
                event.result = name;
            }
        }));
    }

    /** Shows a control, or hides it and gives its room to the others. */
    static void show(Control control, boolean shown) {
        if (control.getLayoutData() == null) {
            control.setLayoutData(new GridData());
        }
        ((GridData) control.getLayoutData()).exclude = !shown;
        control.setVisible(shown);
        control.requestLayout();
    }

    static void copyToClipboard(Control near, String text) {
        if (!text.isEmpty()) {
            Clipboard clipboard = new Clipboard(near.getDisplay());
            clipboard.setContents(new Object[] {text}, new Transfer[] {TextTransfer.getInstance()});
            clipboard.dispose();
        }
    }

    /** Runs on the UI thread soon, unless the control is gone by then. Any thread may call it. */
    static void later(Display display, Widget widget, Runnable action) {
        if (!display.isDisposed()) {
            display.asyncExec(() -> {
                if (!widget.isDisposed()) {
                    action.run();
                }
            });
        }
    }

    static void separator(Composite parent) {
        wide(parent).applyTo(new Label(parent, SWT.SEPARATOR | SWT.HORIZONTAL));
    }

    /** A button that drops a menu down. */
    static Menu menuButton(Composite parent, String key) {
        Menu menu = new Menu(parent.getShell(), SWT.POP_UP);
        Button button = push(parent, key, () -> {});
        button.setMenu(menu);
        button.addListener(SWT.Selection, event -> {
            menu.setLocation(button.toDisplay(0, button.getSize().y));
            menu.setVisible(true);
        });
        return menu;
    }

    static MenuItem item(Menu menu, String label, Runnable action) {
        MenuItem item = new MenuItem(menu, SWT.PUSH);
        item.setText(label);
        item.addListener(SWT.Selection, event -> action.run());
        return item;
    }

    /** Touches the list only if it has changed, since it may be open. */
    static void offer(Combo combo, List<String> items, int chosen) {
        if (!List.of(combo.getItems()).equals(items)) {
            combo.setItems(items.toArray(String[]::new));
        }
        if (combo.getSelectionIndex() != chosen) {
            combo.select(chosen);
        }
    }
}
