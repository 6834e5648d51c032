package org.jkiss.dbeaver.model.struct;

public interface DBSEntity extends DBSObject {}
