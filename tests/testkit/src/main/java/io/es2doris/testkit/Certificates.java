package io.es2doris.testkit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * A private authority, and a certificate that it signed for {@code localhost} and {@code 127.0.0.1}.
 *
 * @param caFile the authority's certificate as PEM
 * @param keyStore the server's key and chain as PKCS12, under {@link #PASSWORD}
 */
public record Certificates(Path caFile, Path keyStore, SSLContext clientContext, SSLContext serverContext) {
    public static final String PASSWORD = "test-only";

    /** Writes {@code ca.pem} and {@code server.p12} into the folder. */
    public static Certificates create(Path folder) throws IOException {
        return create(folder, "CN=localhost", "san=dns:localhost,ip:127.0.0.1");
    }

    /** For one other name, which is only the subject's, since keytool takes no underscore in an alternative name. */
    public static Certificates createFor(String host, Path folder) throws IOException {
        return create(folder, "CN=" + host, "bc=ca:false");
    }

    private static Certificates create(Path folder, String subject, String extension) throws IOException {
        Path keyStore = folder.resolve("server.p12");
        generate(folder, "-alias", "ca", "-dname", "CN=es2doris test authority", "-ext", "bc:c");
        generate(folder, "-alias", "server", "-dname", subject, "-signer", "ca", "-ext", extension);
        try {
            KeyStore keys = KeyStore.getInstance(keyStore.toFile(), PASSWORD.toCharArray());
            Certificate authority = keys.getCertificate("ca");
            keys.deleteEntry("ca");
            keys.setCertificateEntry("ca", authority);
            try (OutputStream out = Files.newOutputStream(keyStore)) {
                keys.store(out, PASSWORD.toCharArray());
            }
            Path caFile = Files.writeString(folder.resolve("ca.pem"), pem(authority));
            return new Certificates(caFile, keyStore, trusting(authority), presenting(keys));
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    private static void generate(Path folder, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.addAll(List.of("-J-XX:TieredStopAtLevel=1", "-genkeypair", "-keyalg", "EC", "-startdate", "-1d"));
        command.addAll(List.of("-keystore", "server.p12", "-storepass", PASSWORD));
        command.addAll(List.of(arguments));
        Commands.run(folder, command);
    }

    private static String pem(Certificate certificate) throws GeneralSecurityException {
        String lines = Base64.getMimeEncoder(64, "\n".getBytes(US_ASCII)).encodeToString(certificate.getEncoded());
        return "-----BEGIN CERTIFICATE-----\n" + lines + "\n-----END CERTIFICATE-----\n";
    }

    private static SSLContext trusting(Certificate authority) throws GeneralSecurityException, IOException {
        KeyStore trusted = KeyStore.getInstance("PKCS12");
        trusted.load(null, null);
        trusted.setCertificateEntry("ca", authority);
        TrustManagerFactory managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        managers.init(trusted);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, managers.getTrustManagers(), null);
        return context;
    }

    private static SSLContext presenting(KeyStore keys) throws GeneralSecurityException {
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(keys, PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(managers.getKeyManagers(), null, null);
        return context;
    }
}
