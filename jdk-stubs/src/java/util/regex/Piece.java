package java.util.regex;

/** The instructions for a part of a pattern, which Backtracker runs. Jumps are relative, so pieces can be joined. */
final class Piece {
    /** Operands: a code point. */
    static final int CHARACTER = 0;
    /** The number of a set. */
    static final int SET = 1;
    /** A set's number, the least and the most count: takes as many as it can, and gives them back one by one. */
    static final int RUN = 2;
    /** Where to go if what follows fails. */
    static final int FORK = 3;
    static final int JUMP = 4;
    /** A register, which gets the position. */
    static final int MARK = 5;
    /** A group's number, and the register with its start. */
    static final int CAPTURE = 6;
    /** The first of a loop's two registers: how many rounds have begun, and where the last did. */
    static final int ENTER = 7;
    /** That register, the least and the most count, the bits LAZY and RIGID, and the way out. */
    static final int LOOP = 8;
    /** One of the kinds of look, the least and the most length, and the way past the body, which ends in DONE. */
    static final int LOOK = 9;
    /** The letter that names it, as in `\b` or `$`, and the flags. */
    static final int ANCHOR = 10;
    /** A group's number, and the flags. */
    static final int REFERENCE = 11;
    static final int DONE = 12;

    static final int AHEAD = 0, NOT_AHEAD = 1, BEHIND = 2, NOT_BEHIND = 3, ATOMIC = 4;
    static final int LAZY = 1;
    /** The body has no choice. As on a JDK, a round beyond the least count that matches nothing then does not count. */
    static final int RIGID = 2;
    static final int ANY = Integer.MAX_VALUE;
    static final Piece EMPTY = new Piece(0, 0);

    /** The bounds on the number of chars that it matches. */
    final int least;
    final int most;
    final int[] code;
    /** It has alternatives or a variable count, outside of what it only looks at. */
    private boolean hasChoice;

    Piece(long least, long most, int... code) {
        this.least = (int) Math.min(least, ANY);
        this.most = (int) Math.min(most, ANY);
        this.code = code;
    }

    static Piece of(int... code) { return new Piece(0, 0, code); }

    private Piece withChoice(boolean hasChoice) {
        this.hasChoice = hasChoice;
        return this;
    }

    static Piece sequence(Piece... pieces) {
        boolean hasChoice = false;
        long least = 0;
        long most = 0;
        int length = 0;
        for (Piece piece : pieces) length += piece.code.length;
        int[] code = new int[length];
        length = 0;
        for (Piece piece : pieces) {
            System.arraycopy(piece.code, 0, code, length, piece.code.length);
            length += piece.code.length;
            least += piece.least;
            most += piece.most;
            hasChoice |= piece.hasChoice;
        }
        return new Piece(least, most, code).withChoice(hasChoice);
    }

    Piece or(Piece other) {
        int[] both = sequence(of(FORK, code.length + 4), this, of(JUMP, other.code.length + 2), other).code;
        return new Piece(Math.min(least, other.least), Math.max(most, other.most), both).withChoice(true);
    }

    Piece look(int kind) {
        int[] whole = sequence(of(LOOK, kind, least, most, code.length + 6), this, of(DONE)).code;
        return kind == ATOMIC ? new Piece(least, most, whole).withChoice(hasChoice) : of(whole);
    }

    Piece repeated(int from, int to, boolean isLazy, boolean isPossessive, int register) {
        boolean isRigid = !hasChoice && !isPossessive && to > 1;
        int bits = (isLazy ? LAZY : 0) | (isRigid ? RIGID : 0);
        Piece head = of(ENTER, register, LOOP, register, from, to, bits, code.length + 8);
        int[] whole = code.length == 2 && code[0] == SET && !isLazy
                ? new int[] {RUN, code[1], from, to} : sequence(head, this, of(JUMP, -code.length - 6)).code;
        return new Piece((long) least * from, (long) most * to, whole).withChoice(hasChoice || from != to);
    }
}
