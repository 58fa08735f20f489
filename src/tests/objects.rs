//! Makes methods that are aimed at the compiler's passes: objects that escape late or never, stores that may alias,
//! casts, counted loops with invariants, inlined handlers and monitors, and more live values than there are registers.

use super::random::Random;
use crate::classfile::Kind::{self, Byte, Char, Double, Int, Long, Reference};
use crate::classfile::assemble::{ClassWriter, CodeWriter, Label};
use crate::classfile::opcode::*;
use crate::classfile::{Invoke, access};

pub const METHODS: usize = 5;
/// A small number, any number, two nodes and an array.
pub const SIGNATURE: &str = "(IILNode;LNode;[I)J";
pub const NODE: &str = "Node";
/// Each with its superclass. The last two inherit one `get`, which reads a field where `Odd` has a number.
pub const CLASSES: [(&str, &str); 5] =
    [(NODE, "java/lang/Object"), ("Odd", NODE), ("Inner", NODE), ("Left", "Inner"), ("Right", "Inner")];
const INTEGER: &str = "java/lang/Integer";
const EXCEPTIONS: [&str; 3] =
    ["java/lang/RuntimeException", "java/lang/ArithmeticException", "java/lang/NullPointerException"];

pub fn classes(seed: u64) -> [Vec<u8>; 5] {
    CLASSES.map(|(name, superclass)| {
        let mut class = ClassWriter::new(access::PUBLIC, name, superclass);
        class.version = 49;
        class.method(access::PUBLIC, "<init>", "()V", 2, |code| {
            code.load(Reference, 0).invoke(Invoke::Special, superclass, "<init>", "()V").op(RETURN);
        });
        match name {
            NODE => node_members(&mut class, seed),
            "Odd" => {
                class.field(access::PUBLIC, "number", "I");
                class.method(access::PUBLIC | access::SYNCHRONIZED, "get", "(I)I", 3, |code| {
                    code.load(Reference, 0).int(0x7654_3210).field(PUTFIELD, name, "number", "I");
                    code.int(1000).load(Int, 1).op(IREM).op(IRETURN);
                });
            }
            "Inner" => {
                class.field(access::PUBLIC, "partner", "LNode;");
                class.method(access::PUBLIC, "get", "(I)I", 3, |code| {
                    code.load(Reference, 0).field(GETFIELD, name, "partner", "LNode;").class_op(INSTANCEOF, "Left");
                    code.load(Int, 1).op(IADD).op(IRETURN);
                });
            }
            _ => {}
        }
        class.finish()
    })
}

fn node_members(class: &mut ClassWriter, seed: u64) {
    for kind in [Byte, Char, Int, Long, Double] {
        class.field(access::PUBLIC, kind.name(), kind.descriptor());
    }
    class.field(access::PUBLIC, "next", "LNode;");
    class.field(access::PUBLIC, "ints", "[I");
    class.field(access::PUBLIC | access::STATIC, "kept", "Ljava/lang/Object;");
    class.method(access::PUBLIC, "get", "(I)I", 3, |code| {
        code.load(Reference, 0).field(GETFIELD, NODE, "int", "I").load(Int, 1).op(IXOR).op(IRETURN);
    });
    let mut random = Random(seed);
    for method in 0..METHODS {
        class.method(access::PUBLIC | access::STATIC, &format!("m{method}"), SIGNATURE, 40, |code| {
            let locals = [Type::Number(Int), Type::Number(Int), Type::Node, Type::Node, Type::Ints];
            let locals = locals.into_iter().zip(0..).collect();
            Writer { code, random: &mut random, method, locals, free_slot: 5, counters: Vec::new() }.body();
        });
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Number(Kind),
    Node,
    Ints,
    Bytes,
    Nodes,
    Boxed,
}

impl Type {
    fn kind(self) -> Kind {
        if let Type::Number(kind) = self { kind } else { Reference }
    }
}

/// The locals of a loop's counter and of what it starts from, and where `continue` and `break` go.
#[derive(Clone, Copy)]
struct Counter {
    slot: usize,
    base: Option<usize>,
    ways_out: [Label; 2],
}

struct Writer<'a, 'b> {
    code: &'a mut CodeWriter<'b>,
    random: &'a mut Random,
    /// It may call those before it. The first are small enough to be inlined.
    method: usize,
    locals: Vec<(Type, usize)>,
    free_slot: usize,
    counters: Vec<Counter>,
}

impl Writer<'_, '_> {
    fn body(&mut self) {
        let is_crowded = self.method > 2 && self.random.one_in(3);
        let numbers = if is_crowded { 36 } else { self.method };
        for _ in 0..numbers {
            let kind = self.random.pick(&[Int, Long, Double, Double]);
            self.declare(Type::Number(kind));
        }
        for _ in 0..=self.method {
            let of = self.random.pick(&[
                Type::Node,
                Type::Node,
                Type::Node,
                Type::Ints,
                Type::Bytes,
                Type::Nodes,
                Type::Boxed,
            ]);
            self.declare(of);
        }
        self.block(1 + self.method, 1 + self.method / 2);
        self.code.op(LCONST_0);
        for (of, slot) in self.locals.clone() {
            match of {
                Type::Number(kind) => self.code.load(kind, slot),
                Type::Node if slot > 4 => self.code.load(Reference, slot).field(GETFIELD, NODE, "int", "I"),
                _ => continue,
            };
            self.convert(if of == Type::Node { Int } else { of.kind() }, Long);
            self.code.op(LADD).int(31).op(I2L).op(LMUL);
        }
        self.code.op(LRETURN);
    }

    /// Takes a new local, and stores what is on the stack there.
    fn keep(&mut self, kind: Kind) -> usize {
        let slot = self.free_slot;
        self.free_slot += kind.slots();
        self.code.store(kind, slot);
        slot
    }

    fn declare(&mut self, of: Type) {
        match of {
            Type::Number(kind) => self.number(kind, 1),
            _ => self.allocate(of),
        }
        let slot = self.keep(of.kind());
        self.locals.push((of, slot));
    }

    fn local(&mut self, of: Type) -> Option<usize> {
        let slots: Vec<usize> = self.locals.iter().filter(|it| it.0 == of).map(|it| it.1).collect();
        (!slots.is_empty()).then(|| self.random.pick(&slots))
    }

    fn allocate(&mut self, of: Type) {
        if of == Type::Node {
            let (class, _) = self.random.pick(&CLASSES);
            self.code.class_op(NEW, class).op(DUP).invoke(Invoke::Special, class, "<init>", "()V");
            // Mostly its fields lead somewhere: to an older object, or to a new one.
            for (name, descriptor, of) in [("next", "LNode;", Type::Node), ("ints", "[I", Type::Ints)] {
                if !self.random.one_in(8) {
                    self.code.op(DUP);
                    self.object(of, 0);
                    self.code.field(PUTFIELD, NODE, name, descriptor);
                }
            }
            return;
        }
        if of == Type::Boxed {
            self.number(Int, 0);
            self.code.invoke(Invoke::Static, INTEGER, "valueOf", "(I)Ljava/lang/Integer;");
            return;
        }
        self.code.int(self.random.pick(&[4, 4, 12, 12, 17]));
        match of {
            Type::Ints => self.code.raw(&[NEWARRAY, 10]),
            Type::Bytes => self.code.raw(&[NEWARRAY, 8]),
            _ => self.code.class_op(ANEWARRAY, self.random.pick(&[NODE, NODE, NODE, "Inner"])),
        };
    }

    fn object(&mut self, of: Type, depth: usize) {
        match (self.random.below(40), of, self.local(of)) {
            (0..=3, ..) | (_, _, None) => self.allocate(of),
            (4..=10, Type::Node | Type::Ints, _) if depth > 0 => {
                self.object(Type::Node, depth - 1);
                let (name, descriptor) = if of == Type::Node { ("next", "LNode;") } else { ("ints", "[I") };
                self.code.field(GETFIELD, NODE, name, descriptor);
            }
            (11, Type::Node, _) if depth > 0 => {
                self.object(of, depth - 1);
                self.code.class_op(CHECKCAST, self.random.pick(&["Inner", "Inner", "Left"]));
            }
            (12, Type::Node, _) if depth > 0 && self.random.one_in(3) => {
                self.element(Type::Nodes);
                self.code.op(AALOAD);
            }
            (13, ..) if self.random.one_in(12) => _ = self.code.op(ACONST_NULL),
            (_, _, Some(slot)) => _ = self.code.load(Reference, slot),
        }
    }

    /// An array and an index.
    fn element(&mut self, of: Type) {
        self.object(of, 1);
        if !self.counters.is_empty() && !self.random.one_in(4) {
            let counter = self.random.pick(&self.counters);
            self.code.load(Int, counter.slot);
            match counter.base {
                Some(base) => self.code.load(Int, base).op(INEG).op(IADD),
                None => self.code.int(self.random.pick(&[0, 0, 0, 0, 1, 1, 2, -1])).op(IADD),
            };
        } else if self.random.one_in(5) {
            self.code.load(Int, 0).int(self.random.pick(&[3, 3, -1])).op(IAND);
        } else {
            self.code.int(self.random.pick(&[0, 0, 1, 1, 2, 3]));
        }
    }

    fn convert(&mut self, from: Kind, to: Kind) {
        match (from, to) {
            (Int, Long) => self.code.op(I2L),
            (Int, Double) => self.code.op(I2D),
            (Long, Int) => self.code.op(L2I),
            (Long, Double) => self.code.op(L2D),
            (Double, Int) => self.code.op(D2I),
            (Double, Long) => self.code.op(D2L),
            _ => self.code,
        };
    }

    fn number(&mut self, kind: Kind, depth: usize) {
        let distance = [(Long, 1), (Double, 3)].iter().find(|it| it.0 == kind).map_or(0, |it| it.1);
        let found = match self.random.below(if depth == 0 { 6 } else { 20 }) {
            0 => {
                self.code.int(self.random.pick(&[0, 1, 2, 3, 7, -1, 255, -300, 65536, i32::MAX, i32::MIN]));
                Int
            }
            1 if !self.counters.is_empty() => {
                self.code.load(Int, self.random.pick(&self.counters).slot);
                Int
            }
            1..=5 => {
                let own = self.local(Type::Number(kind)).map(|slot| (kind, slot));
                let (kind, slot) = own.unwrap_or((Int, 1));
                self.code.load(kind, slot);
                kind
            }
            6..=10 => {
                self.number(kind, depth - 1);
                self.number(kind, depth - 1);
                let operator = self.random.pick(&[IADD, IADD, IADD, ISUB, ISUB, IMUL, IMUL, IDIV, IREM]);
                self.code.op(operator + distance);
                kind
            }
            11 => {
                let other = self.random.pick(&[Int, Long, Double]);
                self.number(other, depth - 1);
                other
            }
            12 => {
                self.choice(kind, depth - 1);
                kind
            }
            _ => self.read_heap(kind, depth - 1),
        };
        self.convert(found, kind);
    }

    /// `test ? one : other`
    fn choice(&mut self, kind: Kind, depth: usize) {
        let [otherwise, end] = [(); 2].map(|()| self.code.label());
        self.test(otherwise);
        self.number(kind, depth);
        self.code.branch(GOTO, end).bind(otherwise);
        self.number(kind, depth);
        self.code.bind(end);
    }

    /// Returns the kind of number that it has read.
    fn read_heap(&mut self, liked: Kind, depth: usize) -> Kind {
        match self.random.below(14) {
            0..=4 => {
                let kind = self.random.pick(&[liked, liked, Int, Byte, Char]);
                self.object(Type::Node, 2);
                self.code.field(GETFIELD, NODE, kind.name(), kind.descriptor());
                return kind.computational();
            }
            5..=7 => {
                let (of, load) = self.random.pick(&[(Type::Ints, IALOAD), (Type::Ints, IALOAD), (Type::Bytes, BALOAD)]);
                self.element(of);
                self.code.op(load);
            }
            8 if self.method > 0 => {
                self.number(Int, 0);
                self.number(Int, depth);
                [Type::Node, Type::Node, Type::Ints].into_iter().for_each(|of| self.object(of, 1));
                self.code.invoke(Invoke::Static, NODE, &format!("m{}", self.random.below(self.method)), SIGNATURE);
                return Long;
            }
            9 => {
                self.object(Type::Ints, 1);
                self.code.op(ARRAYLENGTH);
            }
            10 => {
                self.object(Type::Boxed, 0);
                self.code.invoke(Invoke::Virtual, INTEGER, "intValue", "()I");
            }
            _ => {
                self.object(Type::Node, 1);
                self.number(Int, depth);
                self.code.invoke(Invoke::Virtual, NODE, "get", "(I)I");
            }
        }
        Int
    }

    /// Some come out the same until the phase changes.
    fn test(&mut self, otherwise: Label) {
        let relation = self.random.below(6) as u8;
        let opcode = match self.random.below(8) {
            0 | 1 => {
                self.code.load(Int, self.random.below(2)).int(self.random.pick(&[0, 4, 2000]));
                IF_ICMPEQ + relation
            }
            2 => {
                self.object(Type::Node, 1);
                self.code.class_op(INSTANCEOF, self.random.pick(&CLASSES).0);
                IFEQ + relation % 2
            }
            3 => {
                let of = self.random.pick(&[Type::Node, Type::Ints]);
                self.object(of, 1);
                IFNULL
            }
            4 => {
                let of = self.random.pick(&[Type::Node, Type::Node, Type::Boxed]);
                (0..2).for_each(|_| self.object(of, 1));
                IF_ACMPEQ + relation % 2
            }
            5 => {
                let (kind, compare) = self.random.pick(&[(Long, LCMP), (Double, DCMPL), (Double, DCMPG)]);
                (0..2).for_each(|_| self.number(kind, 0));
                self.code.op(compare);
                IFEQ + relation
            }
            _ => {
                (0..2).for_each(|_| self.number(Int, 1));
                IF_ICMPEQ + relation
            }
        };
        self.code.branch(opcode, otherwise);
    }

    /// What it declares ends with it.
    fn block(&mut self, statements: usize, depth: usize) {
        let outer = self.locals.len();
        (0..statements).for_each(|_| self.statement(depth));
        self.locals.truncate(outer);
    }

    fn nested(&mut self, depth: usize) {
        let statements = 1 + self.random.below(3);
        self.block(statements, depth - 1);
    }

    fn statement(&mut self, depth: usize) {
        let [otherwise, end] = [(); 2].map(|()| self.code.label());
        match self.random.below(if depth == 0 { 14 } else { 26 }) {
            0..=4 => self.accumulate(),
            5..=8 => self.write_heap(),
            9 => self.write_through_alias(),
            10 => self.declare(Type::Node),
            11 => {
                let of = self.random.pick(&[Type::Node, Type::Ints]);
                self.object(of, 2);
                let slot = self.local(of).expect("there is a parameter");
                self.code.store(Reference, slot);
            }
            12 if !self.counters.is_empty() => {
                let ways_out = self.counters[self.counters.len() - 1].ways_out;
                let way = self.random.pick(&ways_out);
                self.test(way);
            }
            12 | 13 => {
                self.test(end);
                let of = self.random.pick(&[Type::Node, Type::Node, Type::Ints, Type::Nodes]);
                self.object(of, 1);
                self.code.field(PUTSTATIC, NODE, "kept", "Ljava/lang/Object;");
            }
            14..=16 => {
                self.test(otherwise);
                self.nested(depth);
                self.code.branch(GOTO, end).bind(otherwise);
                self.block(1, depth - 1);
            }
            17..=22 => self.counted_loop(depth),
            23 | 24 => {
                let start = self.code.label();
                self.code.bind(start);
                self.nested(depth);
                self.code.branch(GOTO, end).bind(otherwise).op(POP);
                self.code.handler(start, otherwise, otherwise, Some(self.random.pick(&EXCEPTIONS)));
                self.block(1, 0);
            }
            _ => self.synchronized(depth),
        }
        self.code.bind(end);
    }

    /// The small parameter stays as it is, for the loops to count up to.
    fn accumulate(&mut self) {
        let numbers: Vec<_> = self.locals[1..].iter().copied().filter(|it| it.0.kind() != Reference).collect();
        let (of, slot) = self.random.pick(&numbers);
        let add = match of.kind() {
            Int => IADD,
            Long => LADD,
            _ => DADD,
        };
        self.code.load(of.kind(), slot);
        self.number(of.kind(), 2);
        self.code.op(add).store(of.kind(), slot);
    }

    /// `alias = test ? node : other; node.int = …; alias.int = …; any += node.int`, or with the two the other way round.
    fn write_through_alias(&mut self) {
        let [otherwise, end] = [(); 2].map(|()| self.code.label());
        let node = self.local(Type::Node).expect("there is a parameter");
        self.test(otherwise);
        self.code.load(Reference, node).branch(GOTO, end).bind(otherwise);
        self.object(Type::Node, 1);
        self.code.bind(end);
        let mut slots = [node, self.keep(Reference)];
        slots.rotate_left(self.random.below(2));
        for slot in slots {
            self.code.load(Reference, slot);
            self.number(Int, 0);
            self.code.field(PUTFIELD, NODE, "int", "I");
        }
        self.code.load(Reference, slots[0]).field(GETFIELD, NODE, "int", "I").load(Int, 1).op(IADD).store(Int, 1);
    }

    fn write_heap(&mut self) {
        match self.random.below(10) {
            0..=3 => {
                let kind = self.random.pick(&[Int, Int, Int, Long, Double, Byte, Char]);
                self.object(Type::Node, 2);
                self.number(kind.computational(), 2);
                self.code.field(PUTFIELD, NODE, kind.name(), kind.descriptor());
            }
            4 | 5 => {
                let (name, descriptor, of) =
                    self.random.pick(&[("next", "LNode;", Type::Node), ("ints", "[I", Type::Ints)]);
                self.object(Type::Node, 1);
                self.object(of, 1);
                self.code.field(PUTFIELD, NODE, name, descriptor);
            }
            6 => {
                self.element(Type::Nodes);
                self.object(Type::Node, 1);
                self.code.op(AASTORE);
            }
            _ => {
                let (of, store) =
                    self.random.pick(&[(Type::Ints, IASTORE), (Type::Ints, IASTORE), (Type::Bytes, BASTORE)]);
                self.element(of);
                self.number(Int, 2);
                self.code.op(store);
            }
        }
    }

    /// It counts up or down through a few numbers, which may lie anywhere. A second counter ends it if it runs away.
    fn counted_loop(&mut self, depth: usize) {
        let [top, next, end] = [(); 3].map(|()| self.code.label());
        let base = self.random.one_in(3).then(|| {
            match self.random.pick(&[None, None, Some(i32::MAX - 7), Some(i32::MIN)]) {
                Some(base) => self.code.int(base),
                None => self.code.load(Int, 1),
            };
            self.keep(Int)
        });
        let mut ends = [0, 1].map(|is_upper| {
            match self.random.below(4) * is_upper {
                0 => self.code.int(3 * is_upper as i32),
                1 => self.code.load(Reference, 4).op(ARRAYLENGTH).int(self.random.pick(&[-1, -3])).op(IADD),
                _ => self.code.load(Int, 0),
            };
            if let Some(base) = base {
                self.code.load(Int, base).op(IADD);
            }
            self.keep(Int)
        });
        let is_up = !self.random.one_in(3);
        if !is_up {
            ends.reverse();
        }
        let [slot, bound] = ends;
        self.code.int(14);
        let laps = self.keep(Int);
        let leaves_if = if is_up { [IF_ICMPGE, IF_ICMPGT] } else { [IF_ICMPLE, IF_ICMPLT] };
        let leaves_if = self.random.pick(&[leaves_if[0], leaves_if[0], leaves_if[1], leaves_if[1], IF_ICMPEQ]);
        let tests_first = !self.random.one_in(4);
        self.code.bind(top);
        if tests_first {
            self.code.load(Int, slot).load(Int, bound).branch(leaves_if, end);
        }
        self.counters.push(Counter { slot, base, ways_out: [next, end] });
        self.nested(depth);
        self.counters.pop();
        self.code.bind(next).load(Int, slot);
        match self.random.pick(&[Some(1), Some(1), Some(1), Some(2), Some(3), None]) {
            Some(step) => self.code.int(if is_up { step } else { -step }),
            None => self.code.load(Int, 0).op(if is_up { NOP } else { INEG }),
        };
        self.code.op(IADD).store(Int, slot);
        if !tests_first {
            self.code.load(Int, slot).load(Int, bound).branch(leaves_if, end);
        }
        self.code.raw(&[WIDE, IINC]).raw(&(laps as u16).to_be_bytes()).raw(&[255, 255]);
        self.code.load(Int, laps).branch(IFGT, top).bind(end);
    }

    /// As javac writes it. No jump leaves it.
    fn synchronized(&mut self, depth: usize) {
        let [start, handler, end] = [(); 3].map(|()| self.code.label());
        self.object(Type::Node, 1);
        self.code.op(DUP);
        let lock = self.keep(Reference);
        self.code.op(MONITORENTER).bind(start);
        let counters = std::mem::take(&mut self.counters);
        self.nested(depth);
        self.counters = counters;
        self.code.load(Reference, lock).op(MONITOREXIT).branch(GOTO, end);
        self.code.bind(handler).handler(start, handler, handler, None);
        self.code.load(Reference, lock).op(MONITOREXIT).op(ATHROW).bind(end);
    }
}
