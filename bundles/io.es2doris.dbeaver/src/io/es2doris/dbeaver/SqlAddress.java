package io.es2doris.dbeaver;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jkiss.dbeaver.model.connection.DBPConnectionConfiguration;
import org.jkiss.dbeaver.model.net.DBWHandlerConfiguration;
import org.jspecify.annotations.Nullable;

/** Where a connection's front end listens for SQL. */
record SqlAddress(String host, int port) {
    private static final int DEFAULT_PORT = 9030;
    /** The first host of a JDBC URL, after any credentials. An IPv6 address keeps its brackets. */
    private static final Pattern FIRST_HOST =
            Pattern.compile("//(?:[^/?@]*@)?(\\[[^\\]]+]|[^:,/?()]+)(?::(\\d{1,5}))?(?:[,/?]|$)");
    /** DBeaver reads the numbers in a handler's settings back as doubles. */
    private static final Pattern PORT = Pattern.compile("([1-9]\\d{0,4})(?:\\.0)?");

    /** The URL comes first: a connection defined by URL keeps whatever its host and port fields held before. */
    static SqlAddress of(DBPConnectionConfiguration connection) {
        SqlAddress fallback = new SqlAddress("localhost", DEFAULT_PORT);
        Matcher url = FIRST_HOST.matcher(Objects.requireNonNullElse(connection.getUrl(), ""));
        return url.find()
                ? fallback.with(url.group(1), url.group(2))
                : fallback.with(connection.getHostName(), connection.getHostPort());
    }

    SqlAddress redirectedBy(DBWHandlerConfiguration tunnel) {
        return with(
                tunnel.getStringProperty(TunnelRoute.REMOTE_HOST), tunnel.getStringProperty(TunnelRoute.REMOTE_PORT));
    }

    private SqlAddress with(@Nullable String otherHost, @Nullable String otherPort) {
        Matcher number = PORT.matcher(otherPort == null ? "" : otherPort.strip());
        return new SqlAddress(
                otherHost == null || otherHost.isBlank() ? host : otherHost.strip(),
                number.matches() ? Integer.parseInt(number.group(1)) : port);
    }
}
