import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

public class Main {
    public static void main(String[] args) {
        ClassLoader loader = new ClassLoader() {};
        ModuleLayer boot = ModuleLayer.boot();
        for (String name : List.of("one", "one", "two")) {
            ModuleFinder finder = ModuleFinder.of(Path.of("modules", name));
            Configuration modules = boot.configuration().resolve(finder, ModuleFinder.of(), Set.of(name));
            try {
                System.out.println(boot.defineModules(modules, module -> loader));
            } catch (LayerInstantiationException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
