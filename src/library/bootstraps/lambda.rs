//! `LambdaMetafactory`: a class that implements the interface, keeps the captured values in fields, and passes calls on.

use super::{Site, SiteClass, convert, slots};
use crate::classfile::assemble::CodeWriter;
use crate::classfile::opcode::{AASTORE, ANEWARRAY, DUP, GETFIELD, LDC_W, NEW, PUTFIELD};
use crate::classfile::{Constant, HandleKind, Invoke, Kind, MemberKind, MemberRef, access, descriptor};
use crate::runtime::lifecycle::{access_control, loading, resolution};
use crate::runtime::memory::allocation;
use crate::runtime::{Resolution, Result, Thread};

// The flags of `altMetafactory`.
const SERIALIZABLE: i32 = 1;
const MARKERS: i32 = 2;
const BRIDGES: i32 = 4;

struct Lambda<'a> {
    site: &'a Site<'a>,
    /// The functional interface, then the markers.
    interfaces: Vec<&'a str>,
    /// The erased descriptor of the interface's method, then those of its bridges.
    signatures: Vec<&'a str>,
    /// The descriptor with the type arguments filled in.
    instantiated: &'a str,
    kind: HandleKind,
    target_index: u16,
    target: MemberRef<'a>,
    is_serializable: bool,
}

pub fn resolve(thread: &Thread, site: &Site) -> Result<Option<Resolution>> {
    let Some(lambda) = Lambda::of(site) else { return Ok(None) };
    let target = resolution::resolve_method(thread, site.class, lambda.target_index)?;
    // The verifier has rules for the receivers of these calls, which hold for the site's class and not for ours.
    let is_own_private = target.access.is_private() && target.class().id == site.class.id;
    let is_foreign_protected = target.access.is_protected() && !target.class().shares_package_with(site.class);
    if (lambda.kind == HandleKind::InvokeSpecial && !is_own_private) || is_foreign_protected {
        return Ok(None);
    }
    for interface in &lambda.interfaces {
        let interface = loading::load_for(thread, site.class, interface)?;
        access_control::check_class_access(thread, site.class, &interface)?;
        if !interface.is_interface() {
            return Ok(None);
        }
    }
    // Libraries know a lambda's class by its name, which had a number up to Java 20.
    let is_numbered = thread.vm.library.release() < 21;
    let purpose = if is_numbered { format!("Lambda${}", thread.vm.classes.hidden_count()) } else { "Lambda".into() };
    let Some(site_class) = lambda.build(&purpose) else { return Ok(None) };
    let class = site_class.define(thread)?;
    if site.descriptor.starts_with("()") {
        let only_instance = allocation::new_object(thread, &class)?;
        class.keep(only_instance);
        return Ok(Some(Resolution::Constant(only_instance.into())));
    }
    Ok(Some(Resolution::Direct(class.method(0).clone())))
}

impl<'a> Lambda<'a> {
    fn of(site: &'a Site<'a>) -> Option<Lambda<'a>> {
        use Constant::{Class, Integer, MethodHandle, MethodType};
        let mut arguments = site.arguments.iter().map(|&index| site.pool.get(index));
        let MethodType(erased) = arguments.next()? else { return None };
        let MethodHandle(kind, target_index) = arguments.next()? else { return None };
        let MethodType(instantiated) = arguments.next()? else { return None };
        let flags = if let Some(Integer(flags)) = arguments.next() { flags } else { 0 };
        let mut interfaces = vec![descriptor::class_name(descriptor::return_type(site.descriptor))?];
        let mut signatures = vec![erased];
        for flag in [MARKERS, BRIDGES].into_iter().filter(|flag| flags & flag != 0) {
            let Integer(count) = arguments.next()? else { return None };
            for _ in 0..count {
                match (flag, arguments.next()?) {
                    (MARKERS, Class(name)) => interfaces.push(name),
                    (BRIDGES, MethodType(bridge)) => signatures.push(bridge),
                    _ => return None,
                }
            }
        }
        let is_serializable = flags & SERIALIZABLE != 0;
        if is_serializable && !interfaces.contains(&"java/io/Serializable") {
            interfaces.push("java/io/Serializable");
        }
        let is_field_handle = (kind as u8) < HandleKind::InvokeVirtual as u8;
        let has_reserved_name = site.name.starts_with('<') || (is_serializable && site.name == "writeReplace");
        if is_field_handle || has_reserved_name {
            return None;
        }
        let target = site.pool.member(target_index);
        Some(Lambda { site, interfaces, signatures, instantiated, kind, target_index, target, is_serializable })
    }

    /// The name and descriptor of each captured value's field.
    fn captured(&self) -> impl Iterator<Item = (String, &'a str)> {
        descriptor::parameters(self.site.descriptor)
            .zip(1..)
            .map(|(descriptor, number)| (format!("arg${number}"), descriptor))
    }

    fn build(&self, purpose: &str) -> Option<SiteClass<'a>> {
        let mut site_class = SiteClass::new(self.site.class, purpose);
        let own = site_class.name.clone();
        for interface in &self.interfaces {
            site_class.writer.interface(interface);
        }
        for (name, descriptor) in self.captured() {
            site_class.writer.field(access::PRIVATE, &name, descriptor);
        }
        // Whatever the interface calls its method, it is not this.
        let factory = format!("{}$new", self.site.name);
        site_class.method(access::PRIVATE | access::STATIC, &factory, self.site.descriptor, |code| {
            code.class_op(NEW, &own).op(DUP).invoke(Invoke::Special, &own, "<init>", "()V");
            for ((name, descriptor), (slot, _)) in self.captured().zip(slots(self.site.descriptor, 0)) {
                code.op(DUP).load(Kind::of(descriptor), slot).field(PUTFIELD, &own, &name, descriptor);
            }
            Some(())
        })?;
        site_class.method(access::PRIVATE, "<init>", "()V", |code| {
            code.load(Kind::Reference, 0).invoke(Invoke::Special, "java/lang/Object", "<init>", "()V");
            Some(())
        })?;
        for signature in &self.signatures {
            site_class.method(access::PUBLIC, self.site.name, signature, |code| self.forward(code, &own, signature))?;
        }
        if self.is_serializable {
            site_class.method(access::PRIVATE | access::FINAL, "writeReplace", "()Ljava/lang/Object;", |code| {
                self.serialized(code, &own)
            })?;
        }
        Some(site_class)
    }

    fn forward(&self, code: &mut CodeWriter, own: &str, signature: &str) -> Option<()> {
        let MemberRef { kind, class, name, descriptor: target, .. } = self.target;
        let (how, receiver) = match self.kind {
            HandleKind::InvokeStatic => (Invoke::Static, None),
            HandleKind::NewInvokeSpecial => (Invoke::Special, None),
            _ if kind == MemberKind::InterfaceMethod => (Invoke::Interface, Some(class)),
            _ => (Invoke::Virtual, Some(class)),
        };
        let receiver = receiver.map(descriptor::of_class);
        let made = descriptor::of_class(class);
        let mut wanted = receiver.as_deref().into_iter().chain(descriptor::parameters(target));
        let mut result = descriptor::return_type(target);
        if self.kind == HandleKind::NewInvokeSpecial {
            code.class_op(NEW, class).op(DUP);
            result = &made;
        }
        for (field, descriptor) in self.captured() {
            code.load(Kind::Reference, 0).field(GETFIELD, own, &field, descriptor);
            convert(code, descriptor, wanted.next()?)?;
        }
        let mut instantiated = descriptor::parameters(self.instantiated);
        for (slot, erased) in slots(signature, 1) {
            let exact = instantiated.next()?;
            convert(code.load(Kind::of(erased), slot), erased, exact)?;
            convert(code, exact, wanted.next()?)?;
        }
        if wanted.next().is_some() {
            return None;
        }
        code.invoke_member(how, kind, class, name, target);
        convert(code, result, descriptor::return_type(signature))
    }

    /// Makes the `SerializedLambda` that stands in for this one in a stream.
    fn serialized(&self, code: &mut CodeWriter, own: &str) -> Option<()> {
        const CLASS: &str = "java/lang/invoke/SerializedLambda";
        let strings =
            |code: &mut CodeWriter, texts: &[&str]| texts.iter().for_each(|text| _ = code.string(text.encode_utf16()));
        code.class_op(NEW, CLASS).op(DUP).class_op(LDC_W, self.site.class.file().name());
        strings(code, &[self.interfaces[0], self.site.name, self.signatures[0]]);
        strings(
            code.int(self.kind as i32),
            &[self.target.class, self.target.name, self.target.descriptor, self.instantiated],
        );
        code.int(self.captured().count() as i32).class_op(ANEWARRAY, "java/lang/Object");
        for ((field, descriptor), index) in self.captured().zip(0..) {
            code.op(DUP).int(index).load(Kind::Reference, 0).field(GETFIELD, own, &field, descriptor);
            convert(code, descriptor, Kind::Reference.descriptor())?;
            code.op(AASTORE);
        }
        let texts = |count| "Ljava/lang/String;".repeat(count);
        code.invoke(
            Invoke::Special,
            CLASS,
            "<init>",
            &format!("(Ljava/lang/Class;{}I{}[Ljava/lang/Object;)V", texts(3), texts(4)),
        );
        Some(())
    }
}
