import java.security.ProtectionDomain;

public class Main {
    static class Neighbour {}

    static class Contested extends Parent {}

    static class Parent {}

    public static void main(String[] args) throws Exception {
        ClassLoader app = ClassLoader.getSystemClassLoader();
        String[] names = {
            "java.lang.String", "java.sql.Driver", "Main", "p.Far", "p.Missing", "java.lang.Missing", "java/lang/String",
            "[LMain;", "[I", "int", "", "..Main", "Main.class", "p/Far", null,
        };
        for (ClassLoader loader : new ClassLoader[] {app, app.getParent()}) {
            for (String name : names) System.out.println(loader.getName() + ", " + name + ": " + ask(loader, name));
        }

        ProtectionDomain own = Main.class.getProtectionDomain();
        ProtectionDomain far = app.loadClass("p.Far").getProtectionDomain();
        System.out.println("one domain for a folder: " + (own == Neighbour.class.getProtectionDomain()));
        System.out.println("another for a jar: " + (own != far));
        System.out.println(lastPart(own.getCodeSource().getLocation()));
        System.out.println(lastPart(far.getCodeSource().getLocation()));
        System.out.println(app.loadClass("p.Far").getPackage().getImplementationVersion());

        System.setProperty("java.class.path", "elsewhere");
        System.out.println(lastPart(app.getResource("Main.class")));

        Class<?>[] found = new Class<?>[4];
        Thread[] threads = new Thread[found.length];
        for (int i = 0; i < threads.length; i++) {
            int index = i;
            threads[i] = new Thread(() -> found[index] = Contested.class);
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        for (Class<?> type : found) System.out.println(type == found[0] ? type.getSuperclass() : "a second class");
    }

    static String ask(ClassLoader loader, String name) {
        try {
            ClassLoader definer = loader.loadClass(name).getClassLoader();
            return definer == null ? "bootstrap" : definer.getName();
        } catch (ClassNotFoundException | NoClassDefFoundError | NullPointerException e) {
            return e.getClass().getSimpleName();
        }
    }

    static String lastPart(Object url) { return url.toString().replaceFirst(".*/entries/", ""); }
}
