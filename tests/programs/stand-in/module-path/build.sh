javac --release 17 -d classes Loose.java Plain.java
jar cf plain.jar -C classes plain
rm -r classes/plain
javac --release 17 -d mods -cp classes --module-source-path src --add-reads app=other,ALL-UNNAMED \
    --add-exports lib/lib.hidden=app --add-exports lib/lib.granted=app -m app,lib,other
