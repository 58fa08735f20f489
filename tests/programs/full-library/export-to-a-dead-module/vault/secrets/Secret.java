package secrets;

public class Secret {}
