import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.TimeUnit;

public class Main {
    static final boolean IS_WINDOWS = File.separatorChar == '\\';

    static ProcessBuilder shell(String unix, String windows) {
        return IS_WINDOWS ? new ProcessBuilder("cmd", "/c", windows) : new ProcessBuilder("sh", "-c", unix);
    }

    /** A program that copies its input to its output. */
    static ProcessBuilder copier() {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        if (!IS_WINDOWS) return new ProcessBuilder("cat");
        return new ProcessBuilder(java, "-XX:-PrintWarnings", "-cp", System.getProperty("java.class.path"), "Main", "copy");
    }

    static String output(Process child) throws IOException {
        return new String(child.getInputStream().readAllBytes()).strip();
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            System.in.transferTo(System.out);
            return;
        }
        ProcessBuilder greeter = shell("echo $WHO; echo oops >&2; exit 3", "echo %WHO%& echo oops>&2& exit 3");
        greeter.environment().put("WHO", "a b");
        Process child = greeter.start();
        System.out.println(output(child) + " | " + new String(child.getErrorStream().readAllBytes()).strip());
        System.out.println(child.waitFor() + " " + child.isAlive());
        System.out.println(output(greeter.redirectErrorStream(true).start()).lines().toList());

        File folder = Files.createDirectory(Path.of("作业")).toFile();
        File log = new File("log");
        for (int i = 0; i < 2; i++) {
            shell("echo x > made; echo line", "echo x> made& echo line").directory(folder)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(log)).start().waitFor();
        }
        System.out.println(Files.readAllLines(log.toPath()) + " " + List.of(folder.list()));
        shell("echo inherited", "echo inherited").inheritIO().start().waitFor();

        // Far more than a pipe holds, so the writer and the reader must take turns.
        byte[] bytes = new byte[1_000_000];
        new Random(1).nextBytes(bytes);
        Process copier = copier().start();
        new Thread(() -> {
            try (OutputStream out = copier.getOutputStream()) {
                out.write(bytes);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }).start();
        System.out.println(Arrays.equals(bytes, copier.getInputStream().readAllBytes()) + " " + copier.onExit().get().exitValue());

        Process idle = copier().start();
        System.out.println(idle.waitFor(50, TimeUnit.MILLISECONDS) + " " + idle.getInputStream().available());
        System.out.println(ProcessHandle.current().children().anyMatch(it -> it.pid() == idle.pid()));
        Thread.currentThread().interrupt();
        try {
            idle.waitFor();
        } catch (InterruptedException e) {
            System.out.println("interrupted");
        }
        System.out.println(idle.destroyForcibly().waitFor() != 0);
        try {
            new ProcessBuilder("no-such-program").start();
        } catch (IOException e) {
            System.out.println(e.getMessage().startsWith("Cannot run program \"no-such-program\""));
        }
    }
}
