package q;

public class Near {
    public static String text() { return "near"; }
}
