package org.jkiss.dbeaver.model.task;

import java.util.Map;
import org.jkiss.dbeaver.model.DBPNamedObject;
import org.jkiss.dbeaver.model.app.DBPProject;

public interface DBTTask extends DBPNamedObject {
    DBPProject getProject();

    Map<String, Object> getProperties();

    void setProperties(Map<String, Object> properties);
}
