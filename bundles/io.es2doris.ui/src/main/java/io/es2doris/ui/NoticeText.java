package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.wizard.Notice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** Notices in full, each beside the icon of its severity. It wraps, so nothing is cut. */
final class NoticeText {
    private static final int GAP = 6;

    private final StyledText view;
    private List<Notice> notices = List.of();
    private final List<Integer> firstLines = new ArrayList<>();

    /** In a box that scrolls. */
    static NoticeText boxed(Composite parent, String key) {
        return new NoticeText(Controls.prose(parent, key));
    }

    /** As a part of the page, as tall as its text. */
    static NoticeText inline(Composite parent) {
        StyledText view = new StyledText(parent, SWT.WRAP | SWT.READ_ONLY);
        view.setBackground(parent.getBackground());
        view.setCaret(null);
        view.setMargins(0, 2, 0, 2);
        Controls.name(view, "notices");
        Controls.wide(parent).hint(200, SWT.DEFAULT).applyTo(view);
        return new NoticeText(view);
    }

    private NoticeText(StyledText view) {
        this.view = view;
        int indent = Icons.of(Severity.NOTE).getBounds().width + GAP;
        view.setIndent(indent);
        view.setWrapIndent(indent);
        view.addPaintListener(event -> {
            for (int at = 0; at < firstLines.size(); at++) {
                Image icon = Icons.of(notices.get(at).severity());
                int top = view.getLocationAtOffset(view.getOffsetAtLine(firstLines.get(at))).y;
                event.gc.drawImage(
                        icon, view.getLeftMargin(), top + (view.getLineHeight() - icon.getBounds().height) / 2);
            }
        });
    }

    Control control() {
        return view;
    }

    /** Returns whether they differ from those before. */
    boolean show(List<Notice> newNotices) {
        if (newNotices.equals(notices)) {
            return false;
        }
        notices = newNotices;
        firstLines.clear();
        view.setText("");
        for (Notice notice : notices) {
            view.append(firstLines.isEmpty() ? "" : "\n");
            firstLines.add(view.getLineCount() - 1);
            String heading = notice.severity() == Severity.NOTE ? "" : text("severity." + notice.severity()) + " ";
            int start = view.getCharCount();
            view.append(heading + notice.text());
            view.setStyleRange(new StyleRange(start, heading.length(), null, null, SWT.BOLD));
        }
        firstLines.stream().skip(1).forEach(line -> view.setLineVerticalIndent(line, GAP));
        view.redraw();
        return true;
    }

    /** When the user clicks a notice, or moves to it by the keyboard. */
    void onChoose(Consumer<Notice> action) {
        view.addCaretListener(event -> {
            int line = view.getLineAtOffset(event.caretOffset);
            long before = firstLines.stream().filter(first -> first <= line).count();
            if (before > 0) {
                action.accept(notices.get((int) before - 1));
            }
        });
    }
}
