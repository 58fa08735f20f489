//! The attributes (JVMS 4.7), decoded when they are asked for.

use super::error::require;
use super::reader::{Reader, Span, optional, rows};
use super::{Access, ClassError, ClassFile, Code, ConstantPool, Method, access};

/// The attribute table of a class, field, method, record component or method body.
#[derive(Clone, Copy, Debug)]
pub struct Attributes(Span);

/// What an attribute table belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Class,
    Field,
    StaticField,
    Method,
    Code,
    RecordComponent,
}

/// The version that introduced an attribute (JVMS table 4.7-B). In an older file it means nothing and is not checked.
pub(super) fn first_version(name: &str) -> u16 {
    match name {
        "Signature" | "EnclosingMethod" | "AnnotationDefault" | "LocalVariableTypeTable" => 49,
        "StackMapTable" => 50,
        "BootstrapMethods" => 51,
        "NestHost" | "NestMembers" => 55,
        "Record" => 60,
        "PermittedSubclasses" => 61,
        _ if name.ends_with("Annotations") => 49,
        _ => 45,
    }
}

impl Attributes {
    #[inline(always)]
    pub(super) fn skip(reader: &mut Reader) -> Result<Attributes, ClassError> {
        let count = reader.u16()?;
        let start = reader.position();
        for _ in 0..count {
            reader.attribute()?;
        }
        Ok(Attributes(Span { start, end: reader.position() }))
    }

    /// The name index and the body of each attribute.
    pub(super) fn iter(self, bytes: &[u8]) -> impl Iterator<Item = (u16, Span)> {
        let mut reader = Reader::within(bytes, self.0);
        std::iter::from_fn(move || if reader.is_at_end() { None } else { reader.attribute().ok() })
    }

    pub(super) fn named<'a>(
        self,
        bytes: &'a [u8],
        pool: &'a ConstantPool,
        version: u16,
        name: &'static str,
    ) -> impl Iterator<Item = Span> + use<'a> {
        let is_wanted = move |index| pool.try_utf8(index) == Some(name) && version >= first_version(name);
        self.iter(bytes).filter(move |&(index, _)| is_wanted(index)).map(|(_, body)| body)
    }
}

/// A row of the `LocalVariableTable`: the variable is in `slot` while `start <= pc < end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalVariable<'a> {
    pub start: usize,
    pub end: usize,
    pub slot: u16,
    pub name: &'a str,
    pub descriptor: &'a str,
}

/// A row of `InnerClasses`. The classes are indices of `Class` constants.
#[derive(Clone, Copy, Debug)]
pub struct InnerClass<'a> {
    pub inner: u16,
    pub outer: Option<u16>,
    pub simple_name: Option<&'a str>,
    pub access: Access,
}

#[derive(Clone, Copy, Debug)]
pub struct EnclosingMethod<'a> {
    /// The index of a `Class` constant.
    pub class: u16,
    /// The name and descriptor, unless the class stands in an initializer.
    pub method: Option<(&'a str, &'a str)>,
}

#[derive(Clone, Copy, Debug)]
pub struct RecordComponent<'a> {
    pub name: &'a str,
    pub descriptor: &'a str,
    pub attributes: Attributes,
}

/// The indices of a `MethodHandle` constant and of its static arguments.
#[derive(Clone, Debug)]
pub struct BootstrapMethod {
    pub handle: u16,
    pub arguments: Vec<u16>,
}

impl ClassFile {
    /// The body of an attribute. Annotations are handed to the class library in this form, and never parsed here.
    pub fn attribute(&self, attributes: Attributes, name: &'static str) -> Option<&[u8]> {
        self.bodies(attributes, name).next()
    }

    /// Whether there is an annotation without elements that has this simple name. It is for the library's own.
    pub fn has_marker(&self, attributes: Attributes, annotation: &str) -> bool {
        let table = self.attribute(attributes, "RuntimeVisibleAnnotations").unwrap_or_default();
        // A marker is the index of its type, followed by a count of zero elements.
        table.windows(4).filter(|bytes| bytes[2..] == [0, 0]).any(|bytes| {
            let name = self.pool.try_utf8(u16::from_be_bytes([bytes[0], bytes[1]]));
            name.and_then(|it| it.rsplit_once('/')).is_some_and(|(_, it)| it.strip_suffix(';') == Some(annotation))
        })
    }

    fn bodies(&self, attributes: Attributes, name: &'static str) -> impl Iterator<Item = &[u8]> + use<'_> {
        attributes.named(&self.bytes, &self.pool, self.major_version, name).map(|body| body.of(&self.bytes))
    }

    /// An attribute that is a single row.
    fn row<const N: usize>(&self, attributes: Attributes, name: &'static str) -> Option<[u16; N]> {
        rows(self.attribute(attributes, name)?).next()
    }

    /// The rows of all attributes of this name, which are a count and a table each.
    fn table<const N: usize>(
        &self,
        attributes: Attributes,
        name: &'static str,
    ) -> impl Iterator<Item = [u16; N]> + use<'_, N> {
        self.bodies(attributes, name).flat_map(counted_rows)
    }

    pub fn source_file(&self) -> Option<&str> {
        self.row(self.attributes, "SourceFile").map(|[index]| self.pool.utf8(index))
    }

    /// The generic signature of whatever `attributes` belong to.
    pub fn signature(&self, attributes: Attributes) -> Option<&str> {
        self.row(attributes, "Signature").map(|[index]| self.pool.utf8(index))
    }

    /// The `Class` constants of a method's `throws` clause.
    pub fn exceptions(&self, method: &Method) -> impl Iterator<Item = u16> + use<'_> {
        self.table(method.attributes, "Exceptions").map(|[index]| index)
    }

    /// Each parameter's name index and flags. The index is unchecked: reflection refuses a bad one.
    pub fn method_parameters(&self, method: &Method) -> Option<Vec<(Option<u16>, Access)>> {
        let table = self.attribute(method.attributes, "MethodParameters")?.get(1..)?;
        Some(rows(table).map(|[name, flags]| (optional(name), Access(flags))).collect())
    }

    pub fn inner_classes(&self) -> impl Iterator<Item = InnerClass<'_>> {
        self.table(self.attributes, "InnerClasses").map(|[inner, outer, name, flags]| InnerClass {
            inner,
            outer: optional(outer),
            simple_name: self.pool.try_utf8(name),
            access: Access::of_class(flags, access::OF_INNER_CLASS, self.major_version),
        })
    }

    pub fn enclosing_method(&self) -> Option<EnclosingMethod<'_>> {
        let [class, method] = self.row(self.attributes, "EnclosingMethod")?;
        Some(EnclosingMethod { class, method: optional(method).map(|index| self.pool.name_and_type(index)) })
    }

    /// The index of a `Class` constant.
    pub fn nest_host(&self) -> Option<u16> {
        self.row(self.attributes, "NestHost").map(|[index]| index)
    }

    /// Indices of `Class` constants.
    pub fn nest_members(&self) -> impl Iterator<Item = u16> {
        self.table(self.attributes, "NestMembers").map(|[index]| index)
    }

    /// Indices of `Class` constants, if the class is sealed.
    pub fn permitted_subclasses(&self) -> Option<impl Iterator<Item = u16>> {
        Some(counted_rows(self.attribute(self.attributes, "PermittedSubclasses")?).map(|[index]| index))
    }

    /// The components, if the class is a record.
    pub fn record_components(&self) -> Option<Vec<RecordComponent<'_>>> {
        let body = self.attributes.named(&self.bytes, &self.pool, self.major_version, "Record").next()?;
        read_record(&self.bytes, &self.pool, body).ok()
    }

    /// The bootstrap method that a `Dynamic` or `InvokeDynamic` constant names.
    pub fn bootstrap_method(&self, index: u16) -> BootstrapMethod {
        let offset = self.bootstrap_offsets[usize::from(index)] as usize;
        let mut items = rows(&self.bytes[offset..]).map(|[item]| item);
        let handle = items.next().unwrap_or(0);
        let count = items.next().unwrap_or(0);
        BootstrapMethod { handle, arguments: items.take(count.into()).collect() }
    }

    /// The pairs of a first instruction and a source line, in no particular order.
    pub fn line_numbers(&self, code: &Code) -> impl Iterator<Item = (usize, u16)> + use<'_> {
        self.table(code.attributes, "LineNumberTable").map(|[start, line]| (start.into(), line))
    }

    /// The source line of the instruction at `pc`.
    pub fn line_at(&self, code: &Code, pc: usize) -> Option<u16> {
        let exact = self.line_numbers(code).find(|&(start, _)| start == pc);
        let nearest = || self.line_numbers(code).filter(|&(start, _)| start < pc).max_by_key(|&(start, _)| start);
        exact.or_else(nearest).map(|(_, line)| line)
    }

    pub fn local_variables(&self, code: &Code) -> impl Iterator<Item = LocalVariable<'_>> + use<'_> {
        self.table(code.attributes, "LocalVariableTable").map(|[start, length, name, descriptor, slot]| LocalVariable {
            start: start.into(),
            end: usize::from(start) + usize::from(length),
            slot,
            name: self.pool.utf8(name),
            descriptor: self.pool.utf8(descriptor),
        })
    }
}

pub(super) fn counted_rows<const N: usize>(body: &[u8]) -> impl Iterator<Item = [u16; N]> + use<'_, N> {
    let count = rows(body).next().map_or(0, |[count]| count);
    rows(body.get(2..).unwrap_or_default()).take(count.into())
}

/// JVMS 4.7.3.
pub(super) fn read_code(bytes: &[u8], body: Span) -> Result<Code, ClassError> {
    let mut reader = Reader::within(bytes, body);
    let max_stack = reader.u16()?;
    let max_locals = reader.u16()?;
    let length = reader.u32()?;
    require!((1..=65535).contains(&length), "Invalid method Code length {length}");
    let bytecode = reader.span(length as usize)?;
    let handler_count = reader.u16()?;
    let handlers = reader.span(8 * usize::from(handler_count))?;
    let attributes = Attributes::skip(&mut reader)?;
    require!(reader.is_at_end(), "Code segment has wrong length");
    Ok(Code { max_stack, max_locals, bytecode, handlers, attributes })
}

/// JVMS 4.7.30.
pub(super) fn read_record<'a>(
    bytes: &[u8],
    pool: &'a ConstantPool,
    body: Span,
) -> Result<Vec<RecordComponent<'a>>, ClassError> {
    let mut reader = Reader::within(bytes, body);
    let mut components = Vec::new();
    for _ in 0..reader.u16()? {
        // The format check refuses an empty name or descriptor, and so a bad index too.
        let name = pool.try_utf8(reader.u16()?).unwrap_or_default();
        let descriptor = pool.try_utf8(reader.u16()?).unwrap_or_default();
        components.push(RecordComponent { name, descriptor, attributes: Attributes::skip(&mut reader)? });
    }
    require!(reader.is_at_end(), "Record attribute has wrong length");
    Ok(components)
}
