package io.es2doris.dbeaver;

import io.es2doris.core.wizard.MigrationList;
import java.util.Optional;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.jkiss.dbeaver.model.DBPDataSourceContainer;
import org.jkiss.dbeaver.model.navigator.DBNDatabaseNode;
import org.jkiss.dbeaver.model.struct.DBSObject;
import org.jkiss.dbeaver.model.struct.rdb.DBSCatalog;
import org.jkiss.dbeaver.model.struct.rdb.DBSSchema;
import org.jspecify.annotations.Nullable;

/**
 * A place in the navigator that tables can be imported into.
 *
 * @param database the one that the node is, or is inside of
 */
record Clicked(DBeaverTarget target, Optional<DBSObject> database) {
    /** Doris's own tables live in this catalog; the others are views of outside systems. */
    static final String INTERNAL_CATALOG = "internal";

    static Optional<Clicked> in(@Nullable Object selection) {
        return selection instanceof IStructuredSelection items
                        && items.getFirstElement() instanceof DBNDatabaseNode node
                ? at(node)
                : Optional.empty();
    }

    static Optional<Clicked> at(DBNDatabaseNode node) {
        DBPDataSourceContainer container = node.getDataSourceContainer();
        if (container == null || !DBeaverTarget.mayBeDoris(container)) {
            return Optional.empty();
        }
        DBeaverTarget target = new DBeaverTarget(container);
        Optional<DBSObject> catalog = enclosing(node, DBSCatalog.class);
        // What DBeaver calls a catalog is a database under the MySQL driver, and a Doris catalog under the native one.
        if (!target.hasNativeDriver()) {
            return Optional.of(new Clicked(target, catalog));
        }
        return catalog.map(DBSObject::getName).orElse(INTERNAL_CATALOG).equals(INTERNAL_CATALOG)
                ? Optional.of(new Clicked(target, enclosing(node, DBSSchema.class)))
                : Optional.empty();
    }

    private static Optional<DBSObject> enclosing(DBNDatabaseNode node, Class<? extends DBSObject> kind) {
        DBSObject object = node.getObject();
        while (object != null && !kind.isInstance(object)) {
            object = object.getParentObject();
        }
        return Optional.ofNullable(object);
    }

    Optional<MigrationList> migrations() {
        return database.map(known -> MigrationsView.SESSION.list(target, known.getName()));
    }
}
