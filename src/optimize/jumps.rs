//! Takes the detours out of the flow of control. Inlining leaves many, and javac ends every loop with one.

use crate::runtime::{Op, Reg};
use crate::translate::{Emitted, Label, Line, Listing};

/// The most instructions of a loop's test that are worth repeating at its end.
const MAX_TEST: usize = 4;

pub fn straighten(listing: &mut Listing) {
    for _ in 0..2 {
        listing.shorten_jumps();
        listing.remove_unreachable();
        listing.remove_hops();
    }
    listing.rotate_loops();
    listing.remove_hops();
    listing.set_aside_unresolved();
    listing.remove_unreachable();
    listing.merge_null_checks();
}

/// Whether `branch` jumps, if that follows from `reg` holding `value`.
fn outcome(branch: Op, reg: Reg, value: i32) -> Option<bool> {
    match branch {
        Op::IfEqImm { lhs, imm, .. } if lhs == reg => Some(value == imm),
        Op::IfNeImm { lhs, imm, .. } if lhs == reg => Some(value != imm),
        Op::IfLtImm { lhs, imm, .. } if lhs == reg => Some(value < imm),
        Op::IfGeImm { lhs, imm, .. } if lhs == reg => Some(value >= imm),
        _ => None,
    }
}

impl Listing {
    /// The line of each label.
    fn positions(&self) -> Vec<usize> {
        let mut positions = vec![0; self.labels];
        for (position, line) in self.lines.iter().enumerate() {
            if let Line::Label(label) = *line {
                positions[label as usize] = position;
            }
        }
        positions
    }

    /// The first instruction from line `position` on, and its line.
    fn instruction_from(&self, position: usize) -> Option<(usize, Emitted)> {
        self.lines.iter().enumerate().skip(position).find_map(|(position, line)| match line {
            Line::Op(emitted) => Some((position, *emitted)),
            Line::Label(_) => None,
        })
    }

    /// Where a jump to `label` ends up. A loop of jumps ends up nowhere, so the search is bounded.
    fn follow(&self, positions: &[usize], mut label: Label) -> Label {
        for _ in 0..8 {
            match self.instruction_from(positions[label as usize]) {
                Some((_, Emitted { op: Op::Goto { jump }, .. })) => label = jump,
                _ => break,
            }
        }
        label
    }

    /// The first instruction other than a `Goto` that runs from line `position` on.
    fn next_to_run(&self, positions: &[usize], position: usize) -> Option<(usize, Emitted)> {
        match self.instruction_from(position)? {
            (_, Emitted { op: Op::Goto { jump }, .. }) => {
                self.instruction_from(positions[self.follow(positions, jump) as usize])
            }
            other => Some(other),
        }
    }

    /// A label for what runs when the branch at `position` is not taken.
    fn label_after(&self, position: usize) -> Option<Label> {
        match *self.lines.get(position + 1)? {
            Line::Label(label) | Line::Op(Emitted { op: Op::Goto { jump: label }, .. }) => Some(label),
            Line::Op(_) => None,
        }
    }

    fn shorten_jumps(&mut self) {
        let positions = self.positions();
        for position in 0..self.lines.len() {
            let Line::Op(mut emitted) = self.lines[position] else { continue };
            match (emitted.op, self.next_to_run(&positions, position + 1)) {
                // A constant that is made only to be tested, as when `hasNext()` or `compareTo` is inlined.
                (Op::Const { dst, bits }, Some((test, Emitted { op, free, .. }))) if dst >= free => {
                    if let Some((jump, otherwise)) = op.jump().zip(self.label_after(test))
                        && let Some(is_taken) = outcome(op, dst, bits as i32)
                    {
                        emitted.op = Op::Goto { jump: if is_taken { jump } else { otherwise } };
                    }
                }
                (Op::Move { dst, src }, Some((_, next))) if next.op == (Op::Return { src: dst }) => {
                    emitted.op = Op::Return { src };
                }
                (Op::Goto { .. }, _) => {
                    if let Some((_, Emitted { op: op @ (Op::Return { .. } | Op::ReturnVoid), .. })) =
                        self.next_to_run(&positions, position)
                    {
                        emitted.op = op;
                    }
                }
                _ => {}
            }
            if let Some(jump) = emitted.op.jump_mut() {
                *jump = self.follow(&positions, *jump);
            }
            self.lines[position] = Line::Op(emitted);
        }
    }

    /// The labels that an instruction may jump to.
    fn targets(&self, op: Op) -> impl Iterator<Item = Label> {
        let table = if let Op::Switch { table, .. } = op { &self.switches[table.addr()].jumps[..] } else { &[] };
        op.jump().into_iter().chain(table.iter().copied())
    }

    fn remove_unreachable(&mut self) {
        let positions = self.positions();
        let mut is_reached = vec![false; self.lines.len()];
        let mut pending: Vec<usize> = self.pinned.iter().map(|&label| positions[label as usize]).chain([0]).collect();
        while let Some(mut position) = pending.pop() {
            while position < self.lines.len() && !std::mem::replace(&mut is_reached[position], true) {
                if let Line::Op(Emitted { op, .. }) = self.lines[position] {
                    pending.extend(self.targets(op).map(|label| positions[label as usize]));
                    if !op.falls_through() {
                        break;
                    }
                }
                position += 1;
            }
        }
        let mut is_reached = is_reached.into_iter();
        self.lines.retain(|_| is_reached.next() == Some(true));
    }

    /// Removes a jump to the next instruction, and turns a branch over a jump into the opposite branch.
    fn remove_hops(&mut self) {
        let is_target = self.targeted_labels();
        let mut kept: Vec<Line> = Vec::with_capacity(self.lines.len());
        for (position, line) in self.lines.iter().enumerate() {
            if let Line::Op(Emitted { op: Op::Goto { jump }, .. }) = *line {
                let is_next = |wanted: Label| {
                    let labels = self.lines[position + 1..].iter().take_while(|line| matches!(line, Line::Label(_)));
                    labels.into_iter().any(|line| matches!(line, Line::Label(label) if *label == wanted))
                };
                if is_next(jump) {
                    continue;
                }
                let last = kept.iter().rposition(|line| !matches!(line, Line::Label(it) if !is_target[*it as usize]));
                if let Some(last) = last
                    && let Line::Op(branch) = &mut kept[last]
                    && branch.op.jump().is_some_and(is_next)
                    && let Some(inverted) = branch.op.inverted(jump)
                {
                    branch.op = inverted;
                    kept.truncate(last + 1);
                    continue;
                }
            }
            kept.push(line.clone());
        }
        self.lines = kept;
    }

    /// For each label, whether control can arrive there other than from the line before.
    fn targeted_labels(&self) -> Vec<bool> {
        let mut is_target = vec![false; self.labels];
        let ops = self.lines.iter().filter_map(|line| if let Line::Op(it) = line { Some(it.op) } else { None });
        for label in ops.flat_map(|op| self.targets(op)).chain(self.pinned.iter().copied()) {
            is_target[label as usize] = true;
        }
        is_target
    }

    /// Code that is still unresolved has never run. Where a branch skips over such code, it goes to the end instead.
    fn set_aside_unresolved(&mut self) {
        let is_target = self.targeted_labels();
        let mut kept = Vec::new();
        let mut aside = Vec::new();
        let mut rest = &self.lines[..];
        while let Some(line) = rest.split_off_first() {
            kept.push(line.clone());
            let Line::Op(branch) = *line else { continue };
            let Some(op) = branch.op.inverted(self.labels as Label) else { continue };
            let is_boundary = |line: &Line| match line {
                Line::Label(label) => is_target[*label as usize],
                Line::Op(emitted) => emitted.op.inverted(0).is_some(),
            };
            let (skipped, after) = rest.split_at(rest.iter().position(is_boundary).unwrap_or(0));
            if let Some(&Line::Label(jump)) = after.first()
                && branch.op.jump() == Some(jump)
                && let Some((_, rejoined)) = self.instruction_from(self.lines.len() - after.len())
                && skipped.iter().any(|line| matches!(line, Line::Op(Emitted { op: Op::Unresolved { .. }, .. })))
            {
                kept.pop();
                kept.push(Line::Op(Emitted { op, ..branch }));
                aside.push(Line::Label(self.labels as Label));
                aside.extend(skipped.iter().cloned().chain([Line::Op(Emitted { op: Op::Goto { jump }, ..rejoined })]));
                self.labels += 1;
                rest = after;
            }
        }
        self.lines = [kept, aside].concat();
    }

    /// An inlined getter or setter checks its object anyway. It only has to throw as the call would have.
    fn merge_null_checks(&mut self) {
        use Op::*;
        let is_target = self.targeted_labels();
        let mut kept = Vec::new();
        for line in
            self.lines.drain(..).filter(|line| !matches!(line, Line::Label(label) if !is_target[*label as usize]))
        {
            if let Line::Op(Emitted { op, free, .. }) = line
                && let GetFieldByte { object, .. }
                | GetFieldChar { object, .. }
                | GetField32 { object, .. }
                | GetField64 { object, .. }
                | PutField8 { object, .. }
                | PutField32 { object, .. }
                | PutField64 { object, .. }
                | PutFieldRef { object, .. } = op
                && let Some(Line::Op(check)) = kept.last_mut()
                && check.op == (NullCheck { object })
            {
                check.op = op;
                check.free = free;
            } else {
                kept.push(line);
            }
        }
        self.lines = kept;
    }

    /// Replaces the jump back to a loop's test with a copy of the test, which saves an instruction in each round.
    fn rotate_loops(&mut self) {
        let positions = self.positions();
        let mut rotated = Vec::with_capacity(self.lines.len());
        for (position, line) in self.lines.iter().enumerate() {
            let test = match *line {
                Line::Op(Emitted { op: Op::Goto { jump }, .. }) if positions[jump as usize] < position => {
                    self.repeated_test(positions[jump as usize])
                }
                _ => None,
            };
            match test {
                Some(test) => rotated.extend(test.into_iter().map(Line::Op)),
                None => rotated.push(line.clone()),
            }
        }
        self.lines = rotated;
    }

    /// The instructions from `position` to the first comparison, changed to jump into the loop and else out of it.
    fn repeated_test(&self, mut position: usize) -> Option<Vec<Emitted>> {
        let mut test = Vec::new();
        while test.len() < MAX_TEST {
            let (at, emitted) = self.instruction_from(position).filter(|(_, it)| it.op.falls_through())?;
            if let Some(op) = self.label_after(at).and_then(|body| emitted.op.inverted(body)) {
                test.extend([
                    Emitted { op, ..emitted },
                    Emitted { op: Op::Goto { jump: emitted.op.jump()? }, ..emitted },
                ]);
                return Some(test);
            }
            test.push(emitted);
            position = at + 1;
        }
        None
    }
}
