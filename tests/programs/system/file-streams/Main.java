import java.io.*;
import java.util.Arrays;

public class Main {
    interface Action {
        void run() throws Exception;
    }

    static void attempt(Action action) {
        try {
            action.run();
        } catch (Exception e) {
            System.out.println(e instanceof IndexOutOfBoundsException ? "out of bounds" : e);
        }
    }

    public static void main(String[] args) throws Exception {
        File file = new File("目录/a b.txt");
        attempt(() -> new FileOutputStream(file));
        System.out.println(file.getParentFile().mkdir() + " " + file.createNewFile() + " " + file.createNewFile());
        attempt(() -> new FileInputStream(file.getParentFile()));
        for (boolean append : new boolean[] {false, true}) {
            try (FileOutputStream out = new FileOutputStream(file, append)) {
                out.write(new byte[] {1, 2, 3, -1}, 1, 3);
                out.write(0x141);
                out.getFD().sync();
                attempt(() -> out.write(new byte[2], 1, 2));
            }
        }
        FileInputStream in = new FileInputStream(file) {
            final String fd = "a field of the same name";
        };
        System.out.println(in.available() + " " + in.skip(2) + " " + in.read() + " " + in.read(new byte[0]));
        System.out.println(Arrays.toString(in.readAllBytes()) + " " + in.read());
        in.close();
        attempt(in::read);

        try (RandomAccessFile random = new RandomAccessFile(file, "rw")) {
            random.seek(10);
            random.writeInt(7);
            random.setLength(5);
            System.out.println(random.length() + " " + random.getFilePointer() + " " + random.read());
        }
        System.out.println(file.setLastModified(1_234_567_890_123L) + " " + file.lastModified() + " " + file.length());
        System.out.println(file.setExecutable(true) + " " + file.canExecute());
        File winding = new File("目录/missing/.././a b.txt");
        System.out.println(winding.getCanonicalFile().equals(file.getCanonicalFile()));
        System.out.println(file.renameTo(new File("目录/b")) + " " + Arrays.toString(file.getParentFile().list()));
        System.out.println(file.getParentFile().delete() + " " + file.list() + " " + (file.getTotalSpace() == 0));
    }
}
