package io.es2doris.core.doris;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The Doris of a job's {@code doris} section, reached with the MySQL driver on the class path. */
public record JdbcTarget(Login login) implements Target {
    private static final int ACCESS_DENIED = 1045;

    public static JdbcTarget of(Job job) {
        return new JdbcTarget(new Login(
                job.value(JobKeys.DORIS_HOST),
                job.value(JobKeys.DORIS_PORT),
                job.value(JobKeys.DORIS_USER),
                job.text(JobKeys.DORIS_PASSWORD)));
    }

    @Override
    public String id() {
        return login.host() + ":" + login.port();
    }

    @Override
    public String name() {
        return login.toString();
    }

    @Override
    public Connection connect(Progress progress) throws MigrationException {
        Properties properties = new Properties();
        properties.put("user", login.user());
        properties.put("password", login.password());
        properties.put("characterEncoding", "UTF-8");
        properties.put("connectTimeout", "10000");
        properties.put("socketTimeout", "15000");
        // Otherwise the driver asks before each statement whether it may write, and sets this around each streamed
        // query.
        properties.put("useLocalSessionState", "true");
        properties.put("netTimeoutForStreamingResults", "0");
        properties.put("sessionVariables", "net_write_timeout=600");
        String host =
                login.host().contains(":") && !login.host().startsWith("[") ? "[" + login.host() + "]" : login.host();
        try {
            Connection connection =
                    DriverManager.getConnection("jdbc:mysql://" + host + ":" + login.port() + "/", properties);
            // The short limit was for the greeting, which an HTTP port never sends.
            connection.setNetworkTimeout(
                    Runnable::run, (int) Duration.ofMinutes(15).toMillis());
            return connection;
        } catch (SQLException e) {
            Throwable root = ExceptionUtils.getRootCause(e);
            throw e.getErrorCode() == ACCESS_DENIED
                    ? DorisCode.DORIS_LOGIN_REFUSED.failure(id(), login.user()).causedBy(e)
                    : DorisCode.DORIS_UNREACHABLE
                            .failure(id(), Texts.firstLine(String.valueOf(root.getMessage())))
                            .causedBy(e);
        }
    }
}
