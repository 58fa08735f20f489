//! One piece of machine code, and the *points* at which it meets Rust.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use super::Assist;
use crate::compile::emit::assembler::Hard;
use crate::compile::ir::{Boxing, Graph, Level, Position, Reason, Width};
use crate::compile::tiers::Effort;
use crate::heap::{ClassId, Ref};
use crate::runtime::{Reg, Translation};

pub struct MachineCode {
    /// The instruction that it starts at, and the registers whose values are its parameters.
    pub start: usize,
    pub parameters: Box<[Reg]>,
    /// Where it lies, and its place in the cache's table.
    pub addresses: Range<usize>,
    pub key: usize,
    pub frame_bytes: usize,
    pub levels: Box<[Level]>,
    pub tables: Tables,
    /// It is thrown away if one of these is collected. They are roots only while it runs.
    pub dependencies: Box<[Ref]>,
    /// A search for roots has found one of its frames: the collector's, or an earlier one such as a heap dump's.
    pub was_seen_running: Cell<bool>,
    /// Nothing enters it any more. It is freed once its last frame has ended.
    pub is_discarded: Cell<bool>,

    // The rest is for `tiers`.
    pub nodes: usize,
    pub effort: Effort,
    pub samples: Cell<u32>,
    /// What its deoptimizations have cost.
    pub heat: Cell<u32>,
}

/// The points, and the lists that each has a stretch of.
#[derive(Default)]
pub struct Tables {
    pub points: Vec<Point>,
    /// For each point, in rising order and counted from the start of the code.
    pub addresses: Vec<u32>,
    pub references: Vec<Spot>,
    pub registers: Vec<(Reg, Spot)>,
    pub recipes: Vec<Recipe>,
    constants: Vec<u64>,
}

/// A return address in machine code.
#[derive(Clone, Copy)]
pub struct Point {
    pub kind: PointKind,
    pub position: Position,
    references: Stretch,
    registers: Stretch,
    recipes: Stretch,
}

#[derive(Clone, Copy)]
struct Stretch {
    start: u32,
    end: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum PointKind {
    /// With where to go on if the callee throws.
    Call {
        handler: Option<u32>,
    },
    Assist(Assist),
    /// The exception is in `TEMP`, for both of these. There is no reason under `StressDeoptimization`.
    Deoptimize {
        reason: Option<Reason>,
        has_thrown: bool,
    },
    Throw,
}

/// Where a value is.
#[derive(Clone, Copy, PartialEq)]
pub enum Spot {
    Hard(Hard),
    Slot(u16),
    /// An index into the constants.
    Constant(u16),
    /// An index into the point's recipes.
    Object(u16),
}

/// How to make an object that escape analysis has saved.
pub struct Recipe {
    pub class: ClassId,
    /// Of an array.
    pub length: Option<u32>,
    pub boxing: Option<Boxing>,
    pub fields: Box<[(u32, Width, Spot)]>,
}

impl PointKind {
    pub fn may_collect(self) -> bool {
        match self {
            PointKind::Call { .. } => true,
            PointKind::Assist(assist) => assist.may_collect(),
            PointKind::Deoptimize { .. } | PointKind::Throw => false,
        }
    }
}

impl Stretch {
    fn after<T>(list: &[T]) -> Stretch {
        Stretch { start: list.len() as u32, end: list.len() as u32 }
    }

    fn of<T>(self, list: &[T]) -> &[T] {
        &list[self.start as usize..self.end as usize]
    }
}

impl Tables {
    /// With the room that a graph of this size mostly needs.
    pub fn for_nodes(nodes: usize) -> Tables {
        Tables {
            points: Vec::with_capacity(nodes / 2),
            addresses: Vec::with_capacity(nodes / 2),
            references: Vec::with_capacity(nodes),
            registers: Vec::with_capacity(nodes * 4),
            ..Tables::default()
        }
    }

    /// What is added to the lists from now until `end_point` is this point's.
    pub fn start_point(&self, kind: PointKind) -> Point {
        Point {
            kind,
            position: Position { level: 0, index: 0 },
            references: Stretch::after(&self.references),
            registers: Stretch::after(&self.registers),
            recipes: Stretch::after(&self.recipes),
        }
    }

    pub fn end_point(&self, mut point: Point) -> Point {
        point.references.end = self.references.len() as u32;
        point.registers.end = self.registers.len() as u32;
        point.recipes.end = self.recipes.len() as u32;
        point
    }

    pub fn constant(&mut self, bits: u64) -> Spot {
        /// One that was needed longer ago is entered again.
        const RECENT: usize = 32;
        let recent = self.constants.len().saturating_sub(RECENT);
        let index = self.constants[recent..].iter().position(|&known| known == bits).map(|index| recent + index);
        Spot::Constant(index.unwrap_or_else(|| {
            self.constants.push(bits);
            self.constants.len() - 1
        }) as u16)
    }

    pub fn bits(&self, constant: u16) -> u64 {
        self.constants[usize::from(constant)]
    }

    pub fn is_within_limits(&self) -> bool {
        self.constants.len() <= u16::MAX.into()
    }

    pub fn references_at(&self, point: &Point) -> &[Spot] {
        point.references.of(&self.references)
    }

    pub fn registers_at(&self, point: &Point) -> &[(Reg, Spot)] {
        point.registers.of(&self.registers)
    }

    pub fn recipes_at(&self, point: &Point) -> &[Recipe] {
        point.recipes.of(&self.recipes)
    }
}

impl MachineCode {
    pub fn new(
        graph: Graph,
        mut tables: Tables,
        frame_bytes: usize,
        start: usize,
        parameters: Vec<Reg>,
        effort: Effort,
    ) -> MachineCode {
        tables.points.shrink_to_fit();
        tables.addresses.shrink_to_fit();
        tables.references.shrink_to_fit();
        tables.registers.shrink_to_fit();
        MachineCode {
            start,
            parameters: parameters.into(),
            addresses: 0..0,
            key: 0,
            frame_bytes,
            nodes: graph.nodes.len(),
            levels: graph.levels.into(),
            tables,
            dependencies: graph.dependencies.into(),
            was_seen_running: Cell::new(false),
            is_discarded: Cell::new(false),
            effort,
            samples: Cell::new(0),
            heat: Cell::new(0),
        }
    }

    /// Of the method that has been compiled.
    pub fn translation(&self) -> &Rc<Translation> {
        &self.levels[0].code
    }

    pub fn point_at(&self, return_address: usize) -> &Point {
        let address = (return_address - self.addresses.start) as u32;
        &self.tables.points[self.tables.addresses.binary_search(&address).expect("each call has a point")]
    }
}
