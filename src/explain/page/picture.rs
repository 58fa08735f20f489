//! The stack, the heap and the method area at one step, cut down to what a picture can hold.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value as Json, json};

use crate::events::{FrameState, HeapObject, Machine, Object, Site, Snapshot, Statics, ThreadState, Value};
use crate::explain::names::{Names, simple_name};
use crate::explain::printable;

const MAX_THREADS: usize = 8;
pub const MAX_FRAMES: usize = 12;
const MAX_CLASSES: usize = 24;
const MAX_OBJECTS: usize = 40;
/// Of the fields of a class or object, the elements of an array, and the locals of a frame.
const MAX_CELLS: usize = 24;

/// Fields of the library's collections that say nothing about the program's data.
const BOOKKEEPING: [&str; 6] = ["modCount", "threshold", "loadFactor", "keySet", "values", "entrySet"];

/// Adds the picture to `parts`, and returns its index there.
pub fn draw(snapshot: &Snapshot, machine: &dyn Machine, names: &mut Names, parts: &mut IndexSet<String>) -> usize {
    let mut painter = Painter { machine, names, parts, reached: IndexMap::new() };
    let threads: Vec<usize> = snapshot.threads.iter().take(MAX_THREADS).map(|thread| painter.thread(thread)).collect();
    let classes: Vec<usize> = last(&snapshot.classes, MAX_CLASSES).iter().map(|class| painter.class(class)).collect();
    let mut objects = Vec::new();
    let mut next = 0;
    while let Some((_, object)) = painter.reached.get_index(next).filter(|_| objects.len() < MAX_OBJECTS) {
        objects.extend(painter.object(&object.clone(), snapshot));
        next += 1;
    }
    let omitted =
        [snapshot.threads.len() - threads.len(), painter.reached.len() - next, snapshot.classes.len() - classes.len()];
    let lists = [threads, objects, classes].map(|list| painter.part(&json!(list)));
    painter.part(&json!({"lists": lists, "omitted": omitted}))
}

pub fn method_name(site: &Site) -> String {
    printable(&format!("{}.{}", simple_name(&site.class.name), site.method_name()))
}

fn last<T>(items: &[T], count: usize) -> &[T] {
    &items[items.len().saturating_sub(count)..]
}

struct Painter<'a> {
    machine: &'a dyn Machine,
    names: &'a mut Names,
    parts: &'a mut IndexSet<String>,
    /// The objects that some cell points to, by key.
    reached: IndexMap<u64, Object>,
}

impl Painter<'_> {
    fn part(&mut self, part: &Json) -> usize {
        self.parts.insert_full(part.to_string()).0
    }

    /// A name, a value, and the key of the object that it points to.
    fn cell(&mut self, name: &str, value: &Value) -> Json {
        let target = if let Value::Object(object) = value { Some(object) } else { None };
        self.reached.extend(target.map(|object| (object.key, object.clone())));
        json!([printable(name), printable(&self.names.value(value)), target.map(|object| object.key)])
    }

    fn cells(&mut self, fields: &[(String, Value)]) -> Json {
        fields.iter().take(MAX_CELLS).map(|(name, value)| self.cell(name, value)).collect()
    }

    fn thread(&mut self, state: &ThreadState) -> usize {
        let frames: Vec<usize> = state.frames.iter().map(|frame| self.frame(frame)).collect();
        let (name, omitted) = (printable(&state.thread.name), state.omitted);
        self.part(&json!({"key": state.thread.key, "name": name, "frames": frames, "omitted": omitted}))
    }

    fn frame(&mut self, frame: &FrameState) -> usize {
        let site = &frame.site;
        let variables: Vec<_> = site.code().into_iter().flat_map(|(file, code)| file.local_variables(&code)).collect();
        let has_this = site.declaration().is_some_and(|(_, method)| !method.access.is_static());
        let local = |(slot, value): (usize, &Option<Value>)| {
            let variable =
                variables.iter().find(|it| usize::from(it.slot) == slot && (it.start..it.end).contains(&site.pc));
            Some(match (variable, value.clone()?) {
                (Some(it), Value::Integer(truth)) if it.descriptor == "Z" => {
                    (it.name.into(), Value::Boolean(truth != 0))
                }
                (Some(it), Value::Integer(unit)) if it.descriptor == "C" => (it.name.into(), Value::Char(unit as u16)),
                (Some(it), value) => (it.name.into(), value),
                // Out of scope, or one of the compiler's own.
                (None, _) if !variables.is_empty() => return None,
                (None, value) => (if slot == 0 && has_this { "this".into() } else { format!("local {slot}") }, value),
            })
        };
        let locals: Vec<(String, Value)> = frame.locals.iter().enumerate().filter_map(local).collect();
        let locals = self.cells(&locals);
        let operands: Json = last(&frame.operands, MAX_CELLS).iter().map(|value| self.cell("", value)).collect();
        self.part(&json!({"name": method_name(site), "line": site.line(), "cells": locals, "operands": operands}))
    }

    fn class(&mut self, statics: &Statics) -> usize {
        let (name, cells) = (printable(&self.names.class(&statics.class)), self.cells(&statics.fields));
        let (mirror, omitted) =
            (statics.mirror.as_ref().map(|it| it.key), statics.fields.len().saturating_sub(MAX_CELLS));
        self.part(
            &json!({"key": statics.class.key, "name": name, "mirror": mirror, "cells": cells, "omitted": omitted}),
        )
    }

    fn object(&mut self, object: &Object, snapshot: &Snapshot) -> Option<usize> {
        let mut name = self.names.object(object);
        let (cells, omitted) = match self.machine.object(object, MAX_CELLS + 1)? {
            // The mirror of a class in the method area is drawn with it.
            HeapObject::Mirror { .. }
                if last(&snapshot.classes, MAX_CLASSES).iter().any(|it| it.mirror.as_ref() == Some(object)) =>
            {
                return None;
            }
            HeapObject::Mirror { name: class } => {
                name = format!("Class<{}>", simple_name(&class));
                (json!([]), 0)
            }
            HeapObject::Array { length, elements } => {
                let used = elements.iter().rposition(|element| *element != Value::Null).map_or(0, |last| last + 1);
                let mut cells: Vec<_> =
                    elements.into_iter().enumerate().map(|(index, it)| (index.to_string(), it)).collect();
                // The spare room of a list is one cell.
                if length <= MAX_CELLS && length > used + 3 {
                    cells.splice(used.., [(format!("{used}–{}", length - 1), Value::Null)]);
                }
                (self.cells(&cells), length.saturating_sub(MAX_CELLS))
            }
            HeapObject::Instance { is_library: true, .. } if !is_transparent(&object.class) => (json!([]), 0),
            HeapObject::Instance { is_library, mut fields } => {
                fields.retain(|(name, _)| !is_library || !BOOKKEEPING.contains(&&**name));
                (self.cells(&fields), fields.len().saturating_sub(MAX_CELLS))
            }
        };
        Some(self.part(&json!({"key": object.key, "name": printable(&name), "cells": cells, "omitted": omitted})))
    }
}

/// Boxes and collections hold the program's data. The insides of a thread or a stream would only crowd it out.
fn is_transparent(class: &str) -> bool {
    let boxes = ["Boolean", "Byte", "Character", "Short", "Integer", "Long", "Float", "Double"];
    let name = simple_name(class);
    boxes.contains(&&*name)
        || class.starts_with("java.util.")
            && ["List", "Map", "Set", "Deque", "Queue", "Atomic", "Optional"].iter().any(|it| name.contains(it))
}
