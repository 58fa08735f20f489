package java.lang.invoke;

/** The kinds of direct method handle (JVMS 5.4.3.5). */
public interface MethodHandleInfo {
    int REF_getField = 1;
    int REF_getStatic = 2;
    int REF_putField = 3;
    int REF_putStatic = 4;
    int REF_invokeVirtual = 5;
    int REF_invokeStatic = 6;
    int REF_invokeSpecial = 7;
    int REF_newInvokeSpecial = 8;
    int REF_invokeInterface = 9;

    static String referenceKindToString(int kind) {
        String[] names = {
            "getField", "getStatic", "putField", "putStatic", "invokeVirtual", "invokeStatic", "invokeSpecial",
            "newInvokeSpecial", "invokeInterface"
        };
        if (kind < REF_getField || kind > REF_invokeInterface) {
            throw new IllegalArgumentException("invalid reference kind: " + kind);
        }
        return names[kind - 1];
    }
}
