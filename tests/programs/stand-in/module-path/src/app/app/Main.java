package app;

public class Main {
    public static void main(String[] args) {
        System.out.println(Main.class.getModule() + " " + args[0] + " " + System.getProperty("jdk.module.main"));
        show("exported", () -> new lib.Api().getClass().getModule());
        show("concealed", () -> new lib.hidden.Secret());
        show("granted", () -> new lib.granted.Favour().getClass());
        show("not read", () -> new other.Other());
        show("class path", () -> new loose.Loose());
        show("reflection", () -> Class.forName("lib.hidden.Secret").getConstructor().newInstance());
        show("automatic", () -> Class.forName("plain.Plain").getMethod("use").invoke(null));
        java.util.ServiceLoader.load(Runnable.class).forEach(Runnable::run);
        Main.class.getModule().addReads(ModuleLayer.boot().findModule("other").orElseThrow());
        show("read later", Late::make);
    }

    static class Late {
        static Object make() { return new other.Other().getClass(); }
    }

    static void show(String what, java.util.concurrent.Callable<Object> step) {
        try {
            System.out.println(what + ": " + step.call());
        } catch (Exception | LinkageError e) {
            System.out.println(what + ": " + e.toString().replaceAll("0x\\w+", "0x"));
        }
    }
}
