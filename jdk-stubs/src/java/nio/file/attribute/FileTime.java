package java.nio.file.attribute;

import cortado.internal.UtcTime;
import java.util.concurrent.TimeUnit;

/** When something happened to a file, to the millisecond. */
public final class FileTime implements Comparable<FileTime> {
    private final long millis;

    private FileTime(long millis) { this.millis = millis; }

    public static FileTime fromMillis(long millis) { return new FileTime(millis); }

    public long toMillis() { return millis; }
    public long to(TimeUnit unit) { return unit.convert(millis, TimeUnit.MILLISECONDS); }
    public int compareTo(FileTime other) { return Long.compare(millis, other.millis); }
    public boolean equals(Object other) { return other instanceof FileTime that && millis == that.millis; }
    public int hashCode() { return Long.hashCode(millis); }
    public String toString() { return new UtcTime(millis).toIsoString(); }
}
