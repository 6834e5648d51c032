package io.es2doris.core.elastic;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.text.Lists;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hc.client5.http.ssl.DefaultHostnameVerifier;

/** Checks a server's certificate and, where it fails, finds out why and which fingerprint would make it pass. */
final class ServerTrust implements X509TrustManager {
    /** Travels up as a cause of the failed handshake. */
    static final class Refusal extends CertificateException {
        private static final long serialVersionUID = 1L;

        final ClusterCode code;
        final String fingerprint;
        final String subject;

        private Refusal(ClusterCode code, X509Certificate toTrust, X509Certificate server) throws CertificateException {
            super(code.name());
            this.code = code;
            fingerprint = fingerprintOf(toTrust);
            subject = namesOf(server);
        }
    }

    private static final int NAMES_SHOWN = 5;

    private final Tls tls;
    private final String host;

    ServerTrust(Tls tls, String host) {
        this.tls = tls;
        this.host = host;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        // A pin on the server's own certificate identifies it better than any name or date.
        if (!tls.verify() || fingerprintOf(chain[0]).equals(tls.fingerprint())) {
            return;
        }
        List<X509Certificate> anchors = new ArrayList<>(tls.authorities());
        for (X509Certificate certificate : chain) {
            if (fingerprintOf(certificate).equals(tls.fingerprint())) {
                anchors.add(certificate);
            }
        }
        if (anchors.isEmpty() && !tls.fingerprint().isEmpty()) {
            throw new Refusal(ClusterCode.CLUSTER_CERT_CHANGED, toTrust(chain, authType), chain[0]);
        }
        boolean trusted = passes(() -> check(anchors, chain, authType));
        if (!trusted || !isForHost(chain)) {
            ClusterCode code = trusted ? ClusterCode.CLUSTER_CERT_WRONG_NAME : ClusterCode.CLUSTER_CERT_UNTRUSTED;
            boolean valid = passes(chain[0]::checkValidity);
            throw new Refusal(valid ? code : ClusterCode.CLUSTER_CERT_EXPIRED, toTrust(chain, authType), chain[0]);
        }
    }

    /** The authority, whose fingerprint Elasticsearch prints and which covers every node, if trusting it is enough. */
    private X509Certificate toTrust(X509Certificate[] chain, String authType) {
        X509Certificate top = chain[chain.length - 1];
        return isForHost(chain) && passes(() -> check(List.of(top), chain, authType)) ? top : chain[0];
    }

    /** Java's own check matches no certificate to a name with an underscore. */
    private boolean isForHost(X509Certificate[] chain) {
        return passes(() -> new DefaultHostnameVerifier().verify(host, chain[0]));
    }

    private interface Check {
        void run() throws GeneralSecurityException, IOException;
    }

    private static boolean passes(Check check) {
        try {
            check.run();
            return true;
        } catch (GeneralSecurityException | IOException refused) {
            return false;
        }
    }

    /** With no anchors, the JVM's own. */
    private static void check(List<X509Certificate> anchors, X509Certificate[] chain, String authType)
            throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        for (X509Certificate anchor : anchors) {
            store.setCertificateEntry(String.valueOf(store.size()), anchor);
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(anchors.isEmpty() ? null : store);
        ((X509TrustManager) factory.getTrustManagers()[0]).checkServerTrusted(chain, authType);
    }

    private static String fingerprintOf(X509Certificate certificate) throws CertificateException {
        return Tls.HEX.formatHex(DigestUtils.sha256(certificate.getEncoded()));
    }

    private static String namesOf(X509Certificate certificate) throws CertificateException {
        Collection<List<?>> alternatives = certificate.getSubjectAlternativeNames();
        return alternatives == null
                ? certificate.getSubjectX500Principal().getName()
                : Texts.list(Lists.map(alternatives, name -> String.valueOf(name.get(1))), NAMES_SHOWN);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw new CertificateException("Only for a server");
    }
}
