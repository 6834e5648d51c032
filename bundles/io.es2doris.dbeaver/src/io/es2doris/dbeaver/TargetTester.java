package io.es2doris.dbeaver;

import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.record.RecordTable;
import org.eclipse.core.expressions.PropertyTester;
import org.jkiss.dbeaver.DBException;
import org.jkiss.dbeaver.model.DBPDataSourceContainer;
import org.jkiss.dbeaver.model.navigator.DBNDatabaseNode;
import org.jkiss.dbeaver.model.struct.DBSEntity;
import org.jkiss.dbeaver.model.struct.DBSObject;
import org.jkiss.dbeaver.model.struct.DBSObjectContainer;
import org.jkiss.dbeaver.model.struct.rdb.DBSCatalog;
import org.jkiss.dbeaver.model.struct.rdb.DBSSchema;
import org.jspecify.annotations.Nullable;

/** Decides whether a node's context menu offers the import, or a migrated table's actions. It runs at every right-click, so it does no I/O. */
public final class TargetTester extends PropertyTester {
    @Override
    public boolean test(
            @Nullable Object receiver,
            @Nullable String property,
            Object @Nullable [] arguments,
            @Nullable Object expected) {
        return receiver instanceof DBNDatabaseNode node
                && Clicked.at(node)
                        .filter(place -> "isMigrated".equals(property)
                                ? isMigrated(node.getObject(), place)
                                : holdsTables(node.getObject()))
                        .isPresent();
    }

    /** Until the record has been read, any table beside it may be. A database whose table is on view has listed them all. */
    private static boolean isMigrated(@Nullable DBSObject table, Clicked place) {
        if (!(table instanceof DBSEntity && place.database().orElse(null) instanceof DBSObjectContainer database)
                || table.getName().equals(RecordTable.NAME)) {
            return false;
        }
        try {
            return database.getChild(Monitors.of(Progress.NONE), RecordTable.NAME) != null
                    && place.migrations().orElseThrow().mayHave(table.getName());
        } catch (DBException | LinkageError e) {
            return false;
        }
    }

    private static boolean holdsTables(@Nullable DBSObject object) {
        return object instanceof DBPDataSourceContainer || object instanceof DBSCatalog || object instanceof DBSSchema;
    }
}
