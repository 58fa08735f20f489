package java.lang.reflect;

/** Something that can declare type parameters. */
public interface GenericDeclaration extends AnnotatedElement {
    TypeVariable<?>[] getTypeParameters();
}
