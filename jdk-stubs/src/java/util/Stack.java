package java.util;

/** A Vector whose end is the top of a stack. */
public class Stack<E> extends Vector<E> {
    private static final long serialVersionUID = 1224463164541339165L;

    public Stack() {}

    public boolean empty() { return isEmpty(); }
    public synchronized E pop() { return remove(top()); }
    public synchronized E peek() { return elementAt(top()); }

    public E push(E element) {
        addElement(element);
        return element;
    }

    public synchronized int search(Object element) {
        int index = lastIndexOf(element);
        return index < 0 ? -1 : size() - index;
    }

    private int top() {
        if (elementCount == 0) throw new EmptyStackException();
        return elementCount - 1;
    }
}
