package io.es2doris.ui;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.wizard.Preview;
import java.util.Optional;

/** One view of the selected table on the preview page. */
interface PreviewTab {
    /** Called while the tab is in front, whenever the plan or the selected table changes. */
    void show(Preview preview, TablePlan table);

    /** Called after {@link #show} when the tab has just come to the front, or another table has been selected. */
    default void load() {}

    /** With less room than this, in lines of text, the page scrolls. */
    default int leastHeight() {
        return 10;
    }

    /** What is wrong with something typed in it. */
    default Optional<Diagnostic> problem() {
        return Optional.empty();
    }
}
