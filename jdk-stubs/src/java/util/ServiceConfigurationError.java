package java.util;

/** A service's provider could not be found or created. */
public class ServiceConfigurationError extends Error {
    private static final long serialVersionUID = 74132770414881L;

    public ServiceConfigurationError(String message) { super(message); }
    public ServiceConfigurationError(String message, Throwable cause) { super(message, cause); }
}
