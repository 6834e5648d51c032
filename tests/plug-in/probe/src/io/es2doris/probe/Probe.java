package io.es2doris.probe;

import io.es2doris.core.api.Migration;
import io.es2doris.core.api.Searching;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.export.Export;
import io.es2doris.core.query.input.RequestFile;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.Survey;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.IExtension;
import org.eclipse.core.runtime.Platform;
import org.eclipse.equinox.app.IApplication;
import org.eclipse.equinox.app.IApplicationContext;

/** Loads each class that the installed plugin.xml names, then prints the DDL of the job file that it is given. */
public final class Probe implements IApplication {
    private static final String BRIDGE = "io.es2doris.dbeaver";

    @Override
    public Object start(IApplicationContext context) throws Exception {
        for (IExtension extension : Platform.getExtensionRegistry().getExtensions(BRIDGE)) {
            for (IConfigurationElement element : extension.getConfigurationElements()) {
                loadClasses(element);
            }
        }
        String[] arguments = (String[]) context.getArguments().get(IApplicationContext.APPLICATION_ARGS);
        Job job = JobFile.load(Path.of(arguments[0]), Map.of());
        Survey survey = survey(job);
        System.out.println(Plan.of(job, survey, Optional.empty()).script());

        // The spreadsheet libraries look up an XML parser by class loader, which OSGi can break.
        Path workbook = Path.of(arguments[0]).resolveSibling("dictionary.xlsx");
        Export.of(job, survey, Optional.empty(), ExportKeys.Kind.DICTIONARY).save(workbook);
        Job reread = Job.EMPTY.with(SourceKeys.FILE, workbook.toString());
        System.out.println("From the workbook:\n"
                + Plan.of(reread, survey(reread), Optional.empty()).script());

        // Lucene, too, looks up parts of itself by class loader.
        RequestFile request = RequestFile.parse("request", "tags:(new AND gift)", Optional.empty());
        System.out.println(new Searching(Migration.of(job), Map.of(), Progress.NONE)
                .draft(request, Progress.NONE)
                .json());
        return EXIT_OK;
    }

    private static Survey survey(Job job) throws MigrationException {
        return Migration.of(job).survey(Progress.NONE);
    }

    private static void loadClasses(IConfigurationElement element) throws ClassNotFoundException {
        for (String attribute : List.of("class", "defaultHandler", "handler")) {
            String name = element.getAttribute(attribute);
            if (name != null) {
                System.out.println(
                        "Loaded " + Platform.getBundle(BRIDGE).loadClass(name).getSimpleName());
            }
        }
    }

    @Override
    public void stop() {}
}
