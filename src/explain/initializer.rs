//! Tells a field's initializer from the other stores in `<clinit>`, into which javac merges all static initializers.

use super::sources::Sources;
use crate::classfile::{Instruction, instructions};
use crate::explain::events::{Class, Site};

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
        _ => instruction.targets().any(|target| (other < pc) != (target <= pc)),
    };
    (is_final(class, field) || !body().any(is_conditional_or_update)).then(|| Site { class: class.clone(), method, pc })
}

pub fn is_final(class: &Class, field: &str) -> bool {
    class.file.iter().any(|file| file.fields.iter().any(|it| it.access.is_final() && file.pool.utf8(it.name) == field))
}

/// Whether a store is known to be a statement of a `static` block, and not part of the field's declaration.
pub fn is_in_static_block(store: &Site, field: &str, sources: &mut Sources) -> bool {
    let Some(line) = store.line() else { return false };
    if let Some(text) =
        sources.of(&store.class).as_deref().and_then(|source| source.lines.get(usize::from(line).checked_sub(1)?))
    {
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
