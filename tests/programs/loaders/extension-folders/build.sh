javac -d classes Main.java second/Tool.java
javac -d packed first/Tool.java
mkdir ext
jar --create --file ext/b.jar -C classes Tool.class
jar --create --file ext/a.jar -C packed .
