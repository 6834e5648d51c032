package org.jkiss.dbeaver.runtime.ui;

import org.jkiss.dbeaver.model.navigator.DBNNode;

public interface DBPPlatformUI {
    void openEntityEditor(DBNNode node, String page);
}
