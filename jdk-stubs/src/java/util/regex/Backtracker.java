package java.util.regex;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Runs a pattern's instructions on a text. What to try next, should the present path fail, is on a stack of its own,
 * in entries of three numbers: an instruction, and the last and first position at which to resume it; or the complement
 * of a register's number, and the value to put back.
 */
final class Backtracker {
    private final Pattern pattern;
    private final int[] code;
    /** The start and end of each group. Those that only the instructions use count down from the other end. */
    final int[] registers;
    private int[] stack = new int[48];
    private int top;
    /** For each outermost loop, the positions from which another round is known to fail. */
    private BitSet[] hopeless;
    private int searchStart;

    String text;
    /** The region. */
    int from;
    int to;
    boolean isTransparent;
    boolean isAnchoring = true;
    /** Where `\G` matches. */
    int lastEnd;
    boolean hitEnd;
    boolean requireEnd;

    /** It goes on with the text and region of `old`, if there is one. */
    Backtracker(Pattern pattern, Backtracker old) {
        this.pattern = pattern;
        code = pattern.code;
        registers = new int[2 * pattern.groupCount + 2 + pattern.registerCount];
        if (old == null) return;
        text = old.text;
        from = old.from;
        to = old.to;
        lastEnd = old.lastEnd;
        isTransparent = old.isTransparent;
        isAnchoring = old.isAnchoring;
    }

    /** Looks for a match that starts at `start`, or with `searches` anywhere after it, and ends at `end` unless -1. */
    boolean find(int start, boolean searches, int end) {
        hitEnd = requireEnd = false;
        hopeless = null;
        searchStart = start;
        Arrays.fill(registers, -1);
        for (int at = start; at <= to; at++) {
            if (at > start && pattern.readsPairs && isInsidePair(at)) continue;
            top = 0;
            int found = run(0, at, end, to);
            if (found >= 0) {
                registers[0] = at;
                registers[1] = found;
                return true;
            }
            if (!searches) return false;
        }
        hitEnd = true;
        return false;
    }

    private boolean isInsidePair(int at) {
        return at < to && Character.isLowSurrogate(text.charAt(at)) && Character.isHighSurrogate(text.charAt(at - 1));
    }

    private void push(int first, int second, int third) {
        if (top == stack.length) stack = Arrays.copyOf(stack, 2 * top);
        stack[top++] = first;
        stack[top++] = second;
        stack[top++] = third;
    }

    private void set(int register, int value) {
        push(~register, registers[register], 0);
        registers[register] = value;
    }

    private int own(int register) { return registers.length - 1 - register; }

    /** Returns where the match ends, or -1. It reads up to `limit`. A position of -1 means that the path has failed. */
    private int run(int pc, int at, int end, int limit) {
        int[] code = this.code;
        for (int bottom = top; ; ) {
            switch (code[pc]) {
                case Piece.CHARACTER, Piece.SET -> {
                    at = after(code[pc] == Piece.SET ? pattern.sets[code[pc + 1]] : null, code[pc + 1], at, limit);
                    pc += 2;
                }
                case Piece.RUN -> at = takeRun(pc += 4, at, limit);
                case Piece.FORK -> {
                    push(pc + code[pc + 1], at, at);
                    pc += 2;
                }
                case Piece.JUMP -> pc += code[pc + 1];
                case Piece.MARK, Piece.ENTER -> {
                    set(own(code[pc + 1]), code[pc] == Piece.MARK ? at : 0);
                    pc += 2;
                }
                case Piece.CAPTURE -> {
                    set(2 * code[pc + 1], registers[own(code[pc + 2])]);
                    set(2 * code[pc + 1] + 1, at);
                    pc += 3;
                }
                case Piece.LOOP -> {
                    if (endsNeedlessRound(pc, at)) at = -1;
                    else pc = loop(pc, at);
                }
                case Piece.LOOK -> {
                    at = look(pc, at, limit);
                    pc += code[pc + 4];
                }
                case Piece.ANCHOR -> {
                    if (!isAnchor(code[pc + 1], code[pc + 2], at)) at = -1;
                    pc += 3;
                }
                case Piece.REFERENCE -> {
                    at = afterGroup(code[pc + 1], code[pc + 2], at, limit);
                    pc += 3;
                }
                default -> {
                    if (end < 0 || at == end) {
                        top = bottom;
                        return at;
                    }
                    at = -1;
                }
            }
            while (at < 0) {
                if (top == bottom) return -1;
                top -= 3;
                if (stack[top] < 0) {
                    registers[~stack[top]] = stack[top + 1];
                    continue;
                }
                pc = stack[top];
                at = stack[top + 1];
                int first = stack[top + 2];
                if (first < 0) pc = beginRound(pc, at);
                else if (at > first) push(pc, at - (at - 1 > first && isInsidePair(at - 1) ? 2 : 1), first);
            }
        }
    }

    /** The position after a character that is in the set, or without one equals `wanted`; else -1. */
    private int after(CharacterSet set, int wanted, int at, int limit) {
        hitEnd |= at >= limit;
        if (at >= limit) return -1;
        int c = text.charAt(at);
        if (c >= Character.MIN_SURROGATE && at + 1 < limit) c = text.codePointAt(at);
        return (set != null ? set.has(c) : c == wanted) ? at + (c > Character.MAX_VALUE ? 2 : 1) : -1;
    }

    /** The operands lie before `next`. */
    private int takeRun(int next, int at, int limit) {
        CharacterSet set = pattern.sets[code[next - 3]];
        for (int count = code[next - 2]; count > 0 && at >= 0; count--) at = after(set, 0, at, limit);
        int first = at;
        int last = at;
        for (int count = code[next - 1] - code[next - 2]; count > 0 && at >= 0; count--) {
            if ((at = after(set, 0, at, limit)) >= 0) last = at;
        }
        if (last > first) push(next, last - (last - 1 > first && isInsidePair(last - 1) ? 2 : 1), first);
        return last;
    }

    private boolean endsNeedlessRound(int pc, int at) {
        boolean isOptional = registers[own(code[pc + 1])] > code[pc + 2];
        return (code[pc + 4] & Piece.RIGID) != 0 && isOptional && at == registers[own(code[pc + 1] + 1)];
    }

    /** Decides between another round and the way out, and returns the next instruction. */
    private int loop(int pc, int at) {
        int rounds = registers[own(code[pc + 1])];
        int exit = pc + code[pc + 5];
        // A round that matched nothing is the last.
        if (rounds > 0 && at == registers[own(code[pc + 1] + 1)] || rounds >= code[pc + 3]) return exit;
        if (rounds < code[pc + 2]) return beginRound(pc, at);
        if ((code[pc + 4] & Piece.LAZY) != 0) {
            push(pc, at, -1);
            return exit;
        }
        if (rounds > 0 && pattern.outermostLoops.get(code[pc + 1])) {
            // Had an earlier round from here succeeded, the search would be over. This keeps `(a+)+b` from exploding.
            if (hopeless == null) hopeless = new BitSet[pattern.registerCount];
            if (hopeless[code[pc + 1]] == null) hopeless[code[pc + 1]] = new BitSet();
            if (hopeless[code[pc + 1]].get(at - searchStart)) return exit;
            hopeless[code[pc + 1]].set(at - searchStart);
        }
        push(exit, at, at);
        return beginRound(pc, at);
    }

    private int beginRound(int pc, int at) {
        set(own(code[pc + 1]), registers[own(code[pc + 1])] + 1);
        set(own(code[pc + 1] + 1), at);
        return pc + 6;
    }

    private int look(int pc, int at, int limit) {
        int kind = code[pc + 1];
        if (kind == Piece.ATOMIC) return run(pc + 5, at, -1, limit);
        int reach = isTransparent ? text.length() : limit;
        boolean isFound = false;
        if (kind == Piece.AHEAD || kind == Piece.NOT_AHEAD) {
            requireEnd |= kind == Piece.NOT_AHEAD && at >= reach;
            isFound = run(pc + 5, at, -1, reach) >= 0;
        } else {
            int farthest = Math.max(at - code[pc + 3], isTransparent ? 0 : from);
            for (int start = at - code[pc + 2]; start >= farthest && !isFound; start--) {
                isFound = !(start > 0 && isInsidePair(start)) && run(pc + 5, start, at, reach) >= 0;
            }
        }
        return isFound == (kind == Piece.AHEAD || kind == Piece.BEHIND) ? at : -1;
    }

    private int afterGroup(int group, int flags, int at, int limit) {
        if (group > pattern.groupCount || registers[2 * group] < 0) return -1;
        int length = registers[2 * group + 1] - registers[2 * group];
        hitEnd |= at + length > limit;
        if (at + length > limit) return -1;
        boolean foldsAscii = (flags & Pattern.CASE_INSENSITIVE) != 0;
        for (int i = 0, start = registers[2 * group]; i < length; i++) {
            boolean folds = foldsAscii && ((flags & Pattern.UNICODE_CASE) != 0
                    || text.charAt(start + i) < 128 && text.charAt(at + i) < 128);
            if (!text.regionMatches(folds, start + i, text, at + i, 1)) return -1;
        }
        return at + length;
    }

    private boolean isAnchor(int letter, int flags, int at) {
        int start = isAnchoring ? from : 0;
        int end = isAnchoring ? to : text.length();
        boolean isUnix = (flags & Pattern.UNIX_LINES) != 0;
        boolean isInsideLineEnd = !isUnix && at > 0 && at < end && text.startsWith("\r\n", at - 1);
        switch (letter) {
            case 'A': return at == start;
            case 'G': return at == lastEnd;
            case 'z':
                hitEnd |= at == end;
                return at == end;
            case '^':
                hitEnd |= at == end;
                return at < end && (at == start || endsLine(at - 1, isUnix) && !isInsideLineEnd);
            case '$', 'Z':
                boolean isLast = at >= end - 1 || !isUnix && at == end - 2 && text.startsWith("\r\n", at);
                if (at < end && (!endsLine(at, isUnix) || isInsideLineEnd || letter == 'Z' && !isLast)) return false;
                if (at == end || letter == 'Z') hitEnd = requireEnd = true;
                return true;
            default:
                start = isTransparent ? 0 : from;
                end = isTransparent ? text.length() : to;
                if (at >= end) hitEnd = requireEnd = true;
                boolean isAfterWord = at > start && isWord(at - (at > 1 && isInsidePair(at - 1) ? 2 : 1), flags);
                return isAfterWord != (at < end && isWord(at, flags)) == (letter == 'b');
        }
    }

    private boolean endsLine(int at, boolean isUnix) {
        return (isUnix ? "\n" : "\n\r\u0085\u2028\u2029").indexOf(text.charAt(at)) >= 0;
    }

    /** A mark that takes no space belongs to the letter before it. */
    private boolean isWord(int at, int flags) {
        int c = text.codePointAt(at);
        if (CharacterSet.word((flags & Pattern.UNICODE_CHARACTER_CLASS) != 0).has(c)) return true;
        if (c < 128 || Character.getType(c) != Character.NON_SPACING_MARK) return false;
        while (at > 0 && Character.getType(c) == Character.NON_SPACING_MARK) c = text.codePointAt(--at);
        return Character.isLetterOrDigit(c);
    }
}
