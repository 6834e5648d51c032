package io.es2doris.core.wizard;

import io.es2doris.core.settings.Job;
import java.util.List;
import java.util.Optional;

/**
 * How a table's last run in this session ended.
 *
 * @param consent what the user agreed to for it
 * @param recorded the table's runs as the record had them afterwards; once it has others, this one is no longer the last
 */
public record LastRun(Operation operation, Job consent, RunReport.Line line, Optional<List<String>> recorded) {}
