package common;

public class Part {}
