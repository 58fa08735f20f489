package java.util.concurrent;

/** Another party left the barrier early. */
public class BrokenBarrierException extends Exception {
    private static final long serialVersionUID = 7117394618823254244L;

    public BrokenBarrierException() {}
    public BrokenBarrierException(String message) { super(message); }
}
