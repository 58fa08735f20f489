import java.io.*;
import java.nio.ByteBuffer;

public class Main {
    public static void main(String[] args) throws Exception {
        new ProcessBuilder("mkfifo", "pipe").start().waitFor();
        Thread writer = new Thread(() -> {
            try (OutputStream out = new FileOutputStream("pipe")) {
                for (int letter = 'a'; letter <= 'c'; letter++) {
                    Thread.sleep(50);
                    out.write(letter);
                }
            } catch (IOException | InterruptedException e) {
                throw new AssertionError(e);
            }
        });
        writer.start();
        try (FileInputStream in = new FileInputStream("pipe")) {
            ByteBuffer[] buffers = {ByteBuffer.allocate(1)};
            System.out.println(in.read() + " " + in.getChannel().read(buffers[0]));
            buffers[0].clear();
            System.out.println(in.getChannel().read(buffers) + " " + buffers[0].get(0));
            System.out.println(in.read() + " " + in.read() + " " + in.getChannel().read(buffers[0].clear()));
        }
    }
}
