import static java.lang.constant.ConstantDescs.CD_CallSite;
import static java.lang.constant.ConstantDescs.MTD_void;
import static java.lang.constant.ConstantDescs.ofCallsiteBootstrap;

import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.CountDownLatch;

public class Main {
    static final CountDownLatch IS_LINKING = new CountDownLatch(1);
    static final CountDownLatch IS_LINKED = new CountDownLatch(1);

    /** The first thread to come fails, after the second has succeeded. */
    static CallSite race(MethodHandles.Lookup lookup, String name, MethodType type) throws InterruptedException {
        if (IS_LINKING.getCount() == 0) {
            return new ConstantCallSite(MethodHandles.empty(type));
        }
        IS_LINKING.countDown();
        IS_LINKED.await();
        return fail(lookup, name, type);
    }

    static CallSite fail(MethodHandles.Lookup lookup, String name, MethodType type) {
        throw new IllegalStateException();
    }

    static MethodHandle methodWithSite(String bootstrap) throws ReflectiveOperationException {
        var site = DynamicCallSiteDesc.of(ofCallsiteBootstrap(ClassDesc.of("Main"), bootstrap, CD_CallSite), MTD_void);
        byte[] bytes = ClassFile.of().build(ClassDesc.of("With_" + bootstrap), type ->
            type.withMethodBody("run", MTD_void, ClassFile.ACC_STATIC, code -> code.invokedynamic(site).return_()));
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        return lookup.findStatic(lookup.defineClass(bytes), "run", MethodType.methodType(void.class));
    }

    static void run(MethodHandle method) {
        try {
            method.invokeExact();
            System.out.println("ran");
        } catch (Throwable e) {
            System.out.println(e.getClass().getName() + ", from " + e.getCause());
        }
    }

    public static void main(String[] args) throws Exception {
        MethodHandle racing = methodWithSite("race");
        Thread first = new Thread(() -> run(racing));
        first.start();
        IS_LINKING.await();
        run(racing);
        IS_LINKED.countDown();
        first.join();

        MethodHandle failing = methodWithSite("fail");
        run(failing);
        run(failing);
    }
}
