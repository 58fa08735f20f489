public class Tool {
    public String toString() { return "the first Tool"; }
}
