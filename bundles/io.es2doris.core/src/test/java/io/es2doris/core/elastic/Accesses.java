package io.es2doris.core.elastic;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Access to a cluster with every default. */
final class Accesses {
    static final Duration TIMEOUT = Job.EMPTY.seconds(SourceKeys.TIMEOUT_SECONDS);
    static final Tls TLS = new Tls(true, List.of(), "", List.of());

    private Accesses() {}

    static ClusterAccess to(String url) throws MigrationException {
        Address address = Address.parse("", url);
        return new ClusterAccess(address, address.credentials(), TLS, Optional.empty(), TIMEOUT);
    }
}
