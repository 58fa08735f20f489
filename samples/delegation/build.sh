javac -g --patch-module java.base=. -source 17 -target 17 -Xlint:-options -d . java/lang/Object.java
compile -d . Main.java
