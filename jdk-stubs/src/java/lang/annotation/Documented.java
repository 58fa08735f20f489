package java.lang.annotation;

/** Shows an annotation in the documentation of what it annotates. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.ANNOTATION_TYPE)
public @interface Documented {}
