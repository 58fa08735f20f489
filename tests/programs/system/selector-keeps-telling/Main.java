import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws Exception {
        try (Selector selector = Selector.open()) {
            List<Pipe> pipes = new ArrayList<>();
            for (int i = 0; i < 280; i++) {
                Pipe pipe = Pipe.open();
                pipe.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
                pipe.sink().write(ByteBuffer.allocate(2));
                pipes.add(pipe);
            }
            // Nothing is read, so the first ones stay ready. They must not keep the others from their turn.
            while (selector.selectedKeys().size() < pipes.size()) selector.select();
            for (Pipe pipe : pipes) pipe.source().read(ByteBuffer.allocate(2));
            System.out.println(count(selector, 20));

            Pipe pipe = pipes.get(0);
            pipe.sink().write(ByteBuffer.allocate(2));
            System.out.println(count(selector, 0));
            pipe.source().read(ByteBuffer.allocate(1));
            System.out.println(count(selector, 0));
            pipe.source().keyFor(selector).interestOps(0);
            System.out.println(count(selector, 20));
            pipe.source().keyFor(selector).interestOps(SelectionKey.OP_READ);
            System.out.println(count(selector, 0));
        }
    }

    static int count(Selector selector, long timeout) throws Exception {
        selector.selectedKeys().clear();
        return selector.select(timeout);
    }
}
