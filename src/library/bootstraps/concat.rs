//! `StringConcatFactory`: a method that appends its arguments to a `StringBuilder`.

use super::{Site, SiteClass, slots};
use crate::classfile::assemble::CodeWriter;
use crate::classfile::opcode::{DUP, NEW};
use crate::classfile::{Constant, Invoke, Kind, descriptor};

const BUILDER: &str = "java/lang/StringBuilder";
pub const STRING: &str = "Ljava/lang/String;";

/// `String` and its supertypes. For `+=`, javac gives the site the type of the variable.
const RESULTS: [&str; 7] = [
    STRING,
    "Ljava/lang/Object;",
    "Ljava/lang/CharSequence;",
    "Ljava/lang/Comparable;",
    "Ljava/io/Serializable;",
    "Ljava/lang/constant/Constable;",
    "Ljava/lang/constant/ConstantDesc;",
];

// What stands in a recipe for the next argument, and for the next constant.
const ARGUMENT: u16 = 1;
const CONSTANT: u16 = 2;
const MAX_CONSTANTS: usize = 1000;

pub fn build<'a>(site: &Site<'a>, has_recipe: bool) -> Option<SiteClass<'a>> {
    let text =
        |&index: &u16| matches!(site.pool.get(index), Constant::String(_)).then(|| site.pool.string_units(index));
    let mut constants = site.arguments.iter().take(MAX_CONSTANTS).map(text);
    let mut arguments = slots(site.descriptor, 0);
    let count = descriptor::parameters(site.descriptor).count();
    let recipe = if has_recipe { constants.next()?? } else { vec![ARGUMENT; count] };
    let mut site_class = SiteClass::new(site.class, "Concat");
    site_class.function(site.descriptor, |code| {
        start_text(code, recipe.len() + 16 * count);
        // A piece is one marker, or the plain text between two.
        let is_plain = |unit: u16| unit != ARGUMENT && unit != CONSTANT;
        for piece in recipe.chunk_by(|&one, &next| is_plain(one) && is_plain(next)) {
            match piece {
                [ARGUMENT] => {
                    let (slot, argument) = arguments.next()?;
                    code.load(Kind::of(argument), slot);
                    append(code, argument);
                }
                [CONSTANT] => append(code.string(constants.next()??), STRING),
                _ => append(code.string(piece.iter().copied()), STRING),
            }
        }
        finish_text(code);
        let has_used_all = arguments.next().is_none();
        let returns_text = RESULTS.contains(&descriptor::return_type(site.descriptor));
        (has_used_all && returns_text).then_some(())
    })?;
    Some(site_class)
}

pub fn start_text(code: &mut CodeWriter, capacity: usize) {
    code.class_op(NEW, "java/lang/String").op(DUP);
    code.class_op(NEW, BUILDER).op(DUP).int(capacity as i32).invoke(Invoke::Special, BUILDER, "<init>", "(I)V");
}

/// Appends the value on top of the stack, which has this field descriptor, to the builder below it.
pub fn append(code: &mut CodeWriter, value: &str) {
    let parameter = match Kind::of(value) {
        Kind::Byte | Kind::Short => "I",
        Kind::Reference if value != STRING => {
            code.invoke(Invoke::Static, "java/lang/String", "valueOf", "(Ljava/lang/Object;)Ljava/lang/String;");
            STRING
        }
        _ => value,
    };
    code.invoke(Invoke::Virtual, BUILDER, "append", &format!("({parameter})L{BUILDER};"));
}

/// The result is always a new string (JLS 15.18.1), which `toString` does not promise of an empty one.
pub fn finish_text(code: &mut CodeWriter) {
    code.invoke(Invoke::Special, "java/lang/String", "<init>", &format!("(L{BUILDER};)V"));
}
