public class Point {
    static int made;

    public Point() {
        made++;
    }
}
