package other;

public class Other {}
