import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.lang.model.SourceVersion;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Compiles a file by the rules of the source launcher (JEP 330 and 458), for {@code cortado File.java}.
 *
 * <p>Its arguments are the file, a folder for the classes, and options for the compiler. It prints "compiled", the main
 * class, the root of the sources and any module, a line each; or "refused" and why. It must stay a single class.
 */
public final class SourceCompiler extends SimpleJavaFileObject {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);

    private final Path file;
    private final String text;

    private SourceCompiler(Path file) throws IOException {
        super(file.toUri(), Kind.SOURCE);
        this.file = file;
        String all = new String(Files.readAllBytes(file));
        // A script's first line stays as an empty one, which counts for the line numbers.
        boolean isScript = all.startsWith("#!") && !getName().endsWith(".java");
        text = isScript ? all.substring((all + "\n").indexOf('\n')) : all;
    }

    @Override
    public String getName() {
        return file.toString();
    }

    @Override
    public CharSequence getCharContent(boolean ignoresErrors) {
        return text;
    }

    /** A public class may have any name. */
    @Override
    public boolean isNameCompatible(String name, Kind kind) {
        return kind == Kind.SOURCE && !name.endsWith("-info");
    }

    public static void main(String[] args) throws IOException {
        List<String> options = new ArrayList<>(Arrays.asList(args).subList(2, args.length));
        options.addAll(List.of("-g", "-proc:none", "-Xdiags:verbose", "-Xprefer:source", "-d", args[1]));
        options.add("-Xlint:deprecation,unchecked,overrides,-options");
        Path classes = Files.createDirectories(Path.of(args[1]));
        try {
            System.out.println(new SourceCompiler(Path.of(args[0])).compile(classes, options));
        } catch (IllegalArgumentException badOption) {
            System.out.println("refused\n" + badOption.getMessage().replace("error: ", ""));
        }
    }

    private String compile(Path classes, List<String> options) throws IOException {
        DiagnosticCollector<JavaFileObject> unheard = new DiagnosticCollector<>();
        JavacTask parser = (JavacTask) JAVAC.getTask(null, FILES, unheard, options, null, List.of(this));
        CompilationUnitTree unit = parser.parse().iterator().next();
        String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
        Path root = root(prefix);
        Path declaration = root.resolve("module-info.java");
        // Older launchers ignore the declaration, so there a class may be in no package beside one.
        boolean isModule = Files.exists(declaration) && (Runtime.version().feature() >= 22 || !prefix.isEmpty());
        options.addAll(List.of("-sourcepath", (isModule || !Files.exists(declaration) ? root : classes).toString()));
        Iterable<? extends JavaFileObject> sources = List.of(this);
        if (isModule) sources = FILES.getJavaFileObjects(file, declaration);
        if (!JAVAC.getTask(null, FILES, null, options, null, sources).call()) return "refused\ncompilation failed";
        compileNamed(root, classes, options);

        String main = mainClass(unit);
        if (main == null) return "refused\nno class declared in source file";
        String answer = "compiled\n" + prefix + main + "\n" + root;
        if (!isModule) return answer;
        try (InputStream in = Files.newInputStream(classes.resolve("module-info.class"))) {
            return answer + "\n" + ModuleDescriptor.read(in).name();
        }
    }

    /** The folder in which the package starts. A file that is not in its package's folder has its own for a root. */
    private Path root(String prefix) {
        Path folder = file.toAbsolutePath().normalize().getParent();
        if (prefix.isEmpty() || !folder.endsWith(prefix.replace('.', '/'))) return folder;
        for (int depth = prefix.split("\\.").length; depth > 0; depth--) folder = folder.getParent();
        return folder;
    }

    /** Compiles the neighbours that the file names only in a string, as for {@code Class.forName}, if they compile. */
    private void compileNamed(Path root, Path classes, List<String> options) {
        for (String name : text.split("\"")) {
            if (!SourceVersion.isName(name)) continue;
            String path = name.replace('.', '/');
            Path source = root.resolve(path + ".java");
            if (!Files.exists(source) || Files.exists(classes.resolve(path + ".class"))) continue;
            DiagnosticCollector<JavaFileObject> unheard = new DiagnosticCollector<>();
            JAVAC.getTask(null, FILES, unheard, options, null, FILES.getJavaFileObjects(source)).call();
        }
    }

    /** Of the classes with a main method: the first of the file, else the one named after it, else any. */
    private String mainClass(CompilationUnitTree unit) {
        String stem = file.getFileName().toString().replaceFirst("\\.java$", "");
        List<String> all = new ArrayList<>();
        List<String> withMain = new ArrayList<>();
        for (Tree tree : unit.getTypeDecls()) {
            if (!(tree instanceof ClassTree type)) continue;
            // A compact source file's class has no name until it is compiled.
            String name = type.getSimpleName().isEmpty() ? stem : type.getSimpleName().toString();
            all.add(name);
            for (Tree member : type.getMembers()) {
                if (member instanceof MethodTree method && method.getName().contentEquals("main")) withMain.add(name);
            }
        }
        if (all.isEmpty()) return null;
        if (withMain.isEmpty() || withMain.contains(all.get(0))) return all.get(0);
        return withMain.contains(stem) ? stem : withMain.get(0);
    }
}
