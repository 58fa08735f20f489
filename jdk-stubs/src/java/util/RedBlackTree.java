package java.util;

/**
 * The balancing of a binary search tree whose owner does the searching. No red link has a red child, and every path
 * down from a link passes the same number of black ones, so no path is more than twice as long as another.
 */
class RedBlackTree<L extends RedBlackTree.Link<L>> {
    abstract static class Link<L extends Link<L>> {
        L parent;
        L left;
        L right;
        boolean red;

        final L child(boolean onLeft) { return onLeft ? left : right; }
    }

    L root;

    /** The leftmost or rightmost link below `link`, which may be null. */
    static <L extends Link<L>> L outermost(L link, boolean onLeft) {
        while (link != null && link.child(onLeft) != null) link = link.child(onLeft);
        return link;
    }

    /** The next link in order, or with `backwards` the previous one. */
    static <L extends Link<L>> L neighbour(L link, boolean backwards) {
        if (link.child(backwards) != null) return outermost(link.child(backwards), !backwards);
        while (link.parent != null && link == link.parent.child(backwards)) link = link.parent;
        return link.parent;
    }

    private static boolean isRed(Link<?> link) { return link != null && link.red; }

    private void setChild(L parent, boolean onLeft, L child) {
        if (parent == null) root = child;
        else if (onLeft) parent.left = child;
        else parent.right = child;
        if (child != null) child.parent = parent;
    }

    private void replace(L old, L replacement) {
        setChild(old.parent, old.parent != null && old.parent.left == old, replacement);
    }

    /** Moves `link` down to the given side; its child from the other side takes its place. */
    private void rotate(L link, boolean toLeft) {
        L riser = link.child(!toLeft);
        setChild(link, !toLeft, riser.child(toLeft));
        replace(link, riser);
        setChild(riser, toLeft, link);
    }

    /** Adds `link` as a leaf of `parent`, or as the root if that is null. */
    final void attach(L parent, boolean onLeft, L link) {
        setChild(parent, onLeft, link);
        link.red = true;
        while (isRed(link.parent)) {
            L grandparent = link.parent.parent;
            boolean side = link.parent == grandparent.left;
            L uncle = grandparent.child(!side);
            if (isRed(uncle)) {
                link.parent.red = uncle.red = false;
                grandparent.red = true;
                link = grandparent;
                continue;
            }
            if (link == link.parent.child(!side)) rotate(link = link.parent, side);
            link.parent.red = false;
            grandparent.red = true;
            rotate(grandparent, !side);
        }
        root.red = false;
    }

    /** Makes this the balanced tree of links that are in order. A last level that is not full is red. */
    final void build(List<L> links) {
        root = build(links, 0, links.size() - 1, 31 - Integer.numberOfLeadingZeros(links.size() + 1));
    }

    private L build(List<L> links, int first, int last, int blackLevels) {
        if (first > last) return null;
        int middle = first + last >>> 1;
        L link = links.get(middle);
        link.red = blackLevels == 0;
        setChild(link, true, build(links, first, middle - 1, blackLevels - 1));
        setChild(link, false, build(links, middle + 1, last, blackLevels - 1));
        return link;
    }

    /** Removes `link`. One with two children gives its place and colour to its successor. */
    final void detach(L link) {
        L leaving = link.left != null && link.right != null ? outermost(link.right, true) : link;
        L child = leaving.left != null ? leaving.left : leaving.right;
        L parent = leaving.parent;
        boolean wasRed = leaving.red;
        replace(leaving, child);
        if (leaving != link) {
            replace(link, leaving);
            setChild(leaving, true, link.left);
            setChild(leaving, false, link.right);
            leaving.red = link.red;
            if (parent == link) parent = leaving;
        }
        if (!wasRed) restoreBlack(child, parent);
    }

    /** The paths through `link`, which may be null, lack one black link. */
    private void restoreBlack(L link, L parent) {
        while (parent != null && !isRed(link)) {
            boolean side = link == parent.left;
            L sibling = parent.child(!side);
            if (sibling.red) {
                sibling.red = false;
                parent.red = true;
                rotate(parent, side);
                sibling = parent.child(!side);
            }
            if (!isRed(sibling.left) && !isRed(sibling.right)) {
                sibling.red = true;
                link = parent;
                parent = link.parent;
                continue;
            }
            if (!isRed(sibling.child(!side))) {
                sibling.child(side).red = false;
                sibling.red = true;
                rotate(sibling, !side);
                sibling = parent.child(!side);
            }
            sibling.red = parent.red;
            parent.red = sibling.child(!side).red = false;
            rotate(parent, side);
            return;
        }
        if (link != null) link.red = false;
    }
}
