package java.net;

import cortado.internal.SerializableOnJdk;

/** One end of a connection. */
@SuppressWarnings({"serial", "exports"})
public abstract class SocketAddress implements SerializableOnJdk {
    public SocketAddress() {}
}
