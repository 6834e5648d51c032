package io.es2doris.core.record;

import io.es2doris.core.diagnostic.Texts;
import java.util.Optional;

/** The cells of a migration's line, the same in every front. */
public enum StatusColumn {
    TABLE,
    SOURCE,
    STATE,
    DOCUMENTS,
    ROWS,
    LAG,
    VERDICT,
    CHECKED,
    REJECTED,
    RESCUED;

    private static final Texts TEXTS = Texts.beside(StatusColumn.class);

    public String title() {
        return TEXTS.get("column." + name());
    }

    public boolean isNumber() {
        return this == DOCUMENTS || this == ROWS || this == LAG || this == REJECTED || this == RESCUED;
    }

    public String text(MigrationStatus status) {
        Optional<Check> check = status.verdict();
        return Texts.oneLine(
                switch (this) {
                    case TABLE -> status.table();
                    case SOURCE -> status.source();
                    case STATE ->
                        status.followed() && status.state() == MigrationStatus.State.STOPPED
                                ? TEXTS.get("state.wasFollowing")
                                : status.state().label();
                    case DOCUMENTS ->
                        check.map(Check::documents).map(Texts::count).orElse("");
                    case ROWS -> check.map(Check::rows).map(Texts::count).orElse("");
                    case LAG -> status.lag().map(Texts::time).orElse("");
                    case VERDICT ->
                        status.outdated()
                                ? TEXTS.get("outdated", check.orElse(Check.NONE).label())
                                : check.orElse(Check.NONE).label();
                    case CHECKED -> check.map(Check::at).map(Texts::moment).orElse("");
                    case REJECTED -> Texts.count(status.rejected());
                    case RESCUED -> Texts.count(status.rescuedValues());
                });
    }
}
