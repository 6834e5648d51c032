package io.es2doris.core.doris;

import java.sql.Connection;
import java.sql.SQLException;

/**
 * Doris takes and sends rows of any size, whatever its {@code max_allowed_packet} says, which before 2.1.6 is 1 MB. Only
 * Connector/J holds to that number. The connection may be DBeaver's, so its limit is lifted once it is open, and by
 * reflection, since the driver is not ours to link with.
 */
final class PacketLimit {
    private static final int LARGEST = 1 << 30;

    private PacketLimit() {}

    static void lift(Connection connection) {
        try {
            Object driver = connection.unwrap(Connection.class);
            Object properties = driver.getClass().getMethod("getPropertySet").invoke(driver);
            Object limit = properties
                    .getClass()
                    .getMethod("getIntegerProperty", String.class)
                    .invoke(properties, "maxAllowedPacket");
            limit.getClass().getMethod("setValue", Object.class).invoke(limit, LARGEST);
        } catch (ReflectiveOperationException | SQLException anotherDriver) {
            // If it has such a limit too, the row that meets it gets an error of its own.
        }
    }
}
