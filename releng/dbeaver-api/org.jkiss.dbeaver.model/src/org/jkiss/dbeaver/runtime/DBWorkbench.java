package org.jkiss.dbeaver.runtime;

import org.eclipse.core.runtime.Platform;
import org.jkiss.dbeaver.model.app.DBPPlatform;
import org.jkiss.dbeaver.runtime.ui.DBPPlatformUI;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

public class DBWorkbench {
    public static <T> T getService(Class<T> type) {
        BundleContext context = FrameworkUtil.getBundle(Platform.class).getBundleContext();
        return context.getService(context.getServiceReference(type));
    }

    public static DBPPlatform getPlatform() {
        return getService(DBPPlatform.class);
    }

    public static DBPPlatformUI getPlatformUI() {
        return getService(DBPPlatformUI.class);
    }
}
