import java.io.File;
import java.io.IOException;
import java.io.OutputStream;

public class Main {
    public static void main(String[] args) throws Exception {
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", "echo \"$0|$1|$WORD|$PWD\"; echo oops >&2; exit 3", "", "a b");
        builder.environment().put("WORD", "x=y");
        Process shell = builder.directory(new File("/")).redirectErrorStream(true).start();
        System.out.println(new String(shell.getInputStream().readAllBytes()) + shell.waitFor());

        Process cat = new ProcessBuilder("cat").start();
        new Thread(() -> {
            try (OutputStream out = cat.getOutputStream()) {
                out.write(new byte[3_000_000]);
            } catch (IOException e) {
                System.out.println(e);
            }
        }).start();
        System.out.println(cat.getInputStream().readAllBytes().length + " " + cat.onExit().get().exitValue());

        Process sleeper = new ProcessBuilder("sleep", "60").start();
        System.out.println(sleeper.isAlive() + " " + sleeper.toHandle().parent().get().equals(ProcessHandle.current()));
        System.out.println(ProcessHandle.current().children().count() + " " + sleeper.info().arguments().get()[0]);
        sleeper.destroy();
        System.out.println(sleeper.waitFor());

        System.out.println(new ProcessBuilder("echo", "inherited").inheritIO().start().waitFor());
        try {
            new ProcessBuilder("./no-such-program").start();
        } catch (IOException e) {
            System.out.println(e.getMessage().contains("No such file or directory"));
        }
    }
}
