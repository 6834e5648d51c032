package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.record.MigrationStatus;
import io.es2doris.core.settings.CopyKeys;
import java.util.List;

/** What the Migrations view, and a migrated table's menu, can do. */
public enum TableAction {
    CATCH_UP,
    FOLLOW,
    STOP,
    VERIFY,
    REMOVE_DELETED,
    SHOW_DIFFERENCES,
    SHOW_REJECTS,
    OPEN_DATA,
    LOG,
    TRANSLATE,
    EDIT_AND_REBUILD,
    SWAP_BACK,
    HAND_OVER,
    REPORT;

    private static final Texts TEXTS = Texts.beside(TableAction.class);

    public String label() {
        return TEXTS.get("action." + name());
    }

    public String hint() {
        return TEXTS.get("action." + name() + ".hint");
    }

    /** Those of the selected rows that it can be done for. A row that it does not fit takes nothing from the others. */
    public List<MigrationRow> among(List<MigrationRow> selected) {
        boolean forOne = this == SHOW_REJECTS
                || this == OPEN_DATA
                || this == TRANSLATE
                || this == EDIT_AND_REBUILD
                || this == LOG;
        return forOne && selected.size() > 1
                ? List.of()
                : selected.stream().filter(this::fits).toList();
    }

    private boolean fits(MigrationRow row) {
        boolean idle = !row.isRunningHere() && !row.is(status -> status.state().isRunning());
        boolean recorded = row.status().isPresent();
        return switch (this) {
            case CATCH_UP -> idle && row.job().isOn(CopyKeys.ENABLED);
            case FOLLOW -> idle && row.job().isOn(CopyKeys.ENABLED) && SourceChoice.isLive(row.job());
            case STOP -> row.isRunningHere();
            case VERIFY -> !row.isRunningHere() && recorded;
            case REMOVE_DELETED -> idle && recorded && SourceChoice.isLive(row.job());
            case SHOW_DIFFERENCES ->
                row.is(status -> status.verdict()
                        .filter(check ->
                                !check.examples().isEmpty() || check.missing() + check.extra() + check.differing() > 0)
                        .isPresent());
            case SHOW_REJECTS ->
                row.is(status -> status.rejected() > 0 || !status.rejectsAt().isEmpty());
            case OPEN_DATA ->
                recorded || row.outcome().filter(last -> last.line().done()).isPresent();
            case EDIT_AND_REBUILD -> idle;
            case SWAP_BACK -> idle && row.is(status -> status.kept().isPresent());
            case LOG -> true;
            case HAND_OVER -> idle && row.is(status -> status.state() != MigrationStatus.State.FINISHED);
            case TRANSLATE, REPORT -> recorded;
        };
    }
}
