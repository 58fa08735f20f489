//! Shows a graph to people.

use std::fmt::{self, Display, Formatter};

use super::{BlockId, Graph, Level, Position, Value};

impl Display for Value {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "v{}", self.0)
    }
}

fn names(blocks: &[BlockId]) -> String {
    blocks.iter().map(|block| format!(" b{}", block.0)).collect()
}

impl Position {
    /// The method and the bytecode's position.
    pub fn describe(self, levels: &[Level]) -> String {
        let code = &levels[usize::from(self.level)].code;
        format!("{}.{}@{}", code.method.file.name(), code.method.name(), code.origins[usize::from(self.index)].pc)
    }
}

impl Graph {
    fn operand(&self, value: Value) -> String {
        match self.bits(value) {
            Some(bits) if self[value].is_reference => format!("@{bits}"),
            Some(bits) if bits >> 32 == 0 => (bits as i32).to_string(),
            Some(bits) => format!("{bits:#x}"),
            None => value.to_string(),
        }
    }

    fn write_node(&self, out: &mut Formatter, value: Value) -> fmt::Result {
        let node = &self[value];
        let inputs: Vec<String> = node.inputs.iter().map(|&input| self.operand(input)).collect();
        write!(out, "  {:>5} = {:?} {}", value.to_string(), node.operation, inputs.join(", "))?;
        if let Some(state) = &node.state {
            let registers = state.registers.iter().map(|&(reg, value)| format!("{reg:?}: {}", self.operand(value)));
            let registers: Vec<String> = registers.collect();
            write!(out, "    {{{}}} in {}", registers.join(", "), state.position.describe(&self.levels))?;
            for object in &state.objects {
                let fields: Vec<String> = object.fields.iter().map(|&(_, _, value)| self.operand(value)).collect();
                write!(out, ", {} is virtual: [{}]", object.allocation, fields.join(", "))?;
            }
        }
        writeln!(out)
    }
}

impl Display for Graph {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        for &id in &self.order {
            let block = &self[id];
            let from = names(&block.predecessors);
            writeln!(out, "b{}: from{from}, to{}, frequency {:.3}", id.0, names(&block.successors), block.frequency)?;
            for &value in block.phis.iter().chain(&block.nodes) {
                self.write_node(out, value)?;
            }
        }
        Ok(())
    }
}
