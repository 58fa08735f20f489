import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Arrays;

public class Agent implements ClassFileTransformer {
    public static void premain(String options, Instrumentation instrumentation) {
        System.out.println("premain " + options + " " + instrumentation.isRedefineClassesSupported());
        System.out.println(Arrays.asList(instrumentation.getAllLoadedClasses()).contains(Agent.class));
        System.out.println(instrumentation.getObjectSize(new long[100]) >= 800);
        instrumentation.addTransformer(new Agent(), true);
    }

    @Override
    public byte[] transform(Module module, ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        if (name.equals("java/util/PriorityQueue")) System.out.println(name + " " + module + " " + loader);
        if (!name.startsWith("Main")) return null;
        System.out.println(name + " " + module.isNamed() + " " + (domain.getCodeSource().getLocation() != null));
        if (name.equals("Main$Spared")) throw new IllegalStateException();
        String text = new String(bytes, ISO_8859_1).replace("before", "after!");
        // bipush 77; ireturn becomes bipush 77; areturn.
        return text.replace("\u0010M\u00ac", "\u0010M\u00b0").getBytes(ISO_8859_1);
    }
}
