public class Tool {
    public String toString() { return "the second Tool"; }
}
