javac -g -d classes Main.java
javac -g -d modules/vault vault/module-info.java vault/secrets/Secret.java
javac -g -cp modules/vault -d guests guest/Guest.java
