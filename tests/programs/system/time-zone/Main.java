import java.time.Instant;
import java.time.ZoneId;

public class Main {
    public static void main(String[] args) {
        System.out.println(Instant.EPOCH.atZone(ZoneId.systemDefault()));
    }
}
