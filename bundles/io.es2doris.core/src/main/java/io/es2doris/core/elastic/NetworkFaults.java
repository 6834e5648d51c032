package io.es2doris.core.elastic;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.net.Http;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Says why no reply came. The original exception is left behind, since it can quote what was sent.
 *
 * @param firstContact whether the address has yet to answer, so that a wrong setting is likelier than a passing fault
 */
record NetworkFaults(ClusterAccess access, boolean firstContact) {
    ClusterException of(IOException failure) {
        List<Throwable> causes = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .toList();
        Throwable root = causes.get(causes.size() - 1);
        String words = Texts.oneLine(access.hideSecretsIn(
                Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName())));
        String address = access.address().toString();
        for (Throwable cause : causes) {
            if (cause instanceof ServerTrust.Refusal refusal) {
                Diagnostic diagnostic = refusal.code.at(address, refusal.fingerprint, refusal.subject);
                return new ClusterException(diagnostic, 0, "", "", refusal.fingerprint);
            }
        }
        String firstHop =
                access.proxy().map(proxy -> proxy.address().toString()).orElse(address);
        if (failure instanceof Http.ProxyRefusal refusal && access.proxy().isPresent()) {
            return new ClusterException(
                    ClusterCode.CLUSTER_PROXY_FAILED.at(firstHop, refusal.status), refusal.status, "", "", "");
        }
        if (failure instanceof UnknownHostException) {
            return new ClusterException(ClusterCode.CLUSTER_HOST_UNKNOWN.at(firstHop));
        }
        if (failure instanceof ConnectException || failure instanceof Http.ProxyRefusal) {
            return new ClusterException(
                    words.contains("SOCKS")
                            ? ClusterCode.CLUSTER_SOCKS_FAILED.at(firstHop, words)
                            : ClusterCode.CLUSTER_UNREACHABLE.at(firstHop));
        }
        if (failure instanceof SocketTimeoutException) {
            return new ClusterException(
                    ClusterCode.CLUSTER_TIMEOUT.at(address, access.timeout().toSeconds()));
        }
        return new ClusterException(brokenOff(words).at(address, words));
    }

    private ClusterCode brokenOff(String words) {
        if (!firstContact) {
            return ClusterCode.CLUSTER_CONNECTION_LOST;
        }
        if (access.address().isTls()) {
            return words.matches(".*(unrecognized SSL message|plaintext connection|Unrecognized record version).*")
                    ? ClusterCode.CLUSTER_WANTS_HTTP
                    : ClusterCode.CLUSTER_HANDSHAKE_FAILED;
        }
        return ClusterCode.CLUSTER_WANTS_HTTPS;
    }
}
