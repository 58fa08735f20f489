package java.lang;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Anything that can be thrown. The fields that are not transient are the serialized form. */
public class Throwable implements Serializable {
    private static final long serialVersionUID = -3042686055658047285L;

    /** The VM's record of the stack and its number of frames. It becomes `stackTrace` only on demand. */
    private transient Object backtrace;
    private transient int depth;
    private transient boolean traceIsFixed;
    private transient boolean suppressionIsOff;

    private String detailMessage;
    /** `this` until a cause is given. */
    private Throwable cause = this;
    private StackTraceElement[] stackTrace;
    @SuppressWarnings("serial")
    private List<Throwable> suppressedExceptions;

    public Throwable() { fillInStackTrace(); }

    public Throwable(String message) {
        fillInStackTrace();
        detailMessage = message;
    }

    public Throwable(String message, Throwable cause) {
        fillInStackTrace();
        detailMessage = message;
        this.cause = cause;
    }

    public Throwable(Throwable cause) {
        fillInStackTrace();
        detailMessage = cause == null ? null : cause.toString();
        this.cause = cause;
    }

    protected Throwable(String message, Throwable cause, boolean suppression, boolean writableStackTrace) {
        if (writableStackTrace) fillInStackTrace();
        traceIsFixed = !writableStackTrace;
        suppressionIsOff = !suppression;
        detailMessage = message;
        this.cause = cause;
    }

    public String getMessage() { return detailMessage; }
    public String getLocalizedMessage() { return getMessage(); }
    public Throwable getCause() { return cause == this ? null : cause; }

    public synchronized Throwable initCause(Throwable cause) {
        if (this.cause != this) {
            throw new IllegalStateException("Can't overwrite cause with " + (cause == null ? "a null" : cause), this);
        }
        if (cause == this) throw new IllegalArgumentException("Self-causation not permitted", this);
        this.cause = cause;
        return this;
    }

    public String toString() {
        String message = getLocalizedMessage();
        return message == null ? getClass().getName() : getClass().getName() + ": " + message;
    }

    public Throwable fillInStackTrace() {
        if (!traceIsFixed) {
            fillInStackTrace(0);
            stackTrace = null;
        }
        return this;
    }

    private native Throwable fillInStackTrace(int unused);

    final boolean hasBacktrace() { return backtrace != null; }

    public StackTraceElement[] getStackTrace() { return frames().clone(); }

    private synchronized StackTraceElement[] frames() {
        if (stackTrace == null) stackTrace = StackTraceElement.of(backtrace, backtrace == null ? 0 : depth);
        return stackTrace;
    }

    public void setStackTrace(StackTraceElement[] frames) {
        StackTraceElement[] copy = frames.clone();
        for (int i = 0; i < copy.length; i++) {
            if (copy[i] == null) throw new NullPointerException("stackTrace[" + i + "]");
        }
        if (!traceIsFixed) stackTrace = copy;
    }

    public final synchronized void addSuppressed(Throwable exception) {
        if (exception == this) throw new IllegalArgumentException("Self-suppression not permitted", exception);
        if (exception == null) throw new NullPointerException("Cannot suppress a null exception.");
        if (suppressionIsOff) return;
        if (suppressedExceptions == null || suppressedExceptions.isEmpty()) suppressedExceptions = new ArrayList<>(1);
        suppressedExceptions.add(exception);
    }

    public final synchronized Throwable[] getSuppressed() {
        Throwable[] none = {};
        return suppressedExceptions == null ? none : suppressedExceptions.toArray(none);
    }

    public void printStackTrace() { printStackTrace(System.err); }

    public void printStackTrace(PrintStream out) {
        synchronized (out) {
            for (String line : report()) out.println(line);
        }
    }

    public void printStackTrace(PrintWriter out) {
        for (String line : report()) out.println(line);
    }

    private List<String> report() {
        List<String> lines = new ArrayList<>();
        report(lines, "", "", new StackTraceElement[0], new IdentityHashMap<>());
        return lines;
    }

    /** Adds this throwable and its causes, each without the frames that it shares with the one around it. */
    private void report(
            List<String> lines, String indent, String caption, StackTraceElement[] outer, Map<Throwable, String> seen) {
        for (Throwable thrown = this; thrown != null; thrown = thrown.getCause()) {
            if (seen.put(thrown, caption) != null) {
                lines.add(indent + caption + "[CIRCULAR REFERENCE: " + thrown + "]");
                return;
            }
            lines.add(indent + caption + thrown);
            StackTraceElement[] frames = thrown.frames();
            int own = frames.length;
            for (int i = outer.length - 1; i >= 0 && own > 0 && frames[own - 1].equals(outer[i]); i--) own--;
            for (int i = 0; i < own; i++) lines.add(indent + "\tat " + frames[i]);
            if (own < frames.length) lines.add(indent + "\t... " + (frames.length - own) + " more");
            for (Throwable other : thrown.getSuppressed()) {
                other.report(lines, indent + "\t", "Suppressed: ", frames, seen);
            }
            caption = "Caused by: ";
            outer = frames;
        }
    }

    private synchronized void writeObject(ObjectOutputStream out) throws IOException {
        frames();
        if (suppressedExceptions == null && !suppressionIsOff) suppressedExceptions = Collections.emptyList();
        out.defaultWriteObject();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        suppressionIsOff = suppressedExceptions == null;
    }
}
