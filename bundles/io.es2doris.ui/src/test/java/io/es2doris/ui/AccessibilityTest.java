package io.es2doris.ui;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;

/** Walks through every page and tab with everything unfolded, in a window as small as a laptop's at 200%. */
class AccessibilityTest extends WizardFixture {
    private static final Set<Class<?>> INPUTS =
            Set.of(Text.class, Combo.class, Button.class, Table.class, StyledText.class, Link.class);
    private static final Pattern SHORTCUT = Pattern.compile("&(\\w)");

    private final List<String> faults = new ArrayList<>();

    @Test
    void everyInputIsNamedReachableAndWhole() {
        String index = orders();
        Screen wizard = open();
        wizard.shell().setSize(900, 500);
        inspect(wizard.press("A file").unfold("Encodings and dictionary headers"));
        wizard.press("A cluster");
        for (String kind : List.of("A file", "A folder", "Pasted text", "A cluster")) {
            inspect(wizard.press(kind));
        }
        inspect(wizard.unfold("More ways to connect"));
        inspect(wizard.type("Address", search().url()).press("Next").unfold("More options"));
        wizard.type("Filter", index).tick("Indices", index).press("Next");
        for (String tab : List.of("DDL", "Columns", "Sample Rows", "Existing Table", "Options")) {
            inspect(wizard.tab(tab));
        }
        inspect(wizard.unfold("More table options"));
        inspect(wizard.press("Next").unfold("More options"));
        inspect(summary(wizard));
        wizard.press("Finish");
        inspect(awaitCell(index, "Progress", "Rows loaded"));

        assertEquals(List.of(), faults.stream().distinct().toList());
    }

    private void inspect(Screen screen) {
        screen.settle();
        screen.shell().layout(true, true);
        Map<String, String> shortcuts = new HashMap<>();
        screen.controls().forEach(control -> {
            String name = Screen.nameOf(control);
            if (INPUTS.contains(control.getClass()) && !isPageMessage(control) && !isPlainStep(control)) {
                note(name.isEmpty(), control + " has no name");
                // Radio buttons are reached by the arrow keys.
                note(
                        !isRadio(control)
                                && !List.of(control.getParent().getTabList()).contains(control),
                        name + " is no tab stop");
                note(isClipped(control), name + " is clipped");
            }
            Matcher shortcut = SHORTCUT.matcher(
                    control instanceof Button button
                            ? button.getText()
                            : control instanceof Label label ? label.getText() : "");
            if (shortcut.find()) {
                String other = shortcuts.put(shortcut.group(1).toLowerCase(Locale.ROOT), control.toString());
                note(other != null, control + " has the shortcut of " + other);
            }
        });
    }

    /** A step that is not a link at the moment. */
    private static boolean isPlainStep(Control control) {
        return control instanceof Link link && !link.getText().contains("<a>");
    }

    private static boolean isRadio(Control control) {
        return control instanceof Button && (control.getStyle() & SWT.RADIO) != 0;
    }

    /** JFace's own read-only text under the page's title. */
    private static boolean isPageMessage(Control control) {
        return control instanceof Text && (control.getStyle() & SWT.READ_ONLY) != 0;
    }

    /** Whether it is cut off by anything that does not scroll. */
    private static boolean isClipped(Control control) {
        if (control instanceof Button && control.getSize().x < control.computeSize(SWT.DEFAULT, SWT.DEFAULT).x) {
            return true;
        }
        for (Control inner = control; !(inner instanceof Shell); inner = inner.getParent()) {
            Rectangle room = inner.getParent().getClientArea();
            if (!(inner.getParent() instanceof ScrolledComposite)
                    && !room.union(inner.getBounds()).equals(room)) {
                return true;
            }
        }
        return false;
    }

    private void note(boolean wrong, String fault) {
        if (wrong) {
            faults.add(fault);
        }
    }
}
