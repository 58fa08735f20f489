import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

public class Main {
    static int field = 3;

    public static void main(String[] args) throws Throwable {
        System.out.println(String.class.desiredAssertionStatus() + " " + Main.class.desiredAssertionStatus());
        var lookup = MethodHandles.lookup();
        System.out.println(lookup.findVirtual(String.class, "length", MethodType.methodType(int.class)).invoke("four"));
        System.out.println(lookup.findStaticGetter(Main.class, "field", int.class).invoke());
        System.out.println(lookup.findConstructor(StringBuilder.class, MethodType.methodType(void.class, String.class)).invoke("made"));
        System.out.println(lookup.findVirtual(CharSequence.class, "length", MethodType.methodType(int.class)).invoke("ab"));
        System.out.println(lookup.findStaticVarHandle(Main.class, "field", int.class).getAndAdd(1));
        System.out.println(Main.class.getDeclaredField("field").get(null));
        System.out.println(String.class.getMethod("isEmpty").invoke(""));
        Object proxy = Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (self, method, given) -> "proxy");
        System.out.println(proxy);
        System.out.println(CompletableFuture.supplyAsync(() -> Stream.of(1, 2).map(it -> it * 2).toList()).get());
        System.out.println(StackWalker.getInstance().walk(frames -> frames.count()) + "");
        var file = Files.writeString(Files.createTempFile(null, null), "text");
        System.out.printf("%s%n", Files.readString(file));
        Files.delete(file);
    }
}
