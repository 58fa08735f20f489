//! The format check of attributes (JVMS 4.8). What passes here can be decoded later without any check.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::attributes::{Place, counted_rows, first_version, read_record};
use super::error::{malformed, require};
use super::names::Names;
use super::reader::{Span, rows};
use super::{Access, Attributes, ClassError, Code, Constant, ConstantPool, Kind, access};

#[derive(Clone, Copy)]
pub(super) struct Checker<'a> {
    pub bytes: &'a [u8],
    pub pool: &'a ConstantPool,
    pub names: Names,
    pub class_access: Access,
}

/// Whether an attribute means something in this place (JVMS table 4.7-C). Elsewhere it is ignored.
fn belongs(name: &str, place: Place) -> bool {
    match name {
        "ConstantValue" => place == Place::StaticField,
        "Code" | "Exceptions" | "MethodParameters" | "AnnotationDefault" => place == Place::Method,
        "RuntimeVisibleParameterAnnotations" | "RuntimeInvisibleParameterAnnotations" => place == Place::Method,
        "StackMapTable" | "LineNumberTable" | "LocalVariableTable" | "LocalVariableTypeTable" => place == Place::Code,
        "SourceFile" | "SourceDebugExtension" | "InnerClasses" | "EnclosingMethod" => place == Place::Class,
        "BootstrapMethods" | "NestHost" | "NestMembers" | "Record" | "PermittedSubclasses" => place == Place::Class,
        "Synthetic" | "Deprecated" => !matches!(place, Place::Code | Place::RecordComponent),
        "Signature" | "RuntimeVisibleAnnotations" | "RuntimeInvisibleAnnotations" => place != Place::Code,
        "RuntimeVisibleTypeAnnotations" | "RuntimeInvisibleTypeAnnotations" => place != Place::Code,
        _ => false,
    }
}

fn may_repeat(name: &str) -> bool {
    matches!(
        name,
        "Synthetic" | "Deprecated" | "Exceptions" | "LineNumberTable" | "LocalVariableTable" | "LocalVariableTypeTable"
    )
}

impl Checker<'_> {
    pub fn attributes(self, attributes: Attributes, place: Place) -> Result<(), ClassError> {
        let mut seen = SmallVec::<[&str; 8]>::new();
        for (index, body) in attributes.iter(self.bytes) {
            let invalid = || malformed(format_args!("Invalid attribute name at constant pool index {index}"));
            let name = self.pool.try_utf8(index).ok_or_else(invalid)?;
            if !belongs(name, place) || self.names.version < first_version(name) {
                continue;
            }
            if !may_repeat(name) {
                require!(!seen.contains(&name), "Multiple '{name}' attributes");
                seen.push(name);
            }
            require!(
                self.has_right_length(name, body.of(self.bytes)),
                "Wrong {name} attribute length {}",
                body.length()
            );
            self.contents(name, body)?;
        }
        let is_host_and_member = seen.contains(&"NestHost") && seen.contains(&"NestMembers");
        require!(!is_host_and_member, "Conflicting NestHost and NestMembers attributes");
        Ok(())
    }

    fn has_right_length(self, name: &str, body: &[u8]) -> bool {
        let table = |row_length: usize| 2 + row_length * rows(body).next().map_or(0, |[count]| usize::from(count));
        match name {
            "Synthetic" | "Deprecated" => body.is_empty(),
            "ConstantValue" | "Signature" | "SourceFile" | "NestHost" => body.len() == 2,
            "EnclosingMethod" => body.len() == 4,
            "Exceptions" | "NestMembers" | "PermittedSubclasses" => body.len() == table(2),
            "LineNumberTable" => body.len() == table(4),
            "InnerClasses" => body.len() == table(8) || (self.names.version < 49 && body.len() > table(8)),
            "LocalVariableTable" | "LocalVariableTypeTable" => body.len() == table(10),
            "MethodParameters" => body.first().is_some_and(|&count| body.len() == 1 + 4 * usize::from(count)),
            _ => true,
        }
    }

    fn contents(self, name: &str, span: Span) -> Result<(), ClassError> {
        let body = span.of(self.bytes);
        let is_sound = match name {
            "Signature" | "SourceFile" => rows(body).all(|[text]| self.pool.try_utf8(text).is_some()),
            "NestHost" => rows(body).all(|[class]| self.is_class(class)),
            "PermittedSubclasses" if self.class_access.is_final() => {
                return Err(malformed(format_args!("PermittedSubclasses attribute in final class")));
            }
            "Exceptions" | "NestMembers" | "PermittedSubclasses" => counted_rows(body).all(|[it]| self.is_class(it)),
            "EnclosingMethod" => rows(body).all(|[class, method]| {
                self.is_class(class) && (method == 0 || matches!(self.pool.get(method), Constant::NameAndType { .. }))
            }),
            "InnerClasses" => return self.inner_classes(body),
            "Record" => return self.record(span),
            _ => true,
        };
        require!(is_sound, "Invalid constant pool index in {name} attribute");
        Ok(())
    }

    fn is_class(self, index: u16) -> bool {
        self.pool.try_class_name(index).is_some()
    }

    fn inner_classes(self, body: &[u8]) -> Result<(), ClassError> {
        let version = self.names.version;
        let mut seen = FxHashSet::default();
        for [inner, outer, name, flags] in counted_rows(body) {
            let is_outer_sound = outer == 0 || self.pool.try_class_name(outer).is_some_and(|it| !it.starts_with('['));
            let is_sound = self.is_class(inner) && is_outer_sound && (name == 0 || self.pool.try_utf8(name).is_some());
            require!(is_sound, "Invalid constant pool index in InnerClasses attribute");
            require!(inner != outer, "Class is both outer and inner class");
            let access = Access::of_class(flags, access::OF_INNER_CLASS, version);
            let is_module = flags & access::MODULE != 0 && version >= 53;
            require!(access.suits_class(version) && !is_module, "Illegal inner class modifiers 0x{flags:X}");
            let is_new = seen.insert([inner, outer, name, access.0]);
            require!(is_new || version < 49, "Duplicate entry in InnerClasses attribute");
        }
        Ok(())
    }

    fn record(self, body: Span) -> Result<(), ClassError> {
        read_record(self.bytes, self.pool, body)?.into_iter().try_for_each(|component| {
            self.names.check_field(component.name, component.descriptor)?;
            self.attributes(component.attributes, Place::RecordComponent)
        })
    }

    pub fn constant_value(self, index: u16, descriptor: &str) -> Result<(), ClassError> {
        let suits = match (self.pool.get(index), Kind::of(descriptor).computational()) {
            (Constant::Integer(_), Kind::Int) | (Constant::Long(_), Kind::Long) => true,
            (Constant::Float(_), Kind::Float) | (Constant::Double(_), Kind::Double) => true,
            (Constant::String(_), _) => descriptor == "Ljava/lang/String;",
            _ => false,
        };
        require!(suits, "Inconsistent constant value type");
        Ok(())
    }

    pub fn bootstrap_method(self, handle: u16, arguments: &[u8]) -> Result<(), ClassError> {
        use Constant::*;
        require!(
            matches!(self.pool.get(handle), MethodHandle(..)),
            "bootstrap_method_index {handle} has bad constant type"
        );
        for [index] in rows(arguments) {
            let is_loadable =
                !matches!(self.pool.get(index), Unusable | Utf8(_) | Member(_) | NameAndType { .. } | InvokeDynamic(_));
            require!(is_loadable, "argument_index {index} has bad constant type");
        }
        Ok(())
    }

    pub fn code(self, code: &Code) -> Result<(), ClassError> {
        let length = code.bytecode.length();
        for [start, end, handler, catch_type] in rows(code.handlers.of(self.bytes)) {
            require!(start < end && usize::from(end) <= length, "Illegal exception table range");
            require!(usize::from(handler) < length, "Illegal exception table handler");
            require!(
                catch_type == 0 || self.is_class(catch_type),
                "Catch type in exception table has bad constant type"
            );
        }
        self.attributes(code.attributes, Place::Code)?;
        for [start, _] in self.table(code, "LineNumberTable") {
            require!(usize::from(start) < length, "Invalid pc in LineNumberTable");
        }
        self.local_variables(code)
    }

    fn table<const N: usize>(self, code: &Code, name: &'static str) -> impl Iterator<Item = [u16; N]> {
        let bodies = code.attributes.named(self.bytes, self.pool, self.names.version, name);
        bodies.flat_map(move |body| counted_rows(body.of(self.bytes)))
    }

    fn local_variables(self, code: &Code) -> Result<(), ClassError> {
        let mut plain = FxHashSet::default();
        let mut generic = FxHashSet::default();
        for row @ [start, length, name, _, slot] in self.table(code, "LocalVariableTable") {
            let (name_text, descriptor) = self.local_variable(code, row, "LocalVariableTable")?;
            self.names.check_field(name_text, descriptor)?;
            let fits = usize::from(slot) + Kind::of(descriptor).slots() <= code.max_locals.into();
            require!(fits, "Invalid index {slot} in LocalVariableTable");
            let is_new = plain.insert([start, length, name, slot]);
            require!(is_new || self.names.version < 49, "Duplicated LocalVariableTable attribute entry '{name_text}'");
        }
        if plain.is_empty() {
            return Ok(());
        }
        for row @ [start, length, name, _, slot] in self.table(code, "LocalVariableTypeTable") {
            let (name_text, _) = self.local_variable(code, row, "LocalVariableTypeTable")?;
            let key = [start, length, name, slot];
            require!(plain.contains(&key), "LVTT entry for '{name_text}' does not match any LVT entry");
            require!(generic.insert(key), "Duplicated LocalVariableTypeTable attribute entry '{name_text}'");
        }
        Ok(())
    }

    /// The name and the descriptor or signature in a row of either table of local variables.
    fn local_variable(&self, code: &Code, row: [u16; 5], table: &str) -> Result<(&str, &str), ClassError> {
        let [start, length, name, descriptor, _] = row;
        let code_length = code.bytecode.length();
        require!(usize::from(start) < code_length, "Invalid pc {start} in {table}");
        require!(usize::from(start) + usize::from(length) <= code_length, "Invalid length {length} in {table}");
        let texts = self.pool.try_utf8(name).zip(self.pool.try_utf8(descriptor));
        texts.ok_or_else(|| malformed(format_args!("Invalid constant pool index in {table} attribute")))
    }
}
