//! The constant pool (JVMS 4.4).

use super::error::{malformed, require};
use super::names::Names;
use super::reader::Reader;
use super::{ClassError, modified_utf8};

/// An entry as the file has it, in 8 bytes.
#[derive(Clone, Copy)]
enum Entry {
    Unusable,
    /// A stretch of the pool's text.
    Utf8 {
        start: u32,
        length: u16,
    },
    Integer(i32),
    Float(f32),
    /// These two take up two entries (JVMS 4.4.5), and have their high bytes in the first.
    Long(u32),
    Double(u32),
    LowBytes(u32),
    Class(u16),
    String(u16),
    Member {
        kind: MemberKind,
        class: u16,
        name_and_type: u16,
    },
    NameAndType {
        name: u16,
        descriptor: u16,
    },
    MethodHandle(HandleKind, u16),
    MethodType(u16),
    Dynamic {
        bootstrap: u16,
        name_and_type: u16,
    },
    InvokeDynamic {
        bootstrap: u16,
        name_and_type: u16,
    },
    ModuleOrPackage(u8),
}

/// An entry with its references followed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant<'a> {
    /// Index 0, an index past the end, or the second half of a `Long` or `Double`.
    Unusable,
    Utf8(&'a str),
    Integer(i32),
    Float(f32),
    Long(i64),
    Double(f64),
    Class(&'a str),
    /// The text, with any lone surrogate replaced. [`ConstantPool::string_units`] has the exact value.
    String(&'a str),
    Member(MemberRef<'a>),
    NameAndType {
        name: &'a str,
        descriptor: &'a str,
    },
    /// The kind, and the index of a `Member`.
    MethodHandle(HandleKind, u16),
    MethodType(&'a str),
    Dynamic(DynamicRef<'a>),
    InvokeDynamic(DynamicRef<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberKind {
    Field = 9,
    Method = 10,
    InterfaceMethod = 11,
}

/// A symbolic reference to a field or method (JVMS 4.4.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberRef<'a> {
    pub kind: MemberKind,
    pub class_index: u16,
    pub class: &'a str,
    pub name: &'a str,
    pub descriptor: &'a str,
}

/// A dynamically computed constant or call site (JVMS 4.4.10).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DynamicRef<'a> {
    /// An index for `ClassFile::bootstrap_method`.
    pub bootstrap: u16,
    pub name: &'a str,
    pub descriptor: &'a str,
}

/// What a method handle does (JVMS 5.4.3.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandleKind {
    GetField = 1,
    GetStatic,
    PutField,
    PutStatic,
    InvokeVirtual,
    InvokeStatic,
    InvokeSpecial,
    NewInvokeSpecial,
    InvokeInterface,
}

impl HandleKind {
    pub fn from_number(number: u8) -> Option<HandleKind> {
        use HandleKind::*;
        let fields = [GetField, GetStatic, PutField, PutStatic];
        let methods = [InvokeVirtual, InvokeStatic, InvokeSpecial, NewInvokeSpecial, InvokeInterface];
        fields.into_iter().chain(methods).find(|&kind| kind as u8 == number)
    }

    fn suits(self, member: MemberRef, version: u16) -> bool {
        use HandleKind::*;
        let is_method = member.kind == MemberKind::Method;
        let is_interface_method = member.kind == MemberKind::InterfaceMethod;
        let is_constructor = member.name == "<init>";
        match self {
            GetField | GetStatic | PutField | PutStatic => member.kind == MemberKind::Field,
            // JVMS 4.4.8
            _ if member.name == "<clinit>" => false,
            InvokeVirtual => is_method && !is_constructor,
            InvokeStatic | InvokeSpecial => (is_method || (is_interface_method && version >= 52)) && !is_constructor,
            NewInvokeSpecial => is_method && is_constructor,
            InvokeInterface => is_interface_method,
        }
    }
}

/// [`ConstantPool::get`] takes any index. The other accessors are for an index that the format check or the verifier
/// has vouched for, and panic if it holds another kind of constant.
pub struct ConstantPool {
    entries: Vec<Entry>,
    /// The text of all `Utf8` entries, end to end.
    text: String,
    /// The exact value of each `Utf8` entry that a `str` cannot hold, by ascending index.
    with_lone_surrogates: Vec<(u16, Vec<u16>)>,
}

impl ConstantPool {
    /// One more than the highest index.
    pub fn count(&self) -> u16 {
        self.entries.len() as u16
    }

    pub fn iter(&self) -> impl Iterator<Item = (u16, Constant<'_>)> {
        (1..self.count()).map(|index| (index, self.get(index)))
    }

    pub fn get(&self, index: u16) -> Constant<'_> {
        let dynamic = |bootstrap, name_and_type| {
            let (name, descriptor) = self.name_and_type(name_and_type);
            DynamicRef { bootstrap, name, descriptor }
        };
        let bits = |high: u32| match self.entry(index + 1) {
            Entry::LowBytes(low) => u64::from(high) << 32 | u64::from(low),
            _ => unvouched(index),
        };
        match self.entry(index) {
            Entry::Unusable | Entry::LowBytes(_) | Entry::ModuleOrPackage(_) => Constant::Unusable,
            Entry::Utf8 { .. } => Constant::Utf8(self.utf8(index)),
            Entry::Integer(value) => Constant::Integer(value),
            Entry::Float(value) => Constant::Float(value),
            Entry::Long(high) => Constant::Long(bits(high) as i64),
            Entry::Double(high) => Constant::Double(f64::from_bits(bits(high))),
            Entry::Class(name) => Constant::Class(self.utf8(name)),
            Entry::String(text) => Constant::String(self.utf8(text)),
            Entry::Member { .. } => Constant::Member(self.member(index)),
            Entry::NameAndType { name, descriptor } => {
                Constant::NameAndType { name: self.utf8(name), descriptor: self.utf8(descriptor) }
            }
            Entry::MethodHandle(kind, member) => Constant::MethodHandle(kind, member),
            Entry::MethodType(descriptor) => Constant::MethodType(self.utf8(descriptor)),
            Entry::Dynamic { bootstrap, name_and_type } => Constant::Dynamic(dynamic(bootstrap, name_and_type)),
            Entry::InvokeDynamic { bootstrap, name_and_type } => {
                Constant::InvokeDynamic(dynamic(bootstrap, name_and_type))
            }
        }
    }

    #[inline]
    pub fn try_utf8(&self, index: u16) -> Option<&str> {
        let Entry::Utf8 { start, length } = self.entry(index) else { return None };
        Some(&self.text[start as usize..start as usize + usize::from(length)])
    }

    #[inline]
    pub fn utf8(&self, index: u16) -> &str {
        self.try_utf8(index).unwrap_or_else(|| unvouched(index))
    }

    #[inline]
    pub fn try_class_name(&self, index: u16) -> Option<&str> {
        let Entry::Class(name) = self.entry(index) else { return None };
        self.try_utf8(name)
    }

    #[inline]
    pub fn class_name(&self, index: u16) -> &str {
        self.try_class_name(index).unwrap_or_else(|| unvouched(index))
    }

    #[inline]
    pub fn name_and_type(&self, index: u16) -> (&str, &str) {
        let Entry::NameAndType { name, descriptor } = self.entry(index) else { unvouched(index) };
        (self.utf8(name), self.utf8(descriptor))
    }

    #[inline]
    pub fn member(&self, index: u16) -> MemberRef<'_> {
        let Entry::Member { kind, class, name_and_type } = self.entry(index) else { unvouched(index) };
        let (name, descriptor) = self.name_and_type(name_and_type);
        MemberRef { kind, class_index: class, class: self.class_name(class), name, descriptor }
    }

    /// Just the descriptor of a member or an `InvokeDynamic`.
    pub fn descriptor(&self, index: u16) -> &str {
        let index = match self.entry(index) {
            Entry::Member { name_and_type, .. } | Entry::InvokeDynamic { name_and_type, .. } => name_and_type,
            _ => index,
        };
        let Entry::NameAndType { descriptor, .. } = self.entry(index) else { unvouched(index) };
        self.utf8(descriptor)
    }

    pub fn class_names(&self) -> impl DoubleEndedIterator<Item = &str> {
        (1..self.count()).filter_map(|index| self.try_class_name(index))
    }

    /// A `Dynamic` or `InvokeDynamic` entry.
    pub fn dynamic(&self, index: u16) -> DynamicRef<'_> {
        let (Constant::Dynamic(dynamic) | Constant::InvokeDynamic(dynamic)) = self.get(index) else { unvouched(index) };
        dynamic
    }

    /// The exact value of a `String` or `Utf8` entry.
    pub fn string_units(&self, index: u16) -> Vec<u16> {
        let index = if let Entry::String(text) = self.entry(index) { text } else { index };
        match self.with_lone_surrogates.binary_search_by_key(&index, |(index, _)| *index) {
            Ok(position) => {
                let (_, units) = &self.with_lone_surrogates[position];
                units.clone()
            }
            Err(_) if self.utf8(index).is_ascii() => self.utf8(index).bytes().map(u16::from).collect(),
            Err(_) => self.utf8(index).encode_utf16().collect(),
        }
    }

    #[inline]
    fn entry(&self, index: u16) -> Entry {
        self.entries.get(usize::from(index)).copied().unwrap_or(Entry::Unusable)
    }
}

#[cold]
#[track_caller]
fn unvouched(index: u16) -> ! {
    panic!("constant {index} is not of the kind that was checked")
}

/// Reading and checking.
impl ConstantPool {
    pub(super) fn read(reader: &mut Reader, version: u16, file_length: usize) -> Result<ConstantPool, ClassError> {
        let count = usize::from(reader.u16()?);
        require!(count > 0, "Illegal constant pool size 0");
        let mut pool =
            ConstantPool { entries: Vec::with_capacity(count), text: String::new(), with_lone_surrogates: Vec::new() };
        let mut text = Vec::with_capacity(file_length / 2);
        pool.entries.push(Entry::Unusable);
        while pool.entries.len() < count {
            let entry = pool.read_entry(reader, &mut text, version)?;
            pool.entries.push(entry);
            if matches!(entry, Entry::Long(_) | Entry::Double(_)) {
                pool.entries.push(Entry::LowBytes(reader.u32()?));
                require!(pool.entries.len() <= count, "Invalid constant pool entry {}", count - 1);
            }
        }
        if !modified_utf8::is_ascii(&text) {
            text = pool.decode(&text, version)?;
        }
        text.shrink_to_fit();
        pool.text = String::from_utf8(text).expect("the text is ASCII, or has been decoded");
        Ok(pool)
    }

    #[inline(always)]
    fn read_entry(&self, reader: &mut Reader, text: &mut Vec<u8>, version: u16) -> Result<Entry, ClassError> {
        let member = |kind, both: u32| Entry::Member { kind, class: (both >> 16) as u16, name_and_type: both as u16 };
        Ok(match reader.u8()? {
            1 => {
                let start = text.len() as u32;
                let length = reader.u16()?;
                text.extend_from_slice(reader.take(length.into())?);
                Entry::Utf8 { start, length }
            }
            3 => Entry::Integer(reader.u32()? as i32),
            4 => Entry::Float(f32::from_bits(reader.u32()?)),
            5 => Entry::Long(reader.u32()?),
            6 => Entry::Double(reader.u32()?),
            7 => Entry::Class(reader.u16()?),
            8 => Entry::String(reader.u16()?),
            9 => member(MemberKind::Field, reader.u32()?),
            10 => member(MemberKind::Method, reader.u32()?),
            11 => member(MemberKind::InterfaceMethod, reader.u32()?),
            12 => Entry::NameAndType { name: reader.u16()?, descriptor: reader.u16()? },
            15 if version >= 51 => {
                let kind = HandleKind::from_number(reader.u8()?);
                let index = self.entries.len();
                let bad_kind = || malformed(format_args!("Bad method handle kind at constant pool index {index}"));
                Entry::MethodHandle(kind.ok_or_else(bad_kind)?, reader.u16()?)
            }
            16 if version >= 51 => Entry::MethodType(reader.u16()?),
            17 if version >= 55 => Entry::Dynamic { bootstrap: reader.u16()?, name_and_type: reader.u16()? },
            18 if version >= 51 => Entry::InvokeDynamic { bootstrap: reader.u16()?, name_and_type: reader.u16()? },
            tag @ (19 | 20) if version >= 53 => reader.u16().map(|_| Entry::ModuleOrPackage(tag))?,
            tag @ 15..=18 => {
                return Err(malformed(format_args!("Class file version does not support constant tag {tag}")));
            }
            tag => return Err(malformed(format_args!("Unknown constant tag {tag}"))),
        })
    }

    /// Turns the entries' modified UTF-8 (JVMS 4.4.7) into Rust's UTF-8, which is never longer.
    fn decode(&mut self, modified: &[u8], version: u16) -> Result<Vec<u8>, ClassError> {
        let mut text = Vec::with_capacity(modified.len());
        for (index, entry) in self.entries.iter_mut().enumerate() {
            let Entry::Utf8 { start, length } = entry else { continue };
            let bytes = &modified[*start as usize..][..usize::from(*length)];
            let end = text.len();
            if modified_utf8::is_ascii(bytes) {
                text.extend_from_slice(bytes);
            } else {
                let units = modified_utf8::decode(bytes, version <= 47)
                    .ok_or_else(|| malformed(format_args!("Illegal UTF8 string in constant pool")))?;
                text.extend_from_slice(String::from_utf16_lossy(&units).as_bytes());
                if char::decode_utf16(units.iter().copied()).any(|decoded| decoded.is_err()) {
                    self.with_lone_surrogates.push((index as u16, units));
                }
            }
            *start = end as u32;
            *length = (text.len() - end) as u16;
        }
        Ok(text)
    }

    /// Checks that each entry refers to entries of the right kind, which is what the accessors rely on.
    pub(super) fn check_indices(&self) -> Result<(), ClassError> {
        macro_rules! expect {
            ($index:expr, $kind:pat) => {
                require!(matches!(self.entry($index), $kind), "Invalid constant pool index {}", $index)
            };
        }
        for &entry in &self.entries {
            match entry {
                Entry::Class(text) | Entry::String(text) | Entry::MethodType(text) => expect!(text, Entry::Utf8 { .. }),
                Entry::Member { class, name_and_type, .. } => {
                    expect!(class, Entry::Class(_));
                    expect!(name_and_type, Entry::NameAndType { .. });
                }
                Entry::NameAndType { name, descriptor } => {
                    expect!(name, Entry::Utf8 { .. });
                    expect!(descriptor, Entry::Utf8 { .. });
                }
                Entry::MethodHandle(_, member) => expect!(member, Entry::Member { .. }),
                Entry::Dynamic { name_and_type, .. } | Entry::InvokeDynamic { name_and_type, .. } => {
                    expect!(name_and_type, Entry::NameAndType { .. });
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Checks the names and descriptors that the entries mention.
    pub(super) fn check_names(&self, names: Names) -> Result<(), ClassError> {
        for (index, &entry) in self.entries.iter().enumerate() {
            match entry {
                Entry::Class(name) => names.check_class(self.utf8(name))?,
                Entry::MethodType(descriptor) => names.check_method_type(self.utf8(descriptor))?,
                Entry::NameAndType { name, descriptor } if self.utf8(descriptor).starts_with('(') => {
                    names.check_method(self.utf8(name), self.utf8(descriptor))?
                }
                Entry::NameAndType { name, descriptor } => names.check_field(self.utf8(name), self.utf8(descriptor))?,
                _ => {}
            }
            // Only a method's descriptor starts with a parenthesis.
            let is_method = |name_and_type| self.descriptor(name_and_type).starts_with('(');
            let is_sound = match entry {
                Entry::Member { kind: MemberKind::Method, name_and_type, .. } => {
                    let (name, descriptor) = self.name_and_type(name_and_type);
                    name != "<clinit>" && descriptor.starts_with('(')
                }
                Entry::Member { kind: MemberKind::InterfaceMethod, name_and_type, .. } => is_method(name_and_type),
                Entry::Member { kind: MemberKind::Field, name_and_type, .. } => !is_method(name_and_type),
                Entry::Dynamic { name_and_type, .. } => !is_method(name_and_type),
                Entry::InvokeDynamic { name_and_type, .. } => is_method(name_and_type),
                Entry::MethodHandle(kind, member) => kind.suits(self.member(member), names.version),
                _ => true,
            };
            require!(is_sound, "Bad name, signature or kind of member at constant pool index {index}");
        }
        Ok(())
    }

    /// Checks what can be judged only once the file is known to be a class with this many bootstrap methods.
    pub(super) fn check_for_class(&self, bootstrap_methods: usize) -> Result<(), ClassError> {
        for &entry in &self.entries {
            match entry {
                Entry::ModuleOrPackage(tag) => return Err(malformed(format_args!("Unknown constant tag {tag}"))),
                Entry::Dynamic { bootstrap, .. } | Entry::InvokeDynamic { bootstrap, .. } => {
                    require!(bootstrap_methods > 0, "Missing BootstrapMethods attribute");
                    require!(usize::from(bootstrap) < bootstrap_methods, "Bad bootstrap method index {bootstrap}");
                }
                _ => {}
            }
        }
        Ok(())
    }
}
