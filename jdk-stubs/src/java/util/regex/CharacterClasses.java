package java.util.regex;

import cortado.internal.Natives;
import cortado.internal.Unsupported;

/** Java's named character classes, in the dialect of the VM's tables. Each is the inside of a pair of brackets. */
final class CharacterClasses {
    private static final String CATEGORIES =
            " L Lu Ll Lt Lm Lo LC M Mn Mc Me N Nd Nl No P Pc Pd Ps Pe Pi Pf Po S Sm Sc Sk So Z Zs Zl Zp C Cc Cf Co Cn ";

    private CharacterClasses() {}

    /** The class of an escape such as `\d`, or null. */
    static String forLetter(int letter, boolean unicode) {
        return switch (letter) {
            case 'd' -> unicode ? "\\d" : "0-9";
            case 's' -> unicode ? "\\s" : "\\x20\\t-\\r";
            case 'w' -> unicode ? "\\w" : "a-zA-Z0-9_";
            case 'h' -> "\\x20\\t\\xA0\\x{1680}\\x{180E}\\x{2000}-\\x{200A}\\x{202F}\\x{205F}\\x{3000}";
            case 'v' -> "\\n-\\r\\x85\\x{2028}\\x{2029}";
            default -> null;
        };
    }

    /** The class of `\p{name}`, or null. */
    static String forName(String name, boolean unicode) {
        String known = posix(name, unicode);
        if (known == null) known = byMethod(name);
        if (known != null) return known;
        if (name.startsWith("In") || name.startsWith("blk=") || name.startsWith("block=")) return block(name);
        boolean open = name.startsWith("Is") || name.contains("=");
        String bare = name.startsWith("Is") ? name.substring(2) : name.substring(name.indexOf('=') + 1);
        if (open && posix(bare, true) != null) return posix(bare, true);
        String property = "\\p{" + bare + "}";
        boolean exists = open
                ? bare.matches("\\w+") && Natives.characterRanges(property) != null
                : CATEGORIES.contains(" " + bare + " ");
        return exists ? property : null;
    }

    private static String posix(String name, boolean unicode) {
        return switch (name) {
            case "Lower" -> unicode ? "\\p{Lowercase}" : "a-z";
            case "Upper" -> unicode ? "\\p{Uppercase}" : "A-Z";
            case "Alpha" -> unicode ? "\\p{Alphabetic}" : "a-zA-Z";
            case "Alnum" -> unicode ? "\\p{Alphabetic}\\d" : "a-zA-Z0-9";
            case "Digit" -> forLetter('d', unicode);
            case "Space" -> forLetter('s', unicode);
            case "Punct" -> unicode ? "\\p{P}" : "\\x21-\\x2F\\x3A-\\x40\\x5B-\\x60\\x7B-\\x7E";
            case "Graph" -> unicode ? "[^\\s\\p{Cc}\\p{Cn}]" : "\\x21-\\x7E";
            case "Print" -> unicode ? "[^\\p{Cc}\\p{Cn}\\p{Zl}\\p{Zp}]" : "\\x20-\\x7E";
            case "Blank" -> unicode ? "\\p{Zs}\\t" : "\\x20\\t";
            case "Cntrl" -> unicode ? "\\p{Cc}" : "\\x00-\\x1F\\x7F";
            case "XDigit" -> unicode ? "\\d\\p{Hex_Digit}" : "0-9a-fA-F";
            case "ASCII" -> "\\x00-\\x7F";
            default -> null;
        };
    }

    /** The classes that are named after methods of Character. */
    private static String byMethod(String name) {
        return switch (name) {
            case "javaLowerCase" -> "\\p{Lowercase}";
            case "javaUpperCase" -> "\\p{Uppercase}";
            case "javaAlphabetic" -> "\\p{Alphabetic}";
            case "javaLetter" -> "\\p{L}";
            case "javaDigit" -> "\\d";
            case "javaLetterOrDigit" -> "\\p{L}\\d";
            case "javaSpaceChar" -> "\\p{Z}";
            case "javaWhitespace" -> "\\t-\\r\\x1C-\\x1F[\\p{Z}&&[^\\xA0\\x{2007}\\x{202F}]]";
            case "javaJavaIdentifierStart" -> "\\p{L}\\p{Nl}\\p{Sc}\\p{Pc}";
            case "javaJavaIdentifierPart" ->
                    "\\p{L}\\p{Nl}\\p{Sc}\\p{Pc}\\d\\p{Mc}\\p{Mn}\\p{Cf}\\x00-\\x08\\x0E-\\x1B\\x7F-\\x9F";
            default -> null;
        };
    }

    private static String block(String name) {
        String bare = name.startsWith("In") ? name.substring(2) : name.substring(name.indexOf('=') + 1);
        return switch (bare.replace("_", "").replace(" ", "").toLowerCase()) {
            case "basiclatin" -> "\\x00-\\x7F";
            case "combiningdiacriticalmarks" -> "\\x{300}-\\x{36F}";
            case "greek" -> "\\x{370}-\\x{3FF}";
            case "cyrillic" -> "\\x{400}-\\x{4FF}";
            case "hiragana" -> "\\x{3040}-\\x{309F}";
            case "katakana" -> "\\x{30A0}-\\x{30FF}";
            case "cjkunifiedideographs" -> "\\x{4E00}-\\x{9FFF}";
            default -> throw Unsupported.feature("The Unicode block " + bare);
        };
    }
}
