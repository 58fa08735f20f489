javac -g -d classes Main.java Task.java
PYTHONPATH=$TEST_TOOLS python3 - <<'P'
from classgen import ClassFile
def save(c): open(f"classes/{c.name}.class", "wb").write(bytes(c))
def kind(name, flags=None, parent="java/lang/Object", interfaces=("Task",), value=2):
    c = ClassFile("K" + name, parent, interfaces).constructor()
    save(c if flags is None else c.method(flags, "work", "()I", f"bipush {value}, ireturn"))
for name, value in (("Left", 7), ("Right", 8)):
    save(ClassFile(name, interfaces=["Task"], flags="public interface abstract").method("public", "work", "()I", f"bipush {value}, ireturn"))
kind("Public", "public", value=5); kind("Package", ""); kind("Protected", "protected"); kind("Private", "private")
kind("Static", "public static"); kind("Absent"); kind("PrivateOverPublic", "private", "KPublic")
kind("StaticOverDefault", "public static", interfaces=["Left"]); kind("PrivateOverDefault", "private", interfaces=["Left"])
kind("Conflict", interfaces=["Left", "Right"])
P
