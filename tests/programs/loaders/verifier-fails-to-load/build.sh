javac -d main p/Main.java
rm main/p/Optional.class
jar cf main.jar -C main p

javac -d agent Agent.java
printf 'Premain-Class: Agent\n' > agent.txt
jar cfm agent.jar agent.txt -C agent .

echo 'package in.jar; public class Boot {}' > Boot.java
javac -d boot Boot.java
printf 'Implementation-Title: on the boot class path\n' > boot.txt
jar cfm boot.jar boot.txt -C boot .
echo 'package in.folder; public class Boot {}' > Boot.java
javac -d boot-folder Boot.java
