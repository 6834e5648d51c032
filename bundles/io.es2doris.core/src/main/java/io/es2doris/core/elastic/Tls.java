package io.es2doris.core.elastic;

import io.es2doris.core.diagnostic.MigrationException;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;

/**
 * Whom to trust, and who we are.
 *
 * @param authorities trusted in place of the JVM's own, if there are any
 * @param fingerprint SHA-256 of a certificate that the server presents, as {@link #fingerprint(String, String)} gives
 *     it; empty for none
 */
public record Tls(boolean verify, List<X509Certificate> authorities, String fingerprint, List<KeyManager> identity) {

    static final HexFormat HEX = HexFormat.ofDelimiter(":").withUpperCase();

    /** From hex with or without colons, or the whole line that OpenSSL prints. */
    public static String fingerprint(String key, String typed) throws MigrationException {
        String digits = typed.replaceAll("(?i)^.*=|^\\s*sha-?256|[:\\s]", "");
        if (!digits.matches("\\p{XDigit}{64}")) {
            throw ClusterCode.FINGERPRINT_INVALID.failure(key);
        }
        return HEX.formatHex(HexFormat.of().parseHex(digits));
    }

    SSLContext context(String host) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(identity.toArray(KeyManager[]::new), new TrustManager[] {new ServerTrust(this, host)}, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM has no TLS", e);
        }
    }

    @Override
    public String toString() {
        return "Tls[verify=" + verify + ", authorities=" + authorities.size() + ", fingerprint=" + fingerprint + "]";
    }
}
