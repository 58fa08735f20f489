package cortado.internal;

/** Holds the one action that runs after the shutdown hooks: deleting the files of File.deleteOnExit. */
public final class AtExit {
    public static volatile Runnable action;

    private AtExit() {}
}
