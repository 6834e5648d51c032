package org.jkiss.dbeaver.model;

public interface DBPDataSourceAcquirer extends DBPDataSourceTask {
    void beforeConnect();

    void beforeDisconnect();
}
