package io.es2doris.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;

/** Where a Flight Recorder file says that the time in Java code went. */
final class HotSpots {
    private static final int SHOWN = 12;

    private HotSpots() {}

    /** The JVM options that write such a file. */
    static String recordingTo(Path file) {
        return "-XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints -XX:StartFlightRecording=settings=profile,filename="
                + file;
    }

    static void print(Path recording) throws IOException {
        Map<String, Long> samples = RecordingFile.readAllEvents(recording).stream()
                .filter(event -> event.getEventType().getName().equals("jdk.ExecutionSample"))
                .collect(Collectors.groupingBy(HotSpots::innermostOwnMethod, Collectors.counting()));
        double all = samples.values().stream().mapToLong(Long::longValue).sum();
        System.out.printf(
                "%n| Method, with the library code that it calls | Share of %.0f samples |%n|---|---|%n", all);
        samples.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(SHOWN)
                .forEach(method -> System.out.printf(
                        Locale.ROOT, "| %s | %.1f%% |%n", method.getKey(), 100 * method.getValue() / all));
        System.out.println("\nThe recording is " + recording);
    }

    private static String innermostOwnMethod(RecordedEvent sample) {
        return sample.getStackTrace().getFrames().stream()
                .map(RecordedFrame::getMethod)
                .filter(method -> method.getType().getName().startsWith("io.es2doris."))
                .map(method -> method.getType().getName().replaceFirst(".*\\.", "") + "." + method.getName())
                .findFirst()
                .orElse("None of ours");
    }
}
