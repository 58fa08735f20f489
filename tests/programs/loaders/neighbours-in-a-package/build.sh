# Each copy of a class says where it is.
copies() {
    place=$1
    shift
    mkdir -p "src/$place/p" "$place"
    for name in "$@"; do
        echo "package p; public class $name { public String toString() { return \"$place\"; } }" > "src/$place/p/$name.java"
    done
    javac --release 8 -nowarn -d "$place" "src/$place/p"/*.java
}
copies main First Second InEarlyFolder InEarlyJar WrittenLater Versioned8 Versioned11 Untouched Damaged
copies early InEarlyFolder Circle
copies early-jar InEarlyJar
copies late Second InLateJar
copies later WrittenLater
copies main/META-INF/versions/8 Versioned8
copies main/META-INF/versions/11 Versioned11
javac -g -d main p/*.java
rm main/p/Gone.class
truncate -s 40 main/p/Damaged.class
javac -g -d classes Main.java

printf 'Multi-Release: true\n' > main/META-INF/MANIFEST.MF
# The jar tool would refuse the damaged class, and a version below 9.
(cd main && python3 -m zipfile -c ../main.jar p META-INF)
jar cf early.jar -C early-jar .
jar cf late.jar -C late .
