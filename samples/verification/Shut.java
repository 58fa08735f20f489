public final class Shut {}
