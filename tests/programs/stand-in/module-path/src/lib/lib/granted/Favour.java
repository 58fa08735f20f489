package lib.granted;

public class Favour {}
