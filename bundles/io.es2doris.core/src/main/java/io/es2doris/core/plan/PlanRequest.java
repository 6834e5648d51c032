package io.es2doris.core.plan;

import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.types.DorisVersion;
import java.util.OptionalInt;

/**
 * All that decides a table.
 *
 * @param tableName already legal and unique; see {@link TableNames}
 * @param liveBackends known only when connected and allowed to ask
 * @param forCopy whether documents will be copied into it, which needs {@code _id}, {@code _rescued} and so on
 */
public record PlanRequest(
        String tableName,
        Source source,
        Profile profile,
        TableOptions options,
        DorisVersion version,
        OptionalInt liveBackends,
        boolean forCopy) {}
