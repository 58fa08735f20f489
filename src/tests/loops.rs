//! The loops that javac makes, over arrays that they may overrun. They are aimed at the compiler's counted loops.

use super::generator::{COUNTERS, Generator};
use crate::classfile::Kind::{Int, Long, Reference};
use crate::classfile::assemble::{CodeWriter, Label};
use crate::classfile::opcode::*;

/// The locals that the loops read: a small number, any number, the object, and the sum.
const SMALL: usize = 0;
const ANY: usize = 1;
const OBJECT: usize = 4;
const SUM: usize = 6;

/// Where a statement stands.
#[derive(Clone, Copy)]
struct Round {
    /// The locals with the innermost loop's index and its array.
    index: usize,
    array: usize,
    /// Where `continue` and `break` go.
    next: Label,
    end: Label,
    depth: usize,
}

impl Generator {
    /// A loop, whose locals start at `COUNTERS + 4 * depth`.
    pub fn javac_loop(&mut self, code: &mut CodeWriter, depth: usize) {
        let index = COUNTERS + 4 * depth;
        let array = index + 1;
        let laps = index + 2;
        let [top, next, end] = [(); 3].map(|()| code.label());
        let round = Round { index, array, next, end, depth };
        code.load(Reference, OBJECT).field(GETFIELD, &self.name, "ints", "[I").store(Reference, array);
        code.int(self.pick(&[0, 0, 0, 0, 1, 2, -1])).store(Int, index).int(3).store(Int, laps);
        let step = self.pick(&[1, 1, 1, 2, 3]);
        let increment = [IINC, index as u8, step];
        match self.below(5) {
            // for (; i < n; i++) { … }
            0 | 1 => {
                self.test_bound(code.bind(top), round, [IF_ICMPGE, IF_ICMPGE, IF_ICMPGT], end);
                self.round(code, round);
                code.bind(next).raw(&increment).branch(GOTO, top);
            }
            // do { … } while (++i < n);
            2 => {
                self.round(code.bind(top), round);
                self.test_bound(code.bind(next).raw(&increment), round, [IF_ICMPLT, IF_ICMPLT, IF_ICMPLE], top);
            }
            // while (laps > 0) { …; i++; if (i >= n) { i = 0; laps--; } }
            3 => {
                let skip = code.label();
                self.round(code.bind(top).load(Int, laps).branch(IFLE, end), round);
                self.test_bound(code.bind(next).raw(&increment), round, [IF_ICMPLT, IF_ICMPLT, IF_ICMPLE], skip);
                code.int(0).store(Int, index).raw(&[IINC, laps as u8, 255]).bind(skip).branch(GOTO, top);
            }
            // while (i < n) { …; i++; … }, where `continue` skips nothing but the rest
            _ => {
                self.test_bound(code.bind(top).bind(next), round, [IF_ICMPGE; 3], end);
                self.round(code.raw(&increment), round);
                code.branch(GOTO, top);
            }
        }
        code.bind(end);
    }

    fn test_bound(&mut self, code: &mut CodeWriter, round: Round, relations: [u8; 3], target: Label) {
        code.load(Int, round.index);
        match self.below(4) {
            0 => code.int(self.pick(&[5, 7, 8, 9])),
            1 => code.load(Int, SMALL),
            _ => code.load(Reference, round.array).op(ARRAYLENGTH),
        };
        code.branch(self.pick(&relations), target);
    }

    fn round(&mut self, code: &mut CodeWriter, round: Round) {
        for _ in 0..1 + self.below(3) {
            self.in_round(code, round);
        }
    }

    fn in_round(&mut self, code: &mut CodeWriter, round: Round) {
        let skip = code.label();
        match self.below(12) {
            0..=3 => {
                self.indexed(code.load(Long, SUM), round);
                code.op(IALOAD).op(I2L).op(LADD).store(Long, SUM);
            }
            4 | 5 => {
                self.indexed(code, round);
                code.load(Int, round.index).load(Int, ANY).op(IXOR).op(IASTORE);
            }
            6 => {
                self.sometimes(code, round, skip);
                code.branch(GOTO, self.pick(&[round.next, round.next, round.end]));
            }
            7 => {
                self.sometimes(code, round, skip);
                self.in_round(code, round);
            }
            8 => self.call_in_round(code, round),
            9 if round.depth == 0 => self.javac_loop(code, 1),
            _ => self.throw_and_catch(code, round, skip),
        }
        code.bind(skip);
    }

    /// An array and an index near the loop's own.
    fn indexed(&mut self, code: &mut CodeWriter, round: Round) {
        match self.below(3) {
            0 => code.load(Reference, OBJECT).field(GETFIELD, &self.name, "ints", "[I"),
            _ => code.load(Reference, round.array),
        };
        code.load(Int, round.index).int(self.pick(&[0, 0, 0, 0, 0, -1, 1])).op(IADD);
    }

    fn sometimes(&mut self, code: &mut CodeWriter, round: Round, otherwise: Label) {
        code.load(Int, round.index).int(self.pick(&[1, 3, 7])).op(IAND).int(self.pick(&[0, 1, 3]));
        code.branch(IF_ICMPNE, otherwise);
    }

    /// A call that is inlined behind a guard, and so has a cold path.
    fn call_in_round(&mut self, code: &mut CodeWriter, round: Round) {
        code.load(Long, SUM).load(Reference, OBJECT).load(Int, round.index).int(1).op(IOR);
        code.invoke(crate::classfile::Invoke::Virtual, &self.name, "next", "(I)I").op(I2L).op(LADD).store(Long, SUM);
    }

    /// `try { if (…) throw object; } catch (Own caught) { caught.ints[i] = …; }`
    fn throw_and_catch(&mut self, code: &mut CodeWriter, round: Round, end: Label) {
        let [start, handler] = [(); 2].map(|()| code.label());
        let caught = round.index + 3;
        // This leaves a number behind in the register where the handler will get the exception.
        code.load(Int, ANY).int(20_011).op(IMUL).int(1).op(IOR).int(3).op(IREM).op(POP);
        self.sometimes(code.bind(start), round, end);
        code.load(Reference, OBJECT).op(ATHROW).bind(handler).handler(start, handler, handler, Some(&self.name));
        code.store(Reference, caught).load(Reference, caught).field(GETFIELD, &self.name, "ints", "[I");
        code.load(Int, round.index).load(Int, ANY).op(IASTORE);
    }
}
