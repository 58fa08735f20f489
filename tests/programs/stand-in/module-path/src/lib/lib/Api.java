package lib;

public class Api {}
