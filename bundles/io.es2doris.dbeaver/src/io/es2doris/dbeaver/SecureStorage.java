package io.es2doris.dbeaver;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.wizard.Host;
import java.util.Optional;
import org.eclipse.equinox.security.storage.EncodingUtils;
import org.eclipse.equinox.security.storage.ISecurePreferences;
import org.eclipse.equinox.security.storage.SecurePreferencesFactory;

/** Secrets in Eclipse's secure storage. DBeaver Community's own secret store would keep them as clear text. */
final class SecureStorage implements Host.SecretStore {
    @Override
    public Optional<String> get(String key) throws MigrationException {
        return BridgeCode.DBEAVER_SECRETS_FAILED.attempt(
                "", () -> Optional.ofNullable(node().get(EncodingUtils.encodeSlashes(key), null)));
    }

    @Override
    public void put(String key, String secret) throws MigrationException {
        change(node -> node.put(EncodingUtils.encodeSlashes(key), secret, true));
    }

    @Override
    public void remove(String key) throws MigrationException {
        change(node -> node.remove(EncodingUtils.encodeSlashes(key)));
    }

    private static void change(Change change) throws MigrationException {
        BridgeCode.DBEAVER_SECRETS_FAILED.attempt("", () -> {
            ISecurePreferences node = node();
            change.applyTo(node);
            node.flush();
            return node;
        });
    }

    private static ISecurePreferences node() {
        return SecurePreferencesFactory.getDefault().node("io.es2doris");
    }

    private interface Change {
        void applyTo(ISecurePreferences node) throws Exception;
    }
}
