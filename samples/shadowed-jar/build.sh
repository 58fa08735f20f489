for version in 1 2; do
    compile -d "v$version" "v$version/Greeter.java"
    jar --create --no-manifest --date 2020-01-01T00:00:00Z --file "lib-$version.0.jar" -C "v$version" Greeter.class
    rm "v$version/Greeter.class"
done
compile -cp lib-2.0.jar -d . Main.java
