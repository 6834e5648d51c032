package org.jkiss.dbeaver.runtime.jobs;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jkiss.dbeaver.model.DBPDataSource;
import org.jkiss.dbeaver.model.DBPDataSourceContainer;
import org.jkiss.dbeaver.model.runtime.DBRProgressMonitor;
import org.jkiss.dbeaver.runtime.DBWorkbench;

public class InvalidateJob {
    public static class ContextInvalidateResult {}

    public interface InvalidationFeedbackHandler {
        boolean confirmInvalidate(Set<DBPDataSourceContainer> containers);

        void onInvalidateSuccess(DBPDataSourceContainer container, Collection<ContextInvalidateResult> results);

        void onInvalidateFailure(DBPDataSourceContainer container, Collection<ContextInvalidateResult> results);
    }

    /** Runs the test's stand-in, which is registered as a {@link Runnable}. */
    public static List<ContextInvalidateResult> invalidateDataSource(
            DBRProgressMonitor monitor,
            DBPDataSource dataSource,
            boolean disconnectOnFailure,
            boolean showErrors,
            InvalidationFeedbackHandler feedback) {
        DBWorkbench.getService(Runnable.class).run();
        return List.of();
    }
}
