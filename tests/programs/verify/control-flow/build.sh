PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=$TEST_TOOLS python3 make.py
javac -J-Xmx256m -J-XX:TieredStopAtLevel=1 -g -d classes Main.java
