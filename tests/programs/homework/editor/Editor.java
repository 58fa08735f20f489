import java.io.IOException;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.util.Stack;
import java.util.StringJoiner;
import java.util.StringTokenizer;
import java.util.function.Consumer;

public class Editor {
    final StringBuffer text = new StringBuffer();
    final Stack<String> history = new Stack<>();

    void edit(Consumer<StringBuffer> change) {
        history.push(text.toString());
        try {
            change.accept(text);
        } catch (IndexOutOfBoundsException e) {
            System.out.println(e.getClass().getSimpleName());
            history.pop();
        }
    }

    public static void main(String[] args) throws IOException {
        Editor editor = new Editor();
        editor.edit(text -> text.append("the 3 quick foxes owe -2.5 'to the dog' // really"));
        editor.edit(text -> text.setCharAt(0, Character.toUpperCase(text.charAt(0))));
        editor.edit(text -> text.deleteCharAt(99));
        editor.edit(text -> text.replace(text.indexOf("quick"), 11, "lazy").reverse());
        System.out.println(
                editor.text + " " + editor.history.size() + " " + editor.history.search(editor.history.firstElement()));
        String text = editor.history.pop();
        StreamTokenizer tokens = new StreamTokenizer(new StringReader(text));
        while (tokens.nextToken() != StreamTokenizer.TT_EOF) System.out.println(tokens);
        StringJoiner line = new StringJoiner(" ", "|", "|");
        for (StringTokenizer words = new StringTokenizer(text); words.hasMoreTokens();) {
            line.add(words.nextToken());
            if (line.length() > 14) {
                System.out.print(line.toString().indent(2));
                line = new StringJoiner(" ", "|", "|");
            }
        }
    }
}
