package io.es2doris.core.elastic;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.net.Http;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Says why no reply came. The original exception is left behind, since it can quote what was sent.
 *
 * @param firstContact whether the address has yet to answer, so that a wrong setting is likelier than a passing fault
 */
record NetworkFaults(ClusterAccess access, boolean firstContact) {
    ClusterException of(IOException failure) {
        Throwable root = ExceptionUtils.getRootCause(failure);
        String words = Texts.oneLine(access.hideSecretsIn(
                Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName())));
        String address = access.address().toString();
        ServerTrust.Refusal distrust = ExceptionUtils.throwableOfType(failure, ServerTrust.Refusal.class);
        if (distrust != null) {
            Diagnostic diagnostic = distrust.code.at(address, distrust.fingerprint, distrust.subject);
            return new ClusterException(diagnostic, 0, "", "", distrust.fingerprint);
        }
        String firstHop = access.firstHop();
        if (failure instanceof Http.ProxyRefusal refusal && access.proxy().isPresent()) {
            return new ClusterException(
                    ClusterCode.CLUSTER_PROXY_FAILED.at(firstHop, refusal.status), refusal.status, "", "", "");
        }
        if (failure instanceof UnknownHostException) {
            return new ClusterException(ClusterCode.CLUSTER_HOST_UNKNOWN.at(firstHop));
        }
        if (failure instanceof ConnectException || failure instanceof Http.ProxyRefusal) {
            Code code = words.contains("SOCKS") ? ClusterCode.CLUSTER_SOCKS_FAILED : ClusterCode.CLUSTER_UNREACHABLE;
            return new ClusterException(code.at(firstHop, words));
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
