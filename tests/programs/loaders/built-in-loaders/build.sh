javac -d 'entries/作业 #1;[a=b]%' Main.java
javac -d far p/Far.java
echo 'Implementation-Version: 1.5' > manifest
jar --create --file 'entries/far+(2).jar' --manifest manifest -C far .
