package org.jkiss.dbeaver.runtime;

public class OperationSystemState {
    private static volatile boolean asleep;

    public static boolean isInSleepMode() {
        return asleep;
    }

    public static void toggleSleepMode(boolean sleep) {
        asleep = sleep;
    }
}
