package java.lang.reflect;

import cortado.internal.AnnotationParser;
import java.lang.annotation.Annotation;

/** Something that can carry annotations. */
public interface AnnotatedElement {
    <T extends Annotation> T getAnnotation(Class<T> type);
    Annotation[] getAnnotations();
    Annotation[] getDeclaredAnnotations();

    default boolean isAnnotationPresent(Class<? extends Annotation> type) { return getAnnotation(type) != null; }

    default <T extends Annotation> T getDeclaredAnnotation(Class<T> type) {
        return AnnotationParser.find(getDeclaredAnnotations(), type);
    }

    default <T extends Annotation> T[] getAnnotationsByType(Class<T> type) {
        T[] declared = getDeclaredAnnotationsByType(type);
        return declared.length > 0 ? declared : AnnotationParser.findRepeated(getAnnotations(), type);
    }

    default <T extends Annotation> T[] getDeclaredAnnotationsByType(Class<T> type) {
        return AnnotationParser.findRepeated(getDeclaredAnnotations(), type);
    }
}
