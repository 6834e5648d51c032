package io.es2doris.core.elastic;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import org.apache.commons.lang3.stream.Streams;

/** Certificates and private keys, in the files in which Elasticsearch's tools and OpenSSL leave them. */
public final class CertificateFiles {
    private static final Pattern PEM = Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----([A-Za-z0-9+/=\\s]+)-----END");
    private static final int MAX_BYTES = 4 << 20;
    private static final int DER_SEQUENCE = 0x30;
    private static final int DER_OCTETS = 0x04;

    private CertificateFiles() {}

    /** From PEM or DER. */
    public static List<X509Certificate> authorities(Path file) throws MigrationException {
        try {
            return certificates(file);
        } catch (CertificateException | IllegalArgumentException e) {
            throw ClusterCode.CA_FILE_INVALID.failure(file.toString()).causedBy(e);
        }
    }

    /** From a PKCS12 file, or a PEM certificate with its key in the same file or another. */
    public static List<KeyManager> identity(Path file, Optional<Path> keyFile, String password)
            throws MigrationException {
        char[] secret = password.toCharArray();
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            if (keyFile.isEmpty() && blocks(file, "CERTIFICATE").isEmpty()) {
                store.load(new ByteArrayInputStream(read(file)), secret);
            } else {
                List<X509Certificate> chain = certificates(file);
                PrivateKey key = privateKey(keyFile.orElse(file), chain.get(0), secret);
                store.load(null, null);
                store.setKeyEntry("client", key, secret, chain.toArray(X509Certificate[]::new));
            }
            if (Streams.failableStream(Collections.list(store.aliases())).allMatch(store::isCertificateEntry)) {
                throw ClusterCode.CLIENT_KEY_INVALID.failure(file.toString());
            }
            KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            factory.init(store, secret);
            return List.of(factory.getKeyManagers());
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw ClusterCode.CLIENT_CERT_INVALID.failure(file.toString()).causedBy(e);
        }
    }

    private static List<X509Certificate> certificates(Path file) throws CertificateException, MigrationException {
        // The factory tells the formats apart, but stumbles over a key or a byte order mark beside a PEM certificate.
        ByteArrayOutputStream bare = new ByteArrayOutputStream();
        blocks(file, "CERTIFICATE").forEach(bare::writeBytes);
        Collection<? extends Certificate> found = CertificateFactory.getInstance("X.509")
                .generateCertificates(new ByteArrayInputStream(bare.size() > 0 ? bare.toByteArray() : read(file)));
        if (found.isEmpty()) {
            throw new CertificateException("No certificate");
        }
        return found.stream().map(X509Certificate.class::cast).toList();
    }

    private static PrivateKey privateKey(Path file, X509Certificate certificate, char[] password)
            throws MigrationException {
        try {
            List<byte[]> keys = new ArrayList<>(blocks(file, "PRIVATE KEY"));
            for (byte[] key : blocks(file, "(RSA|EC) PRIVATE KEY")) {
                keys.add(asPkcs8(key, certificate));
            }
            for (byte[] key : blocks(file, "ENCRYPTED PRIVATE KEY")) {
                keys.add(decrypted(new EncryptedPrivateKeyInfo(key), password));
            }
            return KeyFactory.getInstance(certificate.getPublicKey().getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(keys.isEmpty() ? read(file) : keys.get(0)));
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw ClusterCode.CLIENT_KEY_INVALID.failure(file.toString()).causedBy(e);
        }
    }

    private static byte[] decrypted(EncryptedPrivateKeyInfo key, char[] password) throws GeneralSecurityException {
        // For PBES2, only the parameters name the cipher.
        String algorithm =
                key.getAlgName().matches("PBES2|[\\d.]+") ? String.valueOf(key.getAlgParameters()) : key.getAlgName();
        Cipher cipher = Cipher.getInstance(algorithm);
        cipher.init(
                Cipher.DECRYPT_MODE,
                SecretKeyFactory.getInstance(algorithm).generateSecret(new PBEKeySpec(password)),
                key.getAlgParameters());
        return key.getKeySpec(cipher).getEncoded();
    }

    /** elasticsearch-certutil writes bare keys, which Java reads only behind the algorithm of their public key. */
    private static byte[] asPkcs8(byte[] bareKey, X509Certificate certificate) {
        byte[] publicKey = certificate.getPublicKey().getEncoded();
        int start = 2 + (publicKey[1] < 0 ? publicKey[1] & 0x7f : 0);
        byte[] algorithm = Arrays.copyOfRange(publicKey, start, start + 2 + publicKey[start + 1]);
        return der(DER_SEQUENCE, new byte[] {2, 1, 0}, algorithm, der(DER_OCTETS, bareKey));
    }

    private static byte[] der(int tag, byte[]... parts) {
        int length = Stream.of(parts).mapToInt(part -> part.length).sum();
        ByteBuffer value = ByteBuffer.allocate(length + 4).put((byte) tag);
        if (length > 0xff) {
            value.put((byte) 0x82).putShort((short) length);
        } else if (length > 0x7f) {
            value.put((byte) 0x81).put((byte) length);
        } else {
            value.put((byte) length);
        }
        Stream.of(parts).forEach(value::put);
        return Arrays.copyOf(value.array(), value.position());
    }

    /** None in a binary file. */
    private static List<byte[]> blocks(Path file, String label) throws MigrationException {
        byte[] bytes = read(file);
        boolean binary = bytes.length > 1 && bytes[0] == DER_SEQUENCE;
        return PEM.matcher(binary ? "" : TextFiles.read(file.toString(), new ByteArrayInputStream(bytes)))
                .results()
                .filter(block -> block.group(1).matches(label))
                .map(block -> Base64.getMimeDecoder().decode(block.group(2)))
                .toList();
    }

    private static byte[] read(Path file) throws MigrationException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(MAX_BYTES);
        } catch (IOException e) {
            throw TextFiles.unreadable(file.toString(), e);
        }
    }
}
