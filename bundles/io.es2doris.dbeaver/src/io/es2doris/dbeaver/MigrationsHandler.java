package io.es2doris.dbeaver;

import io.es2doris.ui.MigrationsPanel;
import java.util.Optional;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.ui.handlers.HandlerUtil;
import org.jspecify.annotations.Nullable;

/** The command that shows the Migrations view, on the connection or database that was clicked. */
public final class MigrationsHandler extends AbstractHandler {
    @Override
    public @Nullable Object execute(ExecutionEvent event) {
        Optional<Clicked> clicked = Clicked.in(HandlerUtil.getCurrentSelection(event));
        MigrationsPanel panel = MigrationsView.show();
        clicked.ifPresent(place -> place.migrations().ifPresentOrElse(panel::show, () -> panel.choose(place.target())));
        return null;
    }
}
