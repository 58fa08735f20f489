//! The `ClassFile` structure, read front to back (JVMS 4.1), with the format check (JVMS 4.8).

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::attributes::{Place, read_code};
use super::check_attributes::Checker;
use super::error::{THIS_CLASS, malformed, require};
use super::names::Names;
use super::reader::{Reader, Span, optional};
use super::{Access, Attributes, ClassError, ClassFile, ConstantPool, Field, Method};
use super::{access, descriptor, fingerprint};

#[derive(Clone, Copy, Debug)]
pub struct ParseOptions<'a> {
    /// The name that the class must have, if the loader asked for one.
    pub name: Option<&'a str>,
    /// Skips the checks of names, flags and attributes, for classes of the library and those that the VM makes.
    pub trusted: bool,
    /// Even takes the constants' references to each other on trust. Only for a class in a library's archive.
    pub archived: bool,
    /// Whether `--enable-preview` was given.
    pub preview: bool,
    /// The newest major version to accept: that of the class library.
    pub newest_version: u16,
}

impl ParseOptions<'_> {
    pub const CHECKED: ParseOptions<'static> =
        ParseOptions { name: None, trusted: false, archived: false, preview: false, newest_version: u16::MAX };
    pub const TRUSTED: ParseOptions<'static> = ParseOptions { trusted: true, preview: true, ..ParseOptions::CHECKED };
    /// For looking into a user's class file without loading it.
    pub const INSPECT: ParseOptions<'static> = ParseOptions { preview: true, ..ParseOptions::CHECKED };

    /// For a program's class on a class library of this Java release.
    pub fn for_program(release: u16, preview: bool) -> ParseOptions<'static> {
        ParseOptions { preview, newest_version: release + 44, ..ParseOptions::CHECKED }
    }
}

impl ClassFile {
    pub fn parse(bytes: impl Into<Cow<'static, [u8]>>, options: ParseOptions) -> Result<ClassFile, ClassError> {
        let bytes = bytes.into();
        match read_class(&bytes, options) {
            Ok(class) => Ok(ClassFile { bytes, ..class }),
            Err(ClassError::Format(message)) => {
                Err(ClassError::Format(message.replace(THIS_CLASS, options.name.unwrap_or("<Unknown>"))))
            }
            Err(other) => Err(other),
        }
    }

    /// A class that lies in a library's archive. It is parsed once, for all who look at it before the VM loads it.
    pub fn parse_archived(bytes: &'static [u8]) -> Result<Arc<ClassFile>, ClassError> {
        static PARSED: Mutex<FxHashMap<usize, Arc<ClassFile>>> = Mutex::new(FxHashMap::with_hasher(FxBuildHasher));
        let parsed = || PARSED.lock().expect("nothing panics with the lock");
        let address = bytes.as_ptr().addr();
        if let Some(known) = parsed().get(&address) {
            return Ok(known.clone());
        }
        let options = ParseOptions { archived: true, ..ParseOptions::TRUSTED };
        let file = Arc::new(ClassFile::parse(bytes, options)?);
        Ok(parsed().entry(address).or_insert(file).clone())
    }
}

/// Everything but the `bytes` field, which cannot move while it is being read.
fn read_class(bytes: &[u8], options: ParseOptions) -> Result<ClassFile, ClassError> {
    require!(i32::try_from(bytes.len()).is_ok(), "More than 2 GiB");
    let mut reader = Reader::new(bytes);
    let magic = reader.u32()?;
    let minor_version = reader.u16()?;
    let version = reader.u16()?;
    require!(magic == 0xCAFE_BABE, "Incompatible magic value {magic}");
    check_version(version, minor_version, options)?;

    let pool = ConstantPool::read(&mut reader, version, bytes.len())?;
    if !options.archived {
        pool.check_indices()?;
    }
    let names = Names { version };
    if !options.trusted {
        pool.check_names(names)?;
    }

    let flags = reader.u16()?;
    if flags & access::MODULE != 0 && version >= 53 {
        let name = options.name.unwrap_or("<Unknown>");
        return Err(ClassError::NotThisClass(format!("{name} is not a class because access_flag ACC_MODULE is set")));
    }
    let access = Access::of_class(flags, access::OF_CLASS, version);
    require!(options.trusted || access.suits_class(version), "Illegal class modifiers 0x{:X}", access.0);

    let checker = (!options.trusted).then_some(Checker { bytes, pool: &pool, names, class_access: access });
    let mut parser = Parser { bytes, reader, pool: &pool, version, in_interface: access.is_interface(), checker };
    let (this_class, super_class) = parser.this_and_super(options.name)?;
    let interfaces = parser.list(|parser| parser.class_index("interface"))?;
    let fields = parser.list(Parser::field)?;
    let methods = parser.list(Parser::method)?;
    let attributes = Attributes::skip(&mut parser.reader)?;
    if let Some(checker) = checker {
        checker.attributes(attributes, Place::Class)?;
        check_unique(&pool, &interfaces, &fields, &methods)?;
    }
    let bootstrap_offsets = parser.bootstrap_offsets(attributes)?;
    if !options.archived {
        pool.check_for_class(bootstrap_offsets.len())?;
    }
    if !parser.reader.is_at_end() {
        return Err(ClassError::Format(format!("Extra bytes at the end of class file {THIS_CLASS}")));
    }
    Ok(ClassFile {
        bytes: Cow::Borrowed(&[]),
        major_version: version,
        minor_version,
        pool,
        access,
        this_class,
        super_class,
        interfaces,
        fields,
        methods,
        attributes,
        bootstrap_offsets,
    })
}

fn check_version(major: u16, minor: u16, options: ParseOptions) -> Result<(), ClassError> {
    const PREVIEW: u16 = 65535;
    let name = options.name.unwrap_or("<Unknown>");
    let newest = options.newest_version;
    let version = || format!("(class file version {major}.{minor})");
    let message = if major < 45 {
        format!("{name} {} was compiled with an invalid major version", version())
    } else if major > newest {
        format!(
            "{name} has been compiled by a more recent version of the Java Runtime {}, \
             this version of the Java Runtime only recognizes class file versions up to {newest}.0",
            version()
        )
    } else if major < 56 || minor == 0 || (minor == PREVIEW && options.preview) {
        return Ok(());
    } else if minor == PREVIEW {
        format!("Preview features are not enabled for {name} {}. Try running with '--enable-preview'", version())
    } else {
        format!("{name} {} was compiled with an invalid non-zero minor version", version())
    };
    Err(ClassError::UnsupportedVersion(message))
}

fn check_unique(
    pool: &ConstantPool,
    interfaces: &[u16],
    fields: &[Field],
    methods: &[Method],
) -> Result<(), ClassError> {
    let interfaces = interfaces.iter().map(|&index| ("interface", pool.class_name(index), ""));
    let fields = fields.iter().map(|field| ("field", pool.utf8(field.name), pool.utf8(field.descriptor)));
    let methods = methods.iter().map(|method| ("method", pool.utf8(method.name), pool.utf8(method.descriptor)));
    let count = interfaces.len() + fields.len() + methods.len();
    let mut seen = FxHashSet::with_capacity_and_hasher(count, FxBuildHasher);
    for (what, name, descriptor) in interfaces.chain(fields).chain(methods) {
        if !seen.insert((name, descriptor)) {
            require!(!descriptor.is_empty(), "Duplicate {what} name \"{name}\"");
            return Err(malformed(format_args!("Duplicate {what} name \"{name}\" with signature \"{descriptor}\"")));
        }
    }
    Ok(())
}

struct Parser<'a> {
    bytes: &'a [u8],
    reader: Reader<'a>,
    pool: &'a ConstantPool,
    version: u16,
    in_interface: bool,
    /// Absent for a trusted class.
    checker: Option<Checker<'a>>,
}

impl<'a> Parser<'a> {
    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T, ClassError>) -> Result<Vec<T>, ClassError> {
        let count = self.reader.u16()?;
        let mut items = Vec::with_capacity(count.into());
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }

    #[inline(always)]
    fn utf8_index(&mut self, what: &str) -> Result<(u16, &'a str), ClassError> {
        let index = self.reader.u16()?;
        let invalid = || malformed(format_args!("Invalid constant pool index {index} for {what}"));
        Ok((index, self.pool.try_utf8(index).ok_or_else(invalid)?))
    }

    fn class_index(&mut self, what: &str) -> Result<u16, ClassError> {
        let index = self.reader.u16()?;
        self.check_class_index(index, what)?;
        Ok(index)
    }

    fn check_class_index(&self, index: u16, what: &str) -> Result<(), ClassError> {
        let name = self.pool.try_class_name(index);
        require!(name.is_some(), "Invalid {what} index {index}");
        require!(name.is_some_and(|name| !name.starts_with('[')), "Bad {what} name");
        Ok(())
    }

    fn this_and_super(&mut self, expected: Option<&str>) -> Result<(u16, Option<u16>), ClassError> {
        const OBJECT: &str = "java/lang/Object";
        let this_class = self.class_index("this class")?;
        let name = self.pool.class_name(this_class);
        if let Some(expected) = expected.filter(|&expected| expected != name) {
            return Err(ClassError::NotThisClass(format!("{expected} (wrong name: {name})")));
        }
        let super_class = self.reader.u16()?;
        if super_class != 0 || name != OBJECT {
            self.check_class_index(super_class, "superclass")?;
            let is_legal = !self.in_interface || self.pool.class_name(super_class) == OBJECT;
            require!(is_legal, "Interfaces must have java.lang.Object as superclass");
        }
        Ok((this_class, optional(super_class)))
    }

    fn field(&mut self) -> Result<Field, ClassError> {
        let access = Access(self.reader.u16()? & access::OF_FIELD);
        let (name, name_text) = self.utf8_index("field name")?;
        let (descriptor, descriptor_text) = self.utf8_index("field signature")?;
        let attributes = Attributes::skip(&mut self.reader)?;
        // A `ConstantValue` on an instance field is silently ignored (JVMS 4.7.2).
        let place = if access.is_static() { Place::StaticField } else { Place::Field };
        if let Some(checker) = self.checker {
            require!(access.suits_field(self.in_interface, self.version), "Illegal field modifiers 0x{:X}", access.0);
            checker.names.check_field(name_text, descriptor_text)?;
            checker.attributes(attributes, place)?;
        }
        let mut constant_value = None;
        if access.is_static()
            && let Some(body) = self.find(attributes, "ConstantValue")
        {
            let index = Reader::within(self.bytes, body).u16()?;
            if let Some(checker) = self.checker {
                checker.constant_value(index, descriptor_text)?;
            }
            constant_value = Some(index);
        }
        Ok(Field {
            access,
            name,
            descriptor,
            constant_value,
            attributes,
            fingerprint: fingerprint(name_text, descriptor_text),
        })
    }

    fn method(&mut self) -> Result<Method, ClassError> {
        let mut access = Access(self.reader.u16()? & access::OF_METHOD);
        let (name, name_text) = self.utf8_index("method name")?;
        let (descriptor, descriptor_text) = self.utf8_index("method signature")?;
        if name_text == "<clinit>" {
            // Its other flags are ignored (JVMS 4.6).
            require!(access.is_static() || self.version < 51, "Method <clinit> is not static");
            access = Access(access::STATIC);
        }
        let attributes = Attributes::skip(&mut self.reader)?;
        let method =
            Method { access, name, descriptor, attributes, fingerprint: fingerprint(name_text, descriptor_text) };
        if let Some(checker) = self.checker {
            self.check_method(checker, &method, name_text, descriptor_text)?;
        }
        Ok(method)
    }

    fn check_method(&self, checker: Checker, method: &Method, name: &str, descriptor: &str) -> Result<(), ClassError> {
        let access = method.access;
        let code = self.find(method.attributes, "Code").map(|body| read_code(self.bytes, body)).transpose()?;
        checker.names.check_method(name, descriptor)?;
        let is_legal = name == "<clinit>" || access.suits_method(name == "<init>", self.in_interface, self.version);
        require!(is_legal, "Method {name} has illegal modifiers 0x{:X}", access.0);
        require!(name != "<init>" || !self.in_interface, "Interface cannot have a method named <init>");
        let arguments = descriptor::parameter_slots(descriptor) + usize::from(!access.is_static());
        require!(arguments <= 255, "Too many arguments in method signature");
        checker.attributes(method.attributes, Place::Method)?;
        let has_no_body = access.has(access::NATIVE | access::ABSTRACT);
        let Some(code) = &code else {
            require!(has_no_body, "Absent Code attribute in method that is not native or abstract");
            return Ok(());
        };
        require!(!has_no_body, "Code attribute in native or abstract methods");
        require!(arguments <= code.max_locals.into(), "Arguments can't fit into locals");
        checker.code(code)
    }

    fn bootstrap_offsets(&self, attributes: Attributes) -> Result<Vec<u32>, ClassError> {
        let Some(body) = self.find(attributes, "BootstrapMethods") else { return Ok(Vec::new()) };
        let mut reader = Reader::within(self.bytes, body);
        let mut offsets = Vec::new();
        for _ in 0..reader.u16()? {
            offsets.push(reader.position());
            let handle = reader.u16()?;
            let count = reader.u16()?;
            let arguments = reader.take(2 * usize::from(count))?;
            if let Some(checker) = self.checker {
                checker.bootstrap_method(handle, arguments)?;
            }
        }
        require!(reader.is_at_end(), "Bad length on BootstrapMethods");
        Ok(offsets)
    }

    fn find(&self, attributes: Attributes, name: &'static str) -> Option<Span> {
        attributes.named(self.bytes, self.pool, self.version, name).next()
    }
}
