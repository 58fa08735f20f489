compile -d . ./*.java
java -cp . Cipher <Secret.class >Secret.locked
rm Secret.class
