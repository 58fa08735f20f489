<project name="homework" default="release">
    <target name="clean">
        <delete dir="build"/>
    </target>

    <target name="compile" depends="clean">
        <mkdir dir="build/classes"/>
        <javac srcdir="." destdir="build/classes" includes="Grades.java Orders.java" includeantruntime="false"/>
    </target>

    <target name="release" depends="compile">
        <jar destfile="build/homework.jar" basedir="build/classes">
            <manifest>
                <attribute name="Main-Class" value="Grades"/>
            </manifest>
        </jar>
        <copy todir="build/sources">
            <fileset dir="." includes="*.java"/>
        </copy>
        <zip destfile="build/sources.zip" basedir="build/sources"/>
        <checksum file="build/homework.jar" algorithm="SHA-256"/>
    </target>
</project>
