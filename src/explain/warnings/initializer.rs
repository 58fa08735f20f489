//! Tells a field's initializer from the other stores in `<clinit>`, into which javac merges all static initializers.

use crate::classfile::{Instruction, instructions};
use crate::explain::events::{Class, Site};
use crate::explain::sources::Sources;

/// The store in `<clinit>` that gives a field its value: the first one, if it always runs and does not build on the
/// field's old value, as `total += 1` does. For a final field, any store does.
pub fn first_assignment(class: &Class, field: &str) -> Option<Site> {
    let file = class.file.as_deref()?;
    let method = file.methods.iter().position(|method| file.pool.utf8(method.name) == "<clinit>")?;
    let code = &file.code(&file.methods[method])?;
    let body = || instructions(file.bytecode(code));
    let is_field = |index| file.pool.member(index).name == field && file.pool.member(index).class == file.name();
    let (pc, _) = body().find(|&(_, it)| matches!(it, Instruction::PutStatic(index) if is_field(index)))?;
    let is_conditional_or_update = |(other, instruction): (usize, Instruction)| match instruction {
        Instruction::GetStatic(index) => {
            other < pc
                && is_field(index)
                && file.line_at(code, other).is_some_and(|it| Some(it) == file.line_at(code, pc))
        }
        _ => instruction.targets(file.bytecode(code)).any(|target| (other < pc) != (target <= pc)),
    };
    (is_final(class, field) || !body().any(is_conditional_or_update)).then(|| Site { class: class.clone(), method, pc })
}

pub fn is_final(class: &Class, field: &str) -> bool {
    class.file.iter().any(|file| file.fields.iter().any(|it| it.access.is_final() && file.pool.utf8(it.name) == field))
}

/// Whether a store is known to be a statement of a `static` block, and not part of the field's declaration.
pub fn is_in_static_block(store: &Site, field: &str, sources: &mut Sources) -> bool {
    let Some(line) = store.line() else { return false };
    if let Some(text) = sources.line(store) {
        // In a declaration, a type or a comma stands before the name.
        let is_word = |it: char| it.is_alphanumeric() || matches!(it, '_' | '$');
        let stores = text.match_indices(field).map(|(start, _)| (&text[..start], &text[start + field.len()..]));
        let mut stores =
            stores.filter(|(before, after)| !before.ends_with(is_word) && after.trim_start().starts_with('='));
        return stores
            .next()
            .is_some_and(|(before, _)| before.trim_end().chars().last().is_none_or(|it| "{;.".contains(it)));
    }
    // Without the source there is one sign: a block's closing brace gives the final `return` a later line.
    let next = Site { pc: store.pc + 3, ..store.clone() };
    matches!(next.instruction(), Some(Instruction::Return(_))) && next.line() > Some(line)
}

/// The first field that `<clinit>` stores between the instructions at `after` and `store`.
pub fn previous_field(store: &Site, after: Option<usize>) -> Option<String> {
    let (file, code) = store.code()?;
    let between = instructions(file.bytecode(&code)).filter(|&(pc, _)| pc < store.pc && after.is_none_or(|it| pc > it));
    between.into_iter().find_map(|(_, instruction)| match instruction {
        Instruction::PutStatic(index) => Some(file.pool.member(index).name.to_owned()),
        _ => None,
    })
}

/// The first store to an instance field in a constructor, unless it stores the value that the field has anyway.
pub fn assignment_in(constructor: &Site, field: &str) -> Option<Site> {
    let (file, code) = constructor.code()?;
    let body: Vec<(usize, Instruction)> = instructions(file.bytecode(&code)).collect();
    let is_store =
        |instruction| matches!(instruction, Instruction::PutField(index) if file.pool.member(index).name == field);
    let position = body.iter().position(|&(_, instruction)| is_store(instruction))?;
    let (_, value) = body[position.checked_sub(1)?];
    let is_default = matches!(value, Instruction::Null | Instruction::Int(0) | Instruction::Long(0));
    (!is_default).then(|| Site { pc: body[position].0, ..constructor.clone() })
}

/// Whether a store in a constructor comes from the field's declaration, and so from a line outside the constructor.
pub fn is_declaration(store: &Site) -> bool {
    let Some((file, code)) = store.code() else { return false };
    let first = file.line_at(&code, 0);
    let last = file.line_at(&code, file.bytecode(&code).len() - 1);
    // A constructor that javac has made ends at the last declaration, and starts at that of the class.
    let is_implicit = file.line_numbers(&code).last().is_some_and(|(pc, _)| pc + 1 < file.bytecode(&code).len());
    is_implicit || !(first..=last).contains(&store.line())
}

/// Whether the code expects that an instance field may have no value yet, or is about to store it anyway.
pub fn expects_default(read: &Site, field: &str) -> bool {
    let Some((file, code)) = read.code() else { return false };
    let rest = || instructions(file.bytecode(&code)).skip_while(|&(pc, _)| pc <= read.pc);
    let mut rest_of_line = rest().take_while(|&(pc, _)| file.line_at(&code, pc) == read.line());
    matches!(rest().next(), Some((_, Instruction::IfNull(..))))
        || rest_of_line
            .any(|(_, it)| matches!(it, Instruction::PutField(index) if file.pool.member(index).name == field))
}
