compile -d extra extra/Extra.java
compile -cp extra -d . Main.java
