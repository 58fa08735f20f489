javac -g -d classes Main.java
javac -g -cp classes -d plugins plugin/Plugin.java
