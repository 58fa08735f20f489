import java.io.*;
import java.nio.ByteBuffer;
import java.util.zip.*;

public class Main {
    public static void main(String[] args) throws Exception {
        byte[] text = "the quick brown fox ".repeat(50).getBytes();
        byte[] dictionary = "quick brown".getBytes();
        Deflater deflater = new Deflater();
        deflater.setDictionary(dictionary);
        deflater.setInput(text);
        deflater.finish();
        ByteBuffer packed = ByteBuffer.allocateDirect(200);
        deflater.deflate(packed);
        System.out.println(deflater.finished() + " " + deflater.getTotalIn() + " " + deflater.getAdler());

        Inflater inflater = new Inflater();
        inflater.setInput(packed.flip());
        byte[] plain = new byte[2000];
        System.out.println(inflater.inflate(plain) + " " + inflater.needsDictionary() + " " + inflater.getAdler());
        inflater.setDictionary(dictionary);
        System.out.println(inflater.inflate(plain) + " " + inflater.finished() + " " + inflater.getAdler());
        inflater.reset();
        inflater.setInput(text);
        try {
            inflater.inflate(plain);
        } catch (DataFormatException e) {
            System.out.println(e);
        }

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Deflater changing = new Deflater(Deflater.NO_COMPRESSION);
        try (OutputStream out = new DeflaterOutputStream(bytes, changing, 4096, true)) {
            for (int level : new int[] {9, 0, 1, 9}) {
                changing.setLevel(level);
                out.write(text);
            }
            out.flush();
        }
        int length = new InflaterInputStream(new ByteArrayInputStream(bytes.toByteArray())).readAllBytes().length;
        System.out.println(length + " " + (bytes.size() > 1000 && bytes.size() < 1500));

        for (Checksum sum : new Checksum[] {new CRC32(), new Adler32()}) {
            sum.update(7);
            sum.update(text, 3, 40);
            sum.update(ByteBuffer.allocateDirect(9).put(text, 0, 9).position(2));
            System.out.println(sum.getValue());
        }
    }
}
