//! Makes random, valid classes. Unlike javac it shuffles the stack freely, and branches with values on it.

use super::random::Random;
use crate::classfile::assemble::{ClassWriter, CodeWriter, Label};
use crate::classfile::opcode::*;
use crate::classfile::{Invoke, Kind, access};

pub const METHODS: usize = 6;
/// The arguments come first, then one more local of each kind, then a counter, return address, lock or exception for
/// each statement that others are nested in.
const LOCALS: [(Kind, usize); 9] = {
    use Kind::*;
    [(Int, 0), (Int, 1), (Long, 2), (Reference, 4), (Int, 5), (Long, 6), (Double, 8), (Float, 10), (Reference, 11)]
};
pub const COUNTERS: usize = 12;
const EXCEPTIONS: [&str; 2] = ["java/lang/ArithmeticException", "java/lang/NullPointerException"];
const NUMBERS: [Kind; 6] = [Kind::Int, Kind::Int, Kind::Int, Kind::Long, Kind::Double, Kind::Float];

pub struct Generator {
    pub random: Random,
    pub name: String,
    /// The method being made, which may call those before it.
    method: usize,
    loops: usize,
    /// The counters of the loops around.
    counters: Vec<usize>,
    /// Its methods are those of `loops`, and its objects can be thrown.
    pub is_like_javac: bool,
}

/// How far the opcode for `kind` is from that for `int`.
fn distance(kind: Kind) -> u8 {
    [Kind::Int, Kind::Long, Kind::Float, Kind::Double].iter().position(|&it| it == kind).unwrap() as u8
}

impl Generator {
    pub fn new(seed: u64) -> Generator {
        Generator {
            random: Random(seed),
            name: format!("Random{seed}"),
            method: 0,
            loops: 0,
            counters: Vec::new(),
            is_like_javac: false,
        }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.random.below(bound)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        self.random.pick(choices)
    }

    pub fn signature(&self) -> String {
        format!("(IIJL{};)J", self.name)
    }

    fn descriptor(&self, kind: Kind) -> String {
        if kind == Kind::Reference { format!("L{};", self.name) } else { kind.descriptor().into() }
    }

    /// The class, and a subclass that overrides its method `next` and inherits `twice`.
    pub fn classes(&mut self) -> [Vec<u8>; 2] {
        let name = self.name.clone();
        let superclass = if self.is_like_javac { "java/lang/RuntimeException" } else { "java/lang/Object" };
        let [mut class, mut subclass] =
            [(name.clone(), superclass), (format!("{name}Sub"), &name)].map(|(own, superclass)| {
                let mut class = ClassWriter::new(access::PUBLIC, &own, superclass);
                class.version = 49;
                class.method(access::PUBLIC, "<init>", "()V", 1, |code| {
                    code.load(Kind::Reference, 0).invoke(Invoke::Special, superclass, "<init>", "()V").op(RETURN);
                });
                class
            });
        class.method(access::PUBLIC, "next", "(I)I", 3, |code| {
            code.load(Kind::Reference, 0).field(GETFIELD, &name, "int", "I").load(Kind::Int, 1).op(IXOR).op(IRETURN);
        });
        class.method(access::PUBLIC, "twice", "(I)I", 3, |code| {
            code.load(Kind::Reference, 0).load(Kind::Int, 1).op(DUP).op(IADD);
            code.invoke(Invoke::Virtual, &name, "next", "(I)I").op(IRETURN);
        });
        subclass.method(access::PUBLIC | access::SYNCHRONIZED, "next", "(I)I", 3, |code| {
            code.int(1000).load(Kind::Int, 1).op(IDIV).op(IRETURN);
        });
        for kind in [Kind::Byte, Kind::Char, Kind::Int, Kind::Long, Kind::Float, Kind::Double, Kind::Reference] {
            class.field(access::PUBLIC, kind.name(), &self.descriptor(kind));
            class.field(access::PUBLIC | access::STATIC, &format!("shared_{}", kind.name()), &self.descriptor(kind));
        }
        for kind in [Kind::Int, Kind::Long, Kind::Float, Kind::Double] {
            class.field(access::PUBLIC, &format!("{}s", kind.name()), &format!("[{}", kind.descriptor()));
        }
        for method in 0..METHODS {
            self.method = method;
            class.method(access::PUBLIC | access::STATIC, &format!("m{method}"), &self.signature(), 100, |code| {
                self.body(code)
            });
        }
        [class.finish(), subclass.finish()]
    }

    fn body(&mut self, code: &mut CodeWriter) {
        code.max_locals = COUNTERS + 8;
        // The first methods are small enough to be inlined.
        for &(kind, slot) in &LOCALS[4..] {
            code.op([ICONST_1, LCONST_1, FCONST_1, DCONST_1]
                [usize::from(if kind == Kind::Reference { 0 } else { distance(kind) })]);
            if kind == Kind::Reference {
                code.op(POP).load(kind, 4);
            }
            code.store(kind, slot);
        }
        if self.is_like_javac {
            self.javac_loop(code, 0);
            code.load(Kind::Long, 6).op(LRETURN);
            return;
        }
        for _ in 0..=self.method {
            self.statement(code, 1 + self.method / 2);
        }
        self.expression(code, Kind::Long, 1);
        if self.method > 1 {
            code.load(Kind::Int, 0).load(Kind::Int, 5).op(IADD).op(I2L).op(LXOR).load(Kind::Long, 6).op(LADD);
        }
        code.op(LRETURN);
    }

    fn local(&mut self, kind: Kind) -> usize {
        self.pick(&LOCALS.iter().filter(|it| it.0 == kind).map(|it| it.1).collect::<Vec<_>>())
    }

    fn any_kind(&mut self) -> Kind {
        if self.below(5) == 0 { Kind::Reference } else { self.pick(&NUMBERS) }
    }

    fn field(&mut self, code: &mut CodeWriter, opcode: u8, kind: Kind) {
        let kind = if kind == Kind::Int { self.pick(&[Kind::Int, Kind::Int, Kind::Byte, Kind::Char]) } else { kind };
        let prefix = if matches!(opcode, GETSTATIC | PUTSTATIC) { "shared_" } else { "" };
        code.field(opcode, &self.name, &format!("{prefix}{}", kind.name()), &self.descriptor(kind));
    }

    fn array(&mut self, code: &mut CodeWriter, kind: Kind, depth: usize) {
        self.expression(code, Kind::Reference, depth);
        code.field(GETFIELD, &self.name, &format!("{}s", kind.name()), &format!("[{}", kind.descriptor()));
    }

    fn element(&mut self, code: &mut CodeWriter, kind: Kind, depth: usize) {
        self.array(code, kind, depth);
        if let Some(&counter) = self.counters.last().filter(|_| self.random.0 >> 40 & 1 == 0) {
            code.load(Kind::Int, counter);
            return;
        }
        self.expression(code, Kind::Int, depth);
        if self.below(8) > 0 {
            code.int(7).op(IAND);
        }
    }

    fn statement(&mut self, code: &mut CodeWriter, depth: usize) {
        let kind = self.any_kind();
        let inner = depth.saturating_sub(1);
        let end = code.label();
        match self.below(if depth == 0 { 6 } else { 18 }) {
            0 | 1 => {
                self.expression(code, kind, depth);
                code.store(kind, self.local(kind));
            }
            2 => {
                self.expression(code, kind, depth);
                self.field(code, PUTSTATIC, kind);
            }
            3 => {
                self.expression(code, Kind::Reference, inner);
                self.expression(code, kind, depth);
                self.field(code, PUTFIELD, kind);
            }
            4 => {
                let kind = self.pick(&NUMBERS);
                self.element(code, kind, inner);
                self.expression(code, kind, inner);
                code.op(IASTORE + distance(kind));
            }
            5 => {
                self.expression(code, Kind::Reference, 0);
                code.op(DUP).field(GETFIELD, &self.name, "int", "I").int(self.pick(&[1, -1, 5])).op(IADD);
                code.field(PUTFIELD, &self.name, "int", "I");
            }
            6 | 7 => {
                self.condition(code, inner, end);
                self.statement(code, inner);
            }
            8..=10 => self.counted_loop(code, inner, end),
            11 => self.subroutine(code, inner, end),
            12 => self.switch(code, inner, end),
            13 => self.synchronized(code, inner, end),
            14 => {
                let class = self.pick(&EXCEPTIONS);
                self.condition(code, inner, end);
                code.class_op(NEW, class).op(DUP).invoke(Invoke::Special, class, "<init>", "()V").op(ATHROW);
            }
            _ => self.try_catch(code, inner, end),
        }
        code.bind(end);
    }

    /// Some handlers throw the exception again, as those of `finally` do.
    fn try_catch(&mut self, code: &mut CodeWriter, depth: usize, end: Label) {
        let exception = COUNTERS + self.loops;
        let [start, stop, handler] = [(); 3].map(|()| code.label());
        self.statement(code.bind(start), depth);
        self.statement(code, depth);
        let caught = (self.below(2) == 0).then(|| self.pick(&EXCEPTIONS));
        code.bind(stop)
            .branch(GOTO, end)
            .bind(handler)
            .store(Kind::Reference, exception)
            .handler(start, stop, handler, caught);
        self.nested(code, 0);
        if self.below(4) == 0 {
            code.load(Kind::Reference, exception).op(ATHROW);
        }
    }

    fn counted_loop(&mut self, code: &mut CodeWriter, depth: usize, end: Label) {
        let counter = COUNTERS + self.loops;
        let start = code.label();
        code.int(self.pick(&[0, 0, 0, 1, -1])).store(Kind::Int, counter).bind(start).load(Kind::Int, counter);
        if self.below(2) == 0 {
            code.int(self.pick(&[3, 8, 9]));
        } else {
            self.array(code, Kind::Int, 0);
            code.op(ARRAYLENGTH);
        }
        code.branch(IF_ICMPGE, end);
        self.counters.push(counter);
        self.nested(code, depth);
        self.counters.pop();
        code.raw(&[IINC, counter as u8, 1]).branch(GOTO, start);
    }

    fn nested(&mut self, code: &mut CodeWriter, depth: usize) {
        self.loops += 1;
        self.statement(code, depth);
        self.loops -= 1;
    }

    /// Calls it twice, with values of different kinds in one of the locals.
    fn subroutine(&mut self, code: &mut CodeWriter, depth: usize, end: Label) {
        let address = COUNTERS + self.loops;
        let spare = COUNTERS + self.loops + 1;
        let entry = code.label();
        code.load(Kind::Reference, 4).store(Kind::Reference, spare).branch(JSR, entry);
        code.load(Kind::Reference, spare).store(Kind::Reference, 11);
        code.int(5).store(Kind::Int, spare).branch(JSR, entry).branch(GOTO, end);
        code.bind(entry).store(Kind::Reference, address);
        self.loops += 1;
        self.nested(code, depth);
        self.loops -= 1;
        code.raw(&[RET, address as u8]);
    }

    fn switch(&mut self, code: &mut CodeWriter, depth: usize, end: Label) {
        let low = self.pick(&[0, -2, 5, i32::MAX - 40, i32::MIN]);
        let step = self.pick(&[1, 1, 3]);
        let arms = [code.label(), code.label(), end];
        let cases: Vec<_> = (0..1 + self.below(7) as i32).map(|index| (low + index * step, self.pick(&arms))).collect();
        self.expression(code, Kind::Int, depth);
        code.int(7).op(IAND).int(low).op(IADD).switch(&cases, step == 1, self.pick(&arms));
        for &arm in &arms[..2] {
            self.statement(code.bind(arm), depth.min(1));
        }
    }

    fn synchronized(&mut self, code: &mut CodeWriter, depth: usize, end: Label) {
        let lock = COUNTERS + self.loops;
        let [start, stop, handler] = [(); 3].map(|()| code.label());
        self.expression(code, Kind::Reference, 0);
        self.nested(code.op(DUP).store(Kind::Reference, lock).op(MONITORENTER).bind(start).op(NOP), depth);
        code.bind(stop).load(Kind::Reference, lock).op(MONITOREXIT).branch(GOTO, end);
        code.bind(handler).load(Kind::Reference, lock).op(MONITOREXIT).op(ATHROW).handler(start, stop, handler, None);
    }

    fn condition(&mut self, code: &mut CodeWriter, depth: usize, target: Label) {
        let kind = self.any_kind();
        let relation = self.below(6) as u8;
        self.expression(code, kind, depth);
        if self.below(3) == 0 && kind.slots() == 1 && kind != Kind::Float {
            code.branch(if kind == Kind::Int { IFEQ + relation } else { IFNULL + relation % 2 }, target);
            return;
        }
        self.expression(code, kind, depth);
        match kind {
            Kind::Int => code.branch(IF_ICMPEQ + relation, target),
            Kind::Reference => code.branch(IF_ACMPEQ + relation % 2, target),
            Kind::Long => code.op(LCMP).branch(IFEQ + relation, target),
            Kind::Float => code.op(self.pick(&[FCMPL, FCMPG])).branch(IFEQ + relation, target),
            _ => code.op(self.pick(&[DCMPL, DCMPG])).branch(IFEQ + relation, target),
        };
    }

    fn constant(&mut self, code: &mut CodeWriter, kind: Kind) {
        let integer = self.pick(&[
            0,
            1,
            -1,
            2,
            3,
            7,
            8,
            31,
            33,
            64,
            1000,
            -77,
            i32::MAX as i64,
            i32::MIN as i64,
            i64::MAX,
            i64::MIN,
        ]);
        let real = self.pick(&[0.0, -0.0, 1.0, 0.5, -3.25, 1e300, f64::NAN, f64::INFINITY]);
        let index = match kind {
            Kind::Int => code.pool.integer(integer as i32),
            Kind::Long => code.pool.entry(5, &integer.to_be_bytes()),
            Kind::Float => code.pool.entry(4, &(real as f32).to_be_bytes()),
            Kind::Double => code.pool.entry(6, &f64::to_be_bytes(real)),
            _ => {
                let class = format!("{}{}", self.name.clone(), self.pick(&["", "Sub"]));
                code.class_op(NEW, &class).op(DUP).invoke(Invoke::Special, &class, "<init>", "()V");
                return;
            }
        };
        code.op_with(if kind.slots() == 2 { LDC2_W } else { LDC_W }, index);
    }

    fn expression(&mut self, code: &mut CodeWriter, kind: Kind, depth: usize) {
        let inner = depth.saturating_sub(1);
        let is_wide = kind.slots() == 2;
        match self.below(if depth == 0 { 4 } else { 17 }) {
            0 if kind != Kind::Reference || self.below(4) == 0 => self.constant(code, kind),
            0..=3 => _ = code.load(kind, self.local(kind)),
            4 => self.field(code, GETSTATIC, kind),
            5 | 6 => {
                self.expression(code, Kind::Reference, inner);
                self.field(code, GETFIELD, kind);
            }
            7 => {
                self.expression(code, kind, inner);
                code.op(if is_wide { DUP2 } else { DUP }).store(kind, self.local(kind));
                code.raw(&[IINC, self.local(Kind::Int) as u8, 3]);
            }
            8 => {
                let otherwise = code.label();
                let end = code.label();
                self.condition(code, inner, otherwise);
                self.expression(code, kind, inner);
                self.expression(code.branch(GOTO, end).bind(otherwise), kind, inner);
                code.bind(end);
            }
            9 => {
                // Puts a copy under another value, and drops all but the copy.
                let other = self.any_kind();
                self.expression(code, other, inner);
                self.expression(code, kind, inner);
                code.op(if is_wide { DUP2 } else { DUP } + other.slots() as u8);
                code.store(kind, self.local(kind)).store(other, self.local(other));
            }
            _ if kind == Kind::Reference => {
                self.expression(code, kind, inner);
                code.class_op(CHECKCAST, &format!("{}{}", self.name.clone(), self.pick(&["", "", "", "Sub"])));
            }
            10 => self.call(code, kind, inner),
            11 => {
                self.element(code, kind, inner);
                code.op(IALOAD + distance(kind));
            }
            12 => {
                let from = self.pick(&NUMBERS);
                self.expression(code, from, inner);
                self.convert(code, from, kind);
            }
            13 => self.short_lived_object(code, kind, inner),
            _ => self.arithmetic(code, kind, inner),
        }
    }

    /// Passes a value through a field of a new object, which may escape meanwhile.
    fn short_lived_object(&mut self, code: &mut CodeWriter, kind: Kind, depth: usize) {
        let name = self.name.clone();
        let skipped = code.label();
        self.constant(code, Kind::Reference);
        if self.below(3) == 0 {
            code.op(DUP).store(Kind::Reference, self.local(Kind::Reference));
        }
        for is_conditional in [self.below(6) == 0, true] {
            if is_conditional {
                self.condition(code, 0, skipped);
            }
            self.expression(code.op(DUP), kind, depth);
            code.field(PUTFIELD, &name, kind.name(), kind.descriptor());
        }
        code.bind(skipped).field(GETFIELD, &name, kind.name(), kind.descriptor());
    }

    fn convert(&mut self, code: &mut CodeWriter, from: Kind, to: Kind) {
        code.op(match (distance(from), distance(to)) {
            (0, 0) => self.pick(&[I2B, I2C, I2S, INEG]),
            (from, to) if from == to => INEG + from,
            (from, to) => I2L + 3 * from + to - u8::from(to > from),
        });
    }

    fn arithmetic(&mut self, code: &mut CodeWriter, kind: Kind, depth: usize) {
        let operators = [IADD, IADD, ISUB, IMUL, IMUL, IDIV, IREM, IAND, IOR, IXOR, ISHL, ISHR, IUSHR];
        let operator = self.pick(&operators[..if distance(kind) < 2 { 13 } else { 7 }]);
        let is_shift = matches!(operator, ISHL | ISHR | IUSHR);
        self.expression(code, kind, depth);
        self.expression(code, if is_shift { Kind::Int } else { kind }, depth);
        if kind.slots() == 1 && self.below(4) == 0 {
            code.op(SWAP);
        }
        code.op(operator + distance(kind));
    }

    fn call(&mut self, code: &mut CodeWriter, kind: Kind, depth: usize) {
        if self.method == 0 || self.below(2) == 0 {
            self.expression(code, Kind::Reference, depth);
            self.expression(code, Kind::Int, depth);
            let method = self.pick(&["next", "next", "twice"]);
            return self.convert(code.invoke(Invoke::Virtual, &self.name, method, "(I)I"), Kind::Int, kind);
        }
        LOCALS[..4].iter().for_each(|&(kind, _)| self.expression(code, kind, depth));
        code.invoke(
            Invoke::Static,
            &self.name.clone(),
            &format!("m{}", self.below(self.method.min(3))),
            &self.signature(),
        );
        self.convert(code, Kind::Long, kind);
    }
}
