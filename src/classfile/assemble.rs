//! Writes class files: those that the VM makes for lambdas and other call sites, and those that tests need.

use indexmap::IndexMap;

use super::descriptor::parameter_slots;
use super::instruction::KINDS;
use super::opcode::*;
use super::{Invoke, Kind, MemberKind, access, modified_utf8};

fn pair(first: u16, second: u16) -> Vec<u8> {
    [first.to_be_bytes(), second.to_be_bytes()].concat()
}

/// A constant pool under construction. Each method returns the index of its constant.
#[derive(Default)]
pub struct PoolWriter {
    indices: IndexMap<Vec<u8>, u16>,
    last_index: u16,
}

impl PoolWriter {
    /// Any entry, from its tag and the bytes that follow it (JVMS 4.4).
    pub fn entry(&mut self, tag: u8, body: &[u8]) -> u16 {
        *self.indices.entry([&[tag], body].concat()).or_insert_with(|| {
            let index = self.last_index + 1;
            self.last_index += if matches!(tag, 5 | 6) { 2 } else { 1 };
            index
        })
    }

    fn units(&mut self, units: impl IntoIterator<Item = u16>) -> u16 {
        let bytes = modified_utf8::encode(units);
        self.entry(1, &[&(bytes.len() as u16).to_be_bytes(), &bytes[..]].concat())
    }

    pub fn utf8(&mut self, text: &str) -> u16 {
        self.units(text.encode_utf16())
    }

    pub fn integer(&mut self, value: i32) -> u16 {
        self.entry(3, &value.to_be_bytes())
    }

    pub fn class(&mut self, name: &str) -> u16 {
        let name = self.utf8(name);
        self.entry(7, &name.to_be_bytes())
    }

    /// A string literal, from its UTF-16 units.
    pub fn string(&mut self, units: impl IntoIterator<Item = u16>) -> u16 {
        let text = self.units(units);
        self.entry(8, &text.to_be_bytes())
    }

    pub fn member(&mut self, kind: MemberKind, class: &str, name: &str, descriptor: &str) -> u16 {
        let name_and_type = pair(self.utf8(name), self.utf8(descriptor));
        let body = pair(self.class(class), self.entry(12, &name_and_type));
        self.entry(kind as u8, &body)
    }

    fn attribute(&mut self, name: &str, body: &[u8]) -> Vec<u8> {
        [&self.utf8(name).to_be_bytes()[..], &(body.len() as u32).to_be_bytes(), body].concat()
    }
}

/// A count and that many items.
#[derive(Default)]
struct Table {
    count: u16,
    items: Vec<u8>,
}

impl Table {
    fn push(&mut self, item: &[u8]) {
        self.count += 1;
        self.items.extend(item);
    }

    fn bytes(&self) -> Vec<u8> {
        [&self.count.to_be_bytes(), &self.items[..]].concat()
    }
}

pub struct ClassWriter {
    pub pool: PoolWriter,
    /// The major version, 61 at first. No stack maps are computed, so code that branches verifies only up to 50.
    pub version: u16,
    header: Vec<u8>,
    interfaces: Table,
    fields: Table,
    methods: Table,
    attributes: Table,
}

impl ClassWriter {
    pub fn new(access: u16, name: &str, superclass: &str) -> ClassWriter {
        let mut pool = PoolWriter::default();
        let header = [access, pool.class(name), pool.class(superclass)].map(u16::to_be_bytes).concat();
        let [interfaces, fields, methods, attributes] = Default::default();
        ClassWriter { pool, version: 61, header, interfaces, fields, methods, attributes }
    }

    pub fn interface(&mut self, name: &str) {
        self.interfaces.push(&self.pool.class(name).to_be_bytes());
    }

    pub fn field(&mut self, access: u16, name: &str, descriptor: &str) {
        let field = self.member(access, name, descriptor, &Table::default());
        self.fields.push(&field);
    }

    /// Adds a method whose code `body` emits. `max_locals` follows from the parameters and the stores.
    pub fn method(
        &mut self,
        access: u16,
        name: &str,
        descriptor: &str,
        max_stack: usize,
        body: impl FnOnce(&mut CodeWriter),
    ) {
        let mut code = CodeWriter {
            pool: &mut self.pool,
            max_locals: parameter_slots(descriptor) + usize::from(access & access::STATIC == 0),
            bytes: Vec::new(),
            labels: Vec::new(),
            branches: Vec::new(),
            handlers: Vec::new(),
            attributes: Table::default(),
        };
        body(&mut code);
        let code = code.finish(max_stack as u16);
        let mut attributes = Table::default();
        attributes.push(&self.pool.attribute("Code", &code));
        let method = self.member(access, name, descriptor, &attributes);
        self.methods.push(&method);
    }

    #[cfg(test)]
    pub fn attribute(&mut self, name: &str, body: &[u8]) {
        self.attributes.push(&self.pool.attribute(name, body));
    }

    fn member(&mut self, access: u16, name: &str, descriptor: &str, attributes: &Table) -> Vec<u8> {
        let header = [access, self.pool.utf8(name), self.pool.utf8(descriptor)].map(u16::to_be_bytes).concat();
        [header, attributes.bytes()].concat()
    }

    pub fn finish(self) -> Vec<u8> {
        let mut bytes = [0xCAFE, 0xBABE, 0, self.version, self.pool.last_index + 1].map(u16::to_be_bytes).concat();
        bytes.extend(self.pool.indices.keys().flatten());
        bytes.extend(self.header);
        bytes.extend([self.interfaces, self.fields, self.methods, self.attributes].iter().flat_map(Table::bytes));
        bytes
    }
}

/// A position in the code, which may be used before [`CodeWriter::bind`] fixes it.
#[derive(Clone, Copy)]
pub struct Label(usize);

pub struct CodeWriter<'a> {
    pub pool: &'a mut PoolWriter,
    pub max_locals: usize,
    bytes: Vec<u8>,
    labels: Vec<u16>,
    /// Where each instruction starts, where its offset goes, and its target.
    branches: Vec<(usize, usize, Label)>,
    handlers: Vec<([Label; 3], u16)>,
    attributes: Table,
}

/// How far the opcode for `kind` is from that for `int`.
fn distance(kind: Kind) -> u8 {
    let kind = if kind == Kind::Boolean { Kind::Byte } else { kind };
    KINDS.iter().take_while(|&&other| other != kind).count() as u8
}

impl CodeWriter<'_> {
    pub fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend(bytes);
        self
    }

    pub fn op(&mut self, opcode: u8) -> &mut Self {
        self.raw(&[opcode])
    }

    /// An instruction with a two-byte operand, such as `ldc_w` with an index from `pool`.
    pub fn op_with(&mut self, opcode: u8, operand: u16) -> &mut Self {
        self.op(opcode).raw(&operand.to_be_bytes())
    }

    pub fn int(&mut self, value: i32) -> &mut Self {
        let (opcode, operand) = match i16::try_from(value) {
            Ok(small) => (SIPUSH, small as u16),
            Err(_) => (LDC_W, self.pool.integer(value)),
        };
        self.op_with(opcode, operand)
    }

    pub fn string(&mut self, units: impl IntoIterator<Item = u16>) -> &mut Self {
        let index = self.pool.string(units);
        self.op_with(LDC_W, index)
    }

    pub fn load(&mut self, kind: Kind, slot: usize) -> &mut Self {
        self.local(ILOAD, kind, slot)
    }

    pub fn store(&mut self, kind: Kind, slot: usize) -> &mut Self {
        self.max_locals = self.max_locals.max(slot + kind.slots());
        self.local(ISTORE, kind, slot)
    }

    fn local(&mut self, for_int: u8, kind: Kind, slot: usize) -> &mut Self {
        let opcode = for_int + distance(kind.computational());
        match u8::try_from(slot) {
            Ok(slot) => self.raw(&[opcode, slot]),
            Err(_) => self.op(WIDE).op_with(opcode, slot as u16),
        }
    }

    pub fn return_value(&mut self, kind: Kind) -> &mut Self {
        self.op(if kind == Kind::Void { RETURN } else { IRETURN + distance(kind.computational()) })
    }

    /// `new`, `anewarray`, `checkcast`, `instanceof`, or `ldc_w` of a class.
    pub fn class_op(&mut self, opcode: u8, class: &str) -> &mut Self {
        let index = self.pool.class(class);
        self.op_with(opcode, index)
    }

    /// `getfield`, `putfield`, `getstatic` or `putstatic`.
    pub fn field(&mut self, opcode: u8, class: &str, name: &str, descriptor: &str) -> &mut Self {
        let index = self.pool.member(MemberKind::Field, class, name, descriptor);
        self.op_with(opcode, index)
    }

    /// Calls a method of a class, or with `Invoke::Interface` one of an interface.
    pub fn invoke(&mut self, how: Invoke, class: &str, name: &str, descriptor: &str) -> &mut Self {
        let kind = if how == Invoke::Interface { MemberKind::InterfaceMethod } else { MemberKind::Method };
        self.invoke_member(how, kind, class, name, descriptor)
    }

    /// Like [`CodeWriter::invoke`], also for the static and private methods of interfaces.
    pub fn invoke_member(
        &mut self,
        how: Invoke,
        kind: MemberKind,
        class: &str,
        name: &str,
        descriptor: &str,
    ) -> &mut Self {
        let index = self.pool.member(kind, class, name, descriptor);
        match how {
            Invoke::Virtual => self.op_with(INVOKEVIRTUAL, index),
            Invoke::Special => self.op_with(INVOKESPECIAL, index),
            Invoke::Static => self.op_with(INVOKESTATIC, index),
            Invoke::Interface => {
                self.op_with(INVOKEINTERFACE, index).raw(&[(parameter_slots(descriptor) + 1) as u8, 0])
            }
        }
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() - 1)
    }

    pub fn bind(&mut self, label: Label) -> &mut Self {
        self.labels[label.0] = self.bytes.len() as u16;
        self
    }

    /// `goto`, `jsr` or any `if`.
    pub fn branch(&mut self, opcode: u8, target: Label) -> &mut Self {
        self.branches.push((self.bytes.len(), self.bytes.len() + 1, target));
        self.op_with(opcode, 0)
    }

    /// A `tableswitch` if `is_table`, and else a `lookupswitch`. The keys must be in order.
    #[cfg(test)]
    pub fn switch(&mut self, cases: &[(i32, Label)], is_table: bool, default: Label) -> &mut Self {
        let pc = self.bytes.len();
        self.op(if is_table { TABLESWITCH } else { LOOKUPSWITCH }).raw(&[0; 3][..3 - pc % 4]);
        // The targets all lie ahead, so two bytes of each offset will do.
        let jump = |code: &mut Self, target| {
            code.branches.push((pc, code.bytes.len() + 2, target));
            code.raw(&[0; 4]);
        };
        jump(self, default);
        let header = if is_table { vec![cases[0].0, cases[cases.len() - 1].0] } else { vec![cases.len() as i32] };
        self.bytes.extend(header.into_iter().flat_map(i32::to_be_bytes));
        for &(key, target) in cases {
            jump(if is_table { &mut *self } else { self.raw(&key.to_be_bytes()) }, target);
        }
        self
    }

    #[cfg(test)]
    pub fn position(&self) -> u16 {
        self.bytes.len() as u16
    }

    #[cfg(test)]
    pub fn handler(&mut self, start: Label, end: Label, handler: Label, catch_type: Option<&str>) -> &mut Self {
        self.handlers.push(([start, end, handler], catch_type.map_or(0, |name| self.pool.class(name))));
        self
    }

    #[cfg(test)]
    pub fn attribute(&mut self, name: &str, body: &[u8]) -> &mut Self {
        self.attributes.push(&self.pool.attribute(name, body));
        self
    }

    fn finish(mut self, max_stack: u16) -> Vec<u8> {
        for (pc, place, target) in self.branches {
            let offset = self.labels[target.0].wrapping_sub(pc as u16);
            self.bytes[place..place + 2].copy_from_slice(&offset.to_be_bytes());
        }
        let mut handlers = Table::default();
        for (labels, catch_type) in self.handlers {
            let [start, end, handler] = labels.map(|label| self.labels[label.0]);
            handlers.push(&[start, end, handler, catch_type].map(u16::to_be_bytes).concat());
        }
        let length = (self.bytes.len() as u32).to_be_bytes().to_vec();
        [pair(max_stack, self.max_locals as u16), length, self.bytes, handlers.bytes(), self.attributes.bytes()]
            .concat()
    }
}
