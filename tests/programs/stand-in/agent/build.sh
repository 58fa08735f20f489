javac --release 17 -g -d classes Main.java
javac --release 17 -d agent Agent.java
printf 'Premain-Class: Agent\nCan-Retransform-Classes: true\n' > manifest
jar cfm agent.jar manifest -C agent .
