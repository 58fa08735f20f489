package java.util;

/**
 * A search tree over one long chain of a HashMap, ordered by hash and then by compareTo where the keys have it.
 * It also decides the chain's order: the root comes first, and a new node follows its parent.
 */
final class TreeBin<K, V> extends RedBlackTree<TreeBin.Branch<K, V>> {
    /** After the table has grown, a chain that is no longer than this does without a tree. */
    private static final int SHORT_CHAIN = 6;

    static final class Branch<K, V> extends Link<Branch<K, V>> {
        final HashMap.Node<K, V> node;
        /** The neighbours in the chain. */
        Branch<K, V> before;
        Branch<K, V> after;

        Branch(HashMap.Node<K, V> node) { this.node = node; }
    }

    private Branch<K, V> head;

    TreeBin(HashMap.Node<K, V> chain) {
        Branch<K, V> last = null;
        for (HashMap.Node<K, V> node = chain, next; node != null; node = next) {
            next = node.next;
            Branch<K, V> branch = new Branch<>(node);
            place(branch);
            join(last, branch);
            last = branch;
        }
        moveRootToFront();
    }

    static boolean isWorthKeeping(HashMap.Node<?, ?> chain) {
        int length = 0;
        for (; chain != null && length <= SHORT_CHAIN; chain = chain.next) length++;
        return length > SHORT_CHAIN;
    }

    HashMap.Node<K, V> first() { return head == null ? null : head.node; }

    HashMap.Node<K, V> find(int hash, Object key) {
        Branch<K, V> branch = search(root, hash, key);
        return branch == null ? null : branch.node;
    }

    /** Returns the chain's first node. */
    HashMap.Node<K, V> add(HashMap.Node<K, V> node) {
        Branch<K, V> branch = new Branch<>(node);
        Branch<K, V> parent = place(branch);
        join(branch, parent.after);
        join(parent, branch);
        moveRootToFront();
        return first();
    }

    /** Returns whether the tree is still of use. */
    boolean remove(HashMap.Node<K, V> node, boolean reorder) {
        Branch<K, V> branch = search(root, node.hash, node.key);
        // A key that has changed since it was added is not where the tree expects it.
        if (branch == null || branch.node != node) {
            for (branch = head; branch.node != node; ) branch = branch.after;
        }
        join(branch.before, branch.after);
        if (head == null || reorder && (root.right == null || root.left == null || root.left.left == null)) {
            return false;
        }
        detach(branch);
        if (reorder) moveRootToFront();
        return true;
    }

    private Branch<K, V> search(Branch<K, V> branch, int hash, Object key) {
        while (branch != null) {
            if (hash == branch.node.hash && Objects.equals(key, branch.node.key)) return branch;
            int order = compare(hash, key, branch.node);
            // Keys without an order may be on either side.
            Branch<K, V> found = order == 0 ? search(branch.right, hash, key) : null;
            if (found != null) return found;
            branch = order <= 0 ? branch.left : branch.right;
        }
        return null;
    }

    /** Puts the branch into the tree and returns the parent that it had before rebalancing. */
    private Branch<K, V> place(Branch<K, V> branch) {
        Object key = branch.node.key;
        Branch<K, V> parent = null;
        int order = 0;
        for (Branch<K, V> next = root; next != null; next = order <= 0 ? next.left : next.right) {
            parent = next;
            order = compare(branch.node.hash, key, next.node);
            if (order == 0) order = breakTie(key, next.node.key);
        }
        attach(parent, order <= 0, branch);
        return parent;
    }

    @SuppressWarnings("unchecked")
    private static int compare(int hash, Object key, HashMap.Node<?, ?> node) {
        if (hash != node.hash) return hash < node.hash ? -1 : 1;
        boolean alike = key instanceof Comparable && node.key != null && key.getClass() == node.key.getClass();
        try {
            return alike ? ((Comparable<Object>) key).compareTo(node.key) : 0;
        } catch (ClassCastException e) {
            return 0;
        }
    }

    private static int breakTie(Object a, Object b) {
        int order = a == null || b == null ? 0 : a.getClass().getName().compareTo(b.getClass().getName());
        return order != 0 ? order : Integer.compare(System.identityHashCode(a), System.identityHashCode(b));
    }

    /** Makes two branches, and their nodes, neighbours in the chain. Null stands for its start or end. */
    private void join(Branch<K, V> first, Branch<K, V> second) {
        if (second != null) second.before = first;
        if (first == null) {
            head = second;
        } else {
            first.after = second;
            first.node.next = second == null ? null : second.node;
        }
    }

    private void moveRootToFront() {
        if (root == head) return;
        join(root.before, root.after);
        join(root, head);
        join(null, root);
    }
}
