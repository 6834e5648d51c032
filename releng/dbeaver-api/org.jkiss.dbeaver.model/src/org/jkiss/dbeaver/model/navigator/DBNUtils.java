package org.jkiss.dbeaver.model.navigator;

import org.jkiss.dbeaver.model.runtime.DBRProgressMonitor;
import org.jkiss.dbeaver.model.struct.DBSObject;

public class DBNUtils {
    public static DBNDatabaseNode getNodeByObject(DBSObject object) {
        throw new UnsupportedOperationException();
    }

    public static DBNDatabaseNode getNodeByObject(DBRProgressMonitor monitor, DBSObject object, boolean addFiltered) {
        throw new UnsupportedOperationException();
    }
}
