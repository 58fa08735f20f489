import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

public class Main {
    static class Loader extends ClassLoader {
        Loader(Module vault) {
            super(vault.getClassLoader());
        }

        boolean gainsAccess(byte[] guest) throws Exception {
            try {
                ((Runnable) defineClass("Guest", guest, 0, guest.length).getConstructor().newInstance()).run();
                return true;
            } catch (IllegalAccessError e) {
                return false;
            }
        }
    }

    public static void main(String[] args) throws Exception {
        ModuleFinder finder = ModuleFinder.of(Path.of("modules"));
        Configuration modules = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of("vault"));
        var controller = ModuleLayer.defineModulesWithOneLoader(modules, List.of(ModuleLayer.boot()), null);
        Module vault = controller.layer().findModule("vault").orElseThrow();
        byte[] guest = Files.readAllBytes(Path.of("guests/Guest.class"));

        Loader friend = new Loader(vault);
        controller.addExports(vault, "secrets", friend.getUnnamedModule());
        for (int i = 0; i < 3000; i++) {
            controller.addExports(vault, "secrets", new Loader(vault).getUnnamedModule());
        }
        System.gc();
        int strangers = 0;
        for (int i = 0; i < 3000; i++) {
            strangers += new Loader(vault).gainsAccess(guest) ? 1 : 0;
        }
        System.out.println("friend: " + friend.gainsAccess(guest) + ", strangers: " + strangers);
    }
}
