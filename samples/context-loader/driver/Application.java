import java.sql.DriverManager;
import java.sql.SQLException;

public class Application implements Runnable {
    @Override
    public void run() {
        try {
            System.out.println("found " + DriverManager.getDriver("jdbc:toy:").getClass().getName());
        } catch (SQLException e) {
            System.out.println(e);
        }
    }
}
