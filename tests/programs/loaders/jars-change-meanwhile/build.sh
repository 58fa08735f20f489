pack() {
    jar=$1
    package=$2
    mkdir -p "$jar/$package"
    for name in First Second Third; do
        echo "package $package; public class $name { Object next() { return new Third(); } public String toString() { return \"$jar\"; } }" > "$jar/$package/$name.java"
    done
    javac "$jar/$package"/*.java
    jar cf "$jar.jar" -C "$jar" "$package"
}
pack replaced p
pack replacement p
pack emptied q
# The first class of a package is the same in both jars.
cp replaced/p/First.class replacement/p
jar cf replacement.jar -C replacement p
javac -d classes Main.java
