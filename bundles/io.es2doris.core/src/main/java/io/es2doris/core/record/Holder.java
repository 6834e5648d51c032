package io.es2doris.core.record;

import io.es2doris.core.diagnostic.Texts;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/**
 * The process that a run is in.
 *
 * @param space tells apart containers and machines of one name, whose process ids mean nothing to each other
 * @param started of the process, in epoch milliseconds; 0 if the system does not say
 */
public record Holder(String user, String host, String space, long pid, long started) {
    /** Linux works a start out from the time of booting, which moves when the clock is set. */
    private static final long START_TOLERANCE_MILLIS = 5_000;

    static final Holder THIS = new Holder(
            System.getProperty("user.name", ""),
            hostName(),
            processSpace(),
            ProcessHandle.current().pid(),
            startOf(ProcessHandle.current()));

    /** Asking Java first would look the name up, which can take seconds. */
    private static String hostName() {
        try {
            Path linux = Path.of("/proc/sys/kernel/hostname");
            return Files.exists(linux)
                    ? Files.readString(linux).strip()
                    : InetAddress.getLocalHost().getHostName();
        } catch (IOException unresolved) {
            // Java names the host only in its complaint.
            return String.valueOf(unresolved.getMessage()).replaceFirst("(?s):.*", "");
        }
    }

    private static String processSpace() {
        try {
            return Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip()
                    + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"));
        } catch (IOException notLinux) {
            return "";
        }
    }

    private static long startOf(ProcessHandle process) {
        return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    }

    Holder withoutProcess() {
        return new Holder(user, host, space, 0, 0);
    }

    /** Only a process on this machine can be known to have ended. */
    boolean hasEnded() {
        return host.equals(THIS.host)
                && space.equals(THIS.space)
                && ProcessHandle.of(pid).filter(this::mayBe).isEmpty();
    }

    private boolean mayBe(ProcessHandle process) {
        long start = startOf(process);
        return start == 0 || started == 0 || Math.abs(start - started) < START_TOLERANCE_MILLIS;
    }

    @Override
    public String toString() {
        return Texts.oneLine(user + "@" + host + (pid == 0 ? "" : " (" + pid + ")"));
    }
}
