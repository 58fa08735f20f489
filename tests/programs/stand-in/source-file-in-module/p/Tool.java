package p;

public class Tool {
    public static void main(String[] args) {
        System.out.println(Tool.class.getModule().getName());
    }
}
