package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.settings.SourceKeys;
import java.util.Optional;

/** A certificate that the user may choose to trust for this source, by its fingerprint. */
public record UntrustedCertificate(String fingerprint, Confirmation question) {
    /** Not where another fingerprint is trusted already: a certificate that changed is not one click away. */
    public static Optional<UntrustedCertificate> behind(MigrationException failure) {
        if (!(failure instanceof ClusterException refused) || refused.is(ClusterCode.CLUSTER_CERT_CHANGED)) {
            return Optional.empty();
        }
        return refused.fingerprint()
                .map(fingerprint -> new UntrustedCertificate(
                        fingerprint,
                        Confirmation.of(
                                "trust", fingerprint, refused.diagnostic().cause())));
    }

    public void trustIn(Settings settings) {
        settings.type(SourceKeys.CA_FINGERPRINT, fingerprint);
    }
}
