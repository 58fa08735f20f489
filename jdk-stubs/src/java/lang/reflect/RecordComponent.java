package java.lang.reflect;

import cortado.internal.AnnotationParser;
import cortado.internal.Signature;
import java.lang.annotation.Annotation;

/** A component of a record. The VM makes it and sets its fields. */
public final class RecordComponent implements AnnotatedElement {
    private Class<?> clazz;
    private String name;
    private Class<?> type;
    private Method accessor;
    private String signature;
    private byte[] annotations;

    private RecordComponent() {}

    public Class<?> getDeclaringRecord() { return clazz; }
    public String getName() { return name; }
    public Class<?> getType() { return type; }
    public Type getGenericType() { return signature == null ? type : Signature.ofField(clazz, signature); }
    public String getGenericSignature() { return signature; }
    public Method getAccessor() { return accessor; }
    public <T extends Annotation> T getAnnotation(Class<T> type) { return getDeclaredAnnotation(type); }
    public Annotation[] getAnnotations() { return getDeclaredAnnotations(); }
    public Annotation[] getDeclaredAnnotations() { return AnnotationParser.annotations(annotations, clazz); }
    public String toString() { return type.getTypeName() + " " + name; }
}
