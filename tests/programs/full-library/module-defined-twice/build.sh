javac -g -d classes Main.java
for name in one two; do
    echo "module $name {}" > module-info.java
    javac -d "modules/$name" module-info.java common/Part.java
done
