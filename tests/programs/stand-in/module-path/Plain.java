package plain;

public class Plain {
    public static Object use() { return new loose.Loose().getClass() + " from " + Plain.class.getModule(); }
}
