package io.es2doris.testkit;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.opensearch.common.util.concurrent.ThreadContext;
import org.opensearch.core.common.io.stream.NamedWriteableRegistry;
import org.opensearch.core.transport.TransportResponse;
import org.opensearch.plugins.NetworkPlugin;
import org.opensearch.plugins.Plugin;
import org.opensearch.transport.Transport;
import org.opensearch.transport.TransportInterceptor;
import org.opensearch.transport.TransportRequest;
import org.opensearch.transport.TransportRequestOptions;
import org.opensearch.transport.TransportResponseHandler;

/** Lets a test lose some of the requests between the nodes of this JVM, as a network that hangs would. */
public final class HeldRequests extends Plugin implements NetworkPlugin {
    static final Set<String> ACTIONS = ConcurrentHashMap.newKeySet();
    static final AtomicInteger HELD = new AtomicInteger();

    @Override
    public List<TransportInterceptor> getTransportInterceptors(NamedWriteableRegistry names, ThreadContext context) {
        return List.of(new TransportInterceptor() {
            @Override
            public AsyncSender interceptSender(AsyncSender sender) {
                return holding(sender);
            }
        });
    }

    private static TransportInterceptor.AsyncSender holding(TransportInterceptor.AsyncSender sender) {
        return new TransportInterceptor.AsyncSender() {
            @Override
            public <T extends TransportResponse> void sendRequest(
                    Transport.Connection connection,
                    String action,
                    TransportRequest request,
                    TransportRequestOptions options,
                    TransportResponseHandler<T> handler) {
                if (ACTIONS.contains(action)) {
                    HELD.incrementAndGet();
                } else {
                    sender.sendRequest(connection, action, request, options, handler);
                }
            }
        };
    }
}
