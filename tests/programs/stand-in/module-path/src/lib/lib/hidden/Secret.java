package lib.hidden;

public class Secret implements Runnable {
    public void run() { System.out.println("provided"); }
}
