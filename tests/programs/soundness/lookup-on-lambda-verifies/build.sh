PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=$TEST_TOOLS python3 make.py
javac -g -d classes Main.java
