package p;

public class Far {}
