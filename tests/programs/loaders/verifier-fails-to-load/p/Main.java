package p;

public class Main {
    public static void main(String[] args) throws Exception {
        Class.forName("p.User", false, Main.class.getClassLoader());
        Thread.sleep(200);
        try {
            User.make();
        } catch (NoClassDefFoundError error) {
            System.out.println(error);
        }
        for (String name : new String[] {"in.jar.Boot", "in.folder.Boot"}) {
            Package found = Class.forName(name).getPackage();
            System.out.println(found.getName() + ": " + found.getImplementationTitle());
        }
    }
}

class Base {}

interface Optional {}

class Derived extends Base implements Optional {}

class User {
    static Base make() {
        return new Derived();
    }
}
