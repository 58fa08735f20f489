import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Runs javac for the playground. Each instance is one source file.
 *
 * <p>The arguments are the language, a folder for the classes, the class path, a file for the diagnostics, and the
 * sources. The status is 0 if they compile.
 */
public final class Compile extends SimpleJavaFileObject {
    private final String name;
    private final String text;

    private Compile(String name) throws IOException {
        super(Path.of(name).toUri(), Kind.SOURCE);
        this.name = name;
        try (InputStream in = new FileInputStream(name)) {
            String all = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            // Pasted text may start with a byte order mark, which javac refuses.
            text = all.startsWith("\uFEFF") ? " " + all.substring(1) : all;
        }
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public CharSequence getCharContent(boolean ignoresErrors) {
        return text;
    }

    /** As with {@code java Main.java}, a public class may have any name. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return super.isNameCompatible(simpleName, kind) || kind == Kind.SOURCE && !simpleName.endsWith("-info");
    }

    public static void main(String[] args) throws IOException {
        Locale locale = args[0].equals("zh") ? Locale.SIMPLIFIED_CHINESE : Locale.ROOT;
        List<String> options = List.of("-g", "-proc:none", "-Xdiags:verbose", "-d", args[1], "-cp", args[2]);
        List<Compile> sources = new ArrayList<>();
        for (int index = 4; index < args.length; index++) sources.add(new Compile(args[index]));

        DiagnosticCollector<JavaFileObject> heard = new DiagnosticCollector<>();
        boolean hasCompiled = sources.isEmpty()
                || ToolProvider.getSystemJavaCompiler().getTask(null, null, heard, options, null, sources).call();
        try (OutputStream out = new FileOutputStream(args[3])) {
            for (Diagnostic<? extends JavaFileObject> diagnostic : heard.getDiagnostics()) {
                if (diagnostic.getKind() == Diagnostic.Kind.NOTE) continue;
                out.write(describe(diagnostic, locale).getBytes(StandardCharsets.UTF_8));
            }
        }
        System.exit(hasCompiled ? 0 : 1);
    }

    /** Its kind, file, line, column and message, each ended by a zero. */
    private static String describe(Diagnostic<? extends JavaFileObject> diagnostic, Locale locale) {
        String file = "";
        long line = 0;
        long column = 0;
        if (diagnostic.getSource() instanceof Compile source) {
            file = source.name;
            if (diagnostic.getPosition() != Diagnostic.NOPOS) {
                line = diagnostic.getLineNumber();
                // javac's own column counts a tab as up to eight.
                int position = (int) diagnostic.getPosition();
                column = position - source.text.lastIndexOf('\n', position - 1);
            }
        }
        String message = diagnostic.getMessage(locale).replace('\0', ' ');
        return diagnostic.getKind() + "\0" + file + "\0" + line + "\0" + column + "\0" + message + "\0";
    }
}
