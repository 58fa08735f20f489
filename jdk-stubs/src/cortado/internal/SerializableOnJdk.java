package cortado.internal;

import java.io.Serializable;

/** Marks a class that is serializable, but whose serial form this library does not have. Object streams refuse it. */
public interface SerializableOnJdk extends Serializable {}
