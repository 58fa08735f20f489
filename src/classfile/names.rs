//! Which names and descriptors are well formed (JVMS 4.2, 4.3).

use super::ClassError;
use super::error::require;

/// The rules for one class file version. Before Java 5, a name had to be a Java identifier.
#[derive(Clone, Copy)]
pub(super) struct Names {
    pub version: u16,
}

impl Names {
    fn is_unqualified(self, name: &str) -> bool {
        !name.is_empty() && !name.bytes().any(|byte| matches!(byte, b'.' | b';' | b'[' | b'/')) && self.is_spelled(name)
    }

    fn is_spelled(self, name: &str) -> bool {
        let is_part = |it: char| it.is_ascii_alphanumeric() || matches!(it, '_' | '$' | '/') || !it.is_ascii();
        self.version >= 49 || (name.chars().all(is_part) && !name.starts_with(|it: char| it.is_ascii_digit()))
    }

    fn is_binary_name(self, name: &str) -> bool {
        // Each part between two slashes is an unqualified name, and so not empty.
        let mut previous = b'/';
        for byte in name.bytes() {
            if matches!(byte, b'.' | b';' | b'[') || (byte == b'/' && previous == b'/') {
                return false;
            }
            previous = byte;
        }
        previous != b'/' && self.is_spelled(name)
    }

    /// What follows the field type that `text` starts with.
    fn after_field_type(self, text: &str) -> Option<&str> {
        let dimensions = text.bytes().take_while(|&byte| byte == b'[').count();
        if dimensions > 255 {
            return None;
        }
        let element = &text[dimensions..];
        match element.bytes().next()? {
            b'Z' | b'B' | b'C' | b'S' | b'I' | b'J' | b'F' | b'D' => Some(&element[1..]),
            b'L' => {
                let end = memchr::memchr(b';', element.as_bytes())?;
                self.is_binary_name(&element[1..end]).then_some(&element[end + 1..])
            }
            _ => None,
        }
    }

    fn is_field_type(self, text: &str) -> bool {
        self.after_field_type(text) == Some("")
    }

    /// The return type of a method descriptor whose parameters are well formed.
    fn after_parameters(self, descriptor: &str) -> Option<&str> {
        let mut rest = descriptor.strip_prefix('(')?;
        while !rest.starts_with(')') {
            rest = self.after_field_type(rest)?;
        }
        Some(&rest[1..])
    }

    pub fn check_class(self, name: &str) -> Result<(), ClassError> {
        let is_legal = if name.starts_with('[') { self.is_field_type(name) } else { self.is_binary_name(name) };
        require!(is_legal, "Illegal class name \"{name}\"");
        Ok(())
    }

    pub fn check_field_name(self, name: &str) -> Result<(), ClassError> {
        require!(self.is_unqualified(name), "Illegal field name \"{name}\"");
        Ok(())
    }

    pub fn check_field(self, name: &str, descriptor: &str) -> Result<(), ClassError> {
        self.check_field_name(name)?;
        require!(self.is_field_type(descriptor), "Field \"{name}\" has illegal signature \"{descriptor}\"");
        Ok(())
    }

    pub fn check_method(self, name: &str, descriptor: &str) -> Result<(), ClassError> {
        let is_special = matches!(name, "<init>" | "<clinit>");
        require!(
            is_special || (self.is_unqualified(name) && !name.bytes().any(|byte| matches!(byte, b'<' | b'>'))),
            "Illegal method name \"{name}\""
        );
        let is_legal = match self.after_parameters(descriptor) {
            Some("V") => name != "<clinit>" || descriptor == "()V" || self.version < 51,
            Some(result) => !is_special && self.is_field_type(result),
            None => false,
        };
        require!(is_legal, "Method \"{name}\" has illegal signature \"{descriptor}\"");
        Ok(())
    }

    pub fn check_method_type(self, descriptor: &str) -> Result<(), ClassError> {
        let is_legal = self.after_parameters(descriptor).is_some_and(|it| it == "V" || self.is_field_type(it));
        require!(is_legal, "Illegal method type \"{descriptor}\"");
        Ok(())
    }
}
