package io.es2doris.core.elastic;

import io.es2doris.core.diagnostic.Texts;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.apache.hc.client5.http.ssl.DefaultHostnameVerifier;

/** Checks a server's certificate and, where it fails, finds out why and which fingerprint would make it pass. */
final class ServerTrust extends X509ExtendedTrustManager {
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

    ServerTrust(Tls tls) {
        this.tls = tls;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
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
            throw new Refusal(ClusterCode.CLUSTER_CERT_CHANGED, toTrust(chain, authType, socket), chain[0]);
        }
        X509ExtendedTrustManager checker = trusting(anchors);
        if (!passes(() -> check(checker, chain, authType, socket))) {
            ClusterCode code = !passes(chain[0]::checkValidity)
                    ? ClusterCode.CLUSTER_CERT_EXPIRED
                    : passes(() -> checker.checkServerTrusted(chain, authType))
                            ? ClusterCode.CLUSTER_CERT_WRONG_NAME
                            : ClusterCode.CLUSTER_CERT_UNTRUSTED;
            throw new Refusal(code, toTrust(chain, authType, socket), chain[0]);
        }
    }

    /** The authority, whose fingerprint Elasticsearch prints and which covers every node, if trusting it is enough. */
    private static X509Certificate toTrust(X509Certificate[] chain, String authType, Socket socket) {
        X509Certificate top = chain[chain.length - 1];
        return passes(() -> check(trusting(List.of(top)), chain, authType, socket)) ? top : chain[0];
    }

    /** Java matches no certificate to a name with an underscore. */
    private static void check(X509ExtendedTrustManager checker, X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException, SSLException {
        String host = ((SSLSocket) socket).getHandshakeSession().getPeerHost();
        if (host.contains("_")) {
            checker.checkServerTrusted(chain, authType);
            new DefaultHostnameVerifier().verify(host, chain[0]);
        } else {
            checker.checkServerTrusted(chain, authType, socket);
        }
    }

    private interface Check {
        void run() throws CertificateException, SSLException;
    }

    private static boolean passes(Check check) {
        try {
            check.run();
            return true;
        } catch (CertificateException | SSLException refused) {
            return false;
        }
    }

    /** With no anchors, the JVM's own. */
    private static X509ExtendedTrustManager trusting(List<X509Certificate> anchors) throws CertificateException {
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            for (X509Certificate anchor : anchors) {
                store.setCertificateEntry(String.valueOf(store.size()), anchor);
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(anchors.isEmpty() ? null : store);
            return (X509ExtendedTrustManager) factory.getTrustManagers()[0];
        } catch (GeneralSecurityException | IOException e) {
            throw new CertificateException(e);
        }
    }

    private static String fingerprintOf(X509Certificate certificate) throws CertificateException {
        try {
            return Tls.HEX.formatHex(MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
        } catch (NoSuchAlgorithmException e) {
            throw new CertificateException(e);
        }
    }

    private static String namesOf(X509Certificate certificate) throws CertificateException {
        Collection<List<?>> alternatives = certificate.getSubjectAlternativeNames();
        return alternatives == null
                ? certificate.getSubjectX500Principal().getName()
                : Texts.list(
                        alternatives.stream()
                                .map(name -> String.valueOf(name.get(1)))
                                .toList(),
                        NAMES_SHOWN);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw notForThis();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        throw notForThis();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw notForThis();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        throw notForThis();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        throw notForThis();
    }

    private static CertificateException notForThis() {
        return new CertificateException("Only for the server at the end of a socket");
    }
}
