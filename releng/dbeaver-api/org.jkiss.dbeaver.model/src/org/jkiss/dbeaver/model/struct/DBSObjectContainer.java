package org.jkiss.dbeaver.model.struct;

import org.jkiss.dbeaver.DBException;
import org.jkiss.dbeaver.model.runtime.DBRProgressMonitor;

public interface DBSObjectContainer extends DBSObject {
    DBSObject getChild(DBRProgressMonitor monitor, String name) throws DBException;
}
