package io.es2doris.core.record;

import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/**
 * Shows that whoever recorded a cluster's address knew its secrets, so that another machine may send them there unasked.
 * It is slow to make, and so short that it cannot confirm a guess at them: one wrong guess in 65,536 fits as well.
 */
final class Seal {
    /** What decides who receives the secrets. */
    static final List<Key<?>> ACCESS = List.of(
            SourceKeys.URL, SourceKeys.CLOUD_ID, SourceKeys.PROXY, SourceKeys.VERIFY_SSL, SourceKeys.CA_FINGERPRINT);

    private static final int ROUNDS = 100_000;
    private static final int BITS = 16;

    private Seal() {}

    /** Empty if there is nothing to protect. */
    static String secrets(Job job) {
        return job.keys().stream()
                .filter(key ->
                        key.isSecret() && key.isIn("source") && !job.text(key).isEmpty())
                .map(key -> key + "=" + job.text(key))
                .sorted()
                .collect(Collectors.joining("\n"));
    }

    /** With no random salt, since each further seal of the same secrets would tell more of them. */
    static String make(Job recorded, Job withSecrets) {
        String secrets = secrets(withSecrets);
        if (secrets.isEmpty()) {
            return "";
        }
        String salt = Trust.digest(ACCESS.stream().map(recorded::text).toArray());
        try {
            PBEKeySpec key = new PBEKeySpec(secrets.toCharArray(), salt.getBytes(StandardCharsets.UTF_8), ROUNDS, BITS);
            return HexFormat.of()
                    .formatHex(SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                            .generateSecret(key)
                            .getEncoded());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
