package java.util.regex;

import cortado.internal.Natives;
import cortado.internal.Unsupported;
import java.util.Arrays;

/** A set of code points. */
final class CharacterSet {
    private static final CharacterSet[] WORDS = new CharacterSet[2];

    /** The first of each range, and the one after its last, in order. */
    private final int[] bounds;
    private final boolean[] ascii = new boolean[128];

    /** The brackets are in the dialect of the VM's tables, which is that of the regex-syntax crate. */
    CharacterSet(String brackets) {
        bounds = Natives.characterRanges(brackets);
        if (bounds == null) throw Unsupported.feature("The character class " + brackets);
        for (int i = 0; i < bounds.length && bounds[i] < 128; i += 2) {
            Arrays.fill(ascii, bounds[i], Math.min(bounds[i + 1], 128), true);
        }
    }

    static CharacterSet word(boolean unicode) {
        int index = unicode ? 1 : 0;
        if (WORDS[index] == null) WORDS[index] = new CharacterSet("[" + CharacterClasses.forLetter('w', unicode) + "]");
        return WORDS[index];
    }

    boolean has(int c) {
        if (c < 128) return ascii[c];
        int index = Arrays.binarySearch(bounds, c);
        return (index >= 0 ? index + 1 : ~index) % 2 == 1;
    }

    boolean hasPairs() { return bounds.length > 0 && bounds[bounds.length - 1] - 1 > Character.MAX_VALUE; }
}
