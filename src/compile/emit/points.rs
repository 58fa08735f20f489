//! The ways out to Rust. Each is a call of the exit routine, whose return address stands for a [`Point`]: what is to be
//! done, where the references are, and where the values of the frame state are.

use super::Emitter;
use super::assembler::{Assembler, HEAP, Hard, Label, Place, SPARE, TEMP, When};
use crate::compile::ir::{Boxing, Effect, FrameState, Integer, Operation, Reason, Size, Test, Value, Width};
use crate::compile::run::{Assist, Point, PointKind, Recipe, Spot, words};

impl Emitter<'_> {
    /// Describes the current node, with the registers as they are now.
    pub fn point(&mut self, kind: PointKind) -> Point {
        let held = self.held;
        let mut point = self.tables.start_point(kind);
        if kind.may_collect() {
            let live = std::mem::take(&mut self.live);
            for index in live.ones().filter(|&index| self.graph.nodes[index].is_reference) {
                let spot = self.spot(&held, Value(index as u32));
                self.tables.references.push(spot);
            }
            self.live = live;
        }
        if let Some(state) = &self.graph[self.node].state {
            point.position = state.position;
            self.describe(state);
        }
        self.tables.end_point(point)
    }

    fn describe(&mut self, state: &FrameState) {
        let held = self.held;
        let spot = |e: &mut Self, value| {
            state.object(value).map_or_else(|| e.spot(&held, value), |it| Spot::Object(it as u16))
        };
        // Deoptimization starts from zeros.
        for &(reg, value) in state.registers.iter().filter(|&&(_, value)| value != Value::ZERO) {
            let spot = spot(self, value);
            self.tables.registers.push((reg, spot));
        }
        for object in &state.objects {
            let allocation = &self.graph[object.allocation];
            let (class, length) = match allocation.operation {
                Operation::New { class, .. } | Operation::Box(Boxing { class, .. }) => (class, None),
                Operation::NewArray { class, .. } => (class, self.graph.bits(allocation.inputs[0]).map(|it| it as u32)),
                _ => unreachable!("no other object is virtual"),
            };
            let fields =
                object.fields.iter().map(|&(offset, width, value)| (offset, width, spot(self, value))).collect();
            let boxing = if let Operation::Box(boxing) = allocation.operation { Some(boxing) } else { None };
            self.tables.recipes.push(Recipe { class, length, boxing, fields });
        }
    }

    /// The call that has just been emitted returns to this point.
    pub fn add_point(&mut self, point: Point) {
        self.tables.addresses.push(self.asm.position() as u32);
        self.tables.points.push(point);
    }

    fn exit(&mut self, point: Point) {
        self.asm.call(self.exit_routine);
        self.add_point(point);
    }

    fn deoptimization(&mut self, reason: Option<Reason>) -> Label {
        let point = self.point(PointKind::Deoptimize { reason, has_thrown: false });
        self.out_of_line(move |e| e.exit(point))
    }

    pub fn guard(&mut self, test: Test, expected: bool, reason: Reason) {
        let tested = self.read_tested(test);
        let failed = self.deoptimization(Some(reason));
        self.jump_if(test, tested, !expected, failed);
    }

    pub fn trap(&mut self, reason: Reason) {
        let has_thrown = !self.graph[self.node].inputs.is_empty();
        if has_thrown {
            self.input_to(TEMP, 0);
        }
        let point = self.point(PointKind::Deoptimize { reason: Some(reason), has_thrown });
        self.exit(point);
    }

    pub fn throw(&mut self) {
        self.input_to(TEMP, 0);
        let point = self.point(PointKind::Throw);
        self.exit(point);
    }

    /// The label of a stub that has Rust do the node's work, and goes on at `done` with the result in `TEMP`.
    /// The operands go to `TEMP` and `SPARE`. All that the template needs must have been read by now.
    pub fn assist(&mut self, assist: Assist, operands: &[Hard], done: Label) -> Label {
        let point = self.point(PointKind::Assist(assist));
        if point.kind.may_collect() {
            self.fresh = None;
        }
        let operands = [0, 1].map(|place| operands.get(place).copied());
        self.out_of_line(move |e| {
            for (to, from) in [TEMP, SPARE].into_iter().zip(operands) {
                e.asm.copy(to, from.unwrap_or(to));
            }
            e.exit(point);
            e.asm.jump(done);
        })
    }

    /// The latches test the fuel, since they can do so with the jump that they make anyway.
    pub fn safepoint(&mut self) {
        let stub = self.assist(Assist::Safepoint, &[], self.blocks[self.block.index()].label);
        self.blocks[self.block.index()].safepoint = Some(stub);
    }

    /// `-XX:+StressDeoptimization`: each node that could deoptimize counts down, and does so at zero.
    pub fn stress(&mut self) {
        let operation = self.graph[self.node].operation;
        let could = matches!(operation.effect(), Effect::Checks | Effect::Allocates)
            || matches!(operation, Operation::Target(_));
        if !could || !self.vm.options.flags.stress_deoptimization {
            return;
        }
        let countdown = Place::at(HEAP, words::COUNTDOWN as i32);
        let stub = self.deoptimization(None);
        self.asm.load(Width::U32, TEMP, countdown);
        self.asm.integer(Integer::Add, Size::Narrow, TEMP, TEMP, -1);
        self.asm.store(Width::U32, countdown, TEMP);
        self.asm.compare(Size::Narrow, TEMP, 0);
        self.asm.jump_if(When::Less, stub);
    }
}
