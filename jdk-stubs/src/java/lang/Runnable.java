package java.lang;

/** An action with no argument and no result. */
@FunctionalInterface
public interface Runnable {
    void run();
}
