package java.lang;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks an element that programs should stop using. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
public @interface Deprecated {
    String since() default "";
    boolean forRemoval() default false;
}
