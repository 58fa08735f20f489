import java.util.ArrayList;
import java.util.List;

/** A tree-walking interpreter for a small language: recursive descent, virtual calls, closures and boxed values. */
public class Evaluator {
    static final int ROUNDS = 60;
    static final String PROGRAM = "(let fib (fn n (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))"
            + " (let twice (fn f (fn x (f (f x)))) (+ (fib 18) ((twice (twice (fn y (* y 3)))) seed))))";

    static final class Scope {
        final String name;
        final Scope outer;
        Object value;

        Scope(String name, Object value, Scope outer) {
            this.name = name;
            this.value = value;
            this.outer = outer;
        }
    }

    interface Node {
        Object evaluate(Scope scope);
    }

    record Literal(Long value) implements Node {
        public Object evaluate(Scope scope) {
            return value;
        }
    }

    record Variable(String name) implements Node {
        public Object evaluate(Scope scope) {
            while (!scope.name.equals(name)) scope = scope.outer;
            return scope.value;
        }
    }

    record Operation(char operator, Node left, Node right) implements Node {
        public Object evaluate(Scope scope) {
            long a = (Long) left.evaluate(scope);
            long b = (Long) right.evaluate(scope);
            return switch (operator) {
                case '+' -> a + b;
                case '-' -> a - b;
                case '*' -> a * b;
                default -> a < b;
            };
        }
    }

    record Choice(Node test, Node yes, Node no) implements Node {
        public Object evaluate(Scope scope) {
            return ((Boolean) test.evaluate(scope) ? yes : no).evaluate(scope);
        }
    }

    record Binding(String name, Node value, Node body) implements Node {
        public Object evaluate(Scope scope) {
            Scope inner = new Scope(name, null, scope);
            inner.value = value.evaluate(inner);
            return body.evaluate(inner);
        }
    }

    record Closure(Lambda code, Scope scope) {}

    record Lambda(String parameter, Node body) implements Node {
        public Object evaluate(Scope scope) {
            return new Closure(this, scope);
        }
    }

    record Call(Node callee, Node argument) implements Node {
        public Object evaluate(Scope scope) {
            Closure closure = (Closure) callee.evaluate(scope);
            return closure.code.body.evaluate(new Scope(closure.code.parameter, argument.evaluate(scope), closure.scope));
        }
    }

    static final class Parser {
        final List<String> tokens = new ArrayList<>();
        int next;

        Parser(String text) {
            for (String token : text.replace("(", "( ").replace(")", " )").split(" ")) tokens.add(token);
        }

        Node parse() {
            String token = tokens.get(next++);
            if (Character.isDigit(token.charAt(0))) return new Literal(Long.parseLong(token));
            if (!token.equals("(")) return new Variable(token);
            String head = tokens.get(next++);
            Node node = switch (head) {
                case "+", "-", "*", "<" -> new Operation(head.charAt(0), parse(), parse());
                case "if" -> new Choice(parse(), parse(), parse());
                case "let" -> new Binding(tokens.get(next++), parse(), parse());
                case "fn" -> new Lambda(tokens.get(next++), parse());
                default -> {
                    next--;
                    yield new Call(parse(), parse());
                }
            };
            next++;
            return node;
        }
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1.0;
        long checksum = 0;
        for (long round = 0; round < Math.max(1, ROUNDS * scale); round++) {
            checksum = checksum * 31 + (Long) new Parser(PROGRAM).parse().evaluate(new Scope("seed", round, null));
        }
        System.out.println(checksum);
    }
}
