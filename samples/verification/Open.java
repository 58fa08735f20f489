public class Open {
    public void help() {}
}
