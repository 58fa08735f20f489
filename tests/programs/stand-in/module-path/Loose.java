package loose;

public class Loose {}
