package java.lang.ref;

/** A reference that only tells, through its queue, that its object is gone. */
public class PhantomReference<T> extends Reference<T> {
    public PhantomReference(T referent, ReferenceQueue<? super T> queue) { super(referent, queue); }

    public T get() { return null; }
}
