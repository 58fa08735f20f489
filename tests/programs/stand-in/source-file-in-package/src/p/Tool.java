package p;

class First {}

public class Tool {
    public static void main(String[] args) throws Exception {
        System.out.println(q.Near.text() + " " + Class.forName("q.Named").getName());
        System.out.print(new String(Tool.class.getResourceAsStream("/note.txt").readAllBytes()));
    }
}
