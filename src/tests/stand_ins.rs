//! Calls each method of the library that has both bytecode and a leaf or an intrinsic. The plain translation runs the
//! bytecode, so it is the judge of what stands in for that.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::random::Random;
use crate::classfile::assemble::ClassWriter;
use crate::classfile::opcode::{DUP, NEW};
use crate::classfile::{Invoke, Kind, access, descriptor};
use crate::heap::{ELEMENTS, Ref, Slot};
use crate::runtime::lifecycle::{initialization, loading};
use crate::runtime::memory::{allocation, mirror, strings};
use crate::runtime::method_area::member;
use crate::runtime::{ClassBytes, Definition, InitCause, Method, Provenance, Result, Thread, Vm, known, size_of_kind};

pub const CALLS: usize = 150;
const UNSAFE: &str = "jdk/internal/misc/Unsafe";
const UNSAFE_TYPE: &str = "Ljdk/internal/misc/Unsafe;";
const DIGESTS: &str = "sun/security/provider/";
const BASE64: &str = "java/util/Base64$";
const TEXTS: [&str; 12] = ["", "", "a", "b", "ab", "abab", "banana", "é", "\u{ff}a", "\u{161}", "a文b", "a\u{1F600}"];
const INTEGERS: [i64; 20] =
    [0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 6, -1, 97, 98, 0xE9, 0x161, i32::MAX as i64, i32::MIN as i64, i64::MAX, i64::MIN];
const REALS: [f64; 11] = [0.0, -0.0, 0.5, -0.5, 1.5, 2.5, -3.25, 1e300, 4e-320, f64::NAN, f64::NEG_INFINITY];

pub fn run(thread: &Thread, seed: u64) -> Result<Option<Vec<String>>> {
    let vm = thread.vm;
    let mut names = BTreeSet::from_iter(crate::launcher::bindings().classes());
    names.extend(crate::compile::CLASSES_WITH_INTRINSICS);
    // Its intrinsics are hints, which are meant to differ from their bytecode.
    names.remove("java/lang/invoke/MethodHandleImpl");
    names.retain(|name| vm.library.has_class(name));
    let mut random = Random(seed);
    let mut log = Vec::new();
    for name in names {
        let Ok(class) = known::library_class(thread, name) else { continue };
        for method in class.methods().filter(|method| method.runs_bytecode(vm)) {
            if member::binding(vm, method).leaf.is_none() && !crate::compile::is_intrinsic(method) {
                continue;
            }
            let caller = caller_of(thread, method)?;
            for _ in 0..CALLS {
                let outcome = thread.scope(|| call(thread, &mut random, method, &caller))?;
                log.push(format!("{} {outcome}", method.source_name()));
            }
        }
    }
    Ok(Some(log))
}

/// A static method that passes its arguments on. Only a call in bytecode is replaced.
fn caller_of(thread: &Thread, method: &Method) -> Result<Rc<Method>> {
    let owner = method.file.name();
    let signature = method.descriptor();
    let signature = match method.access.is_static() {
        true => signature.to_owned(),
        false if method.is_constructor() => format!("{}L{owner};", signature.trim_end_matches('V')),
        false => format!("(L{owner};{}", &signature[1..]),
    };
    let mut writer = ClassWriter::new(access::PUBLIC, "Caller", "java/lang/Object");
    writer.method(access::STATIC, "call", &signature, 16, |code| {
        if method.is_constructor() {
            code.class_op(NEW, owner).op(DUP);
        }
        let mut slot = 0;
        for kind in descriptor::parameters(&signature).map(Kind::of) {
            code.load(kind, slot);
            slot += kind.slots();
        }
        let how = match method.access.is_static() {
            true => Invoke::Static,
            false if method.is_constructor() => Invoke::Special,
            false => Invoke::Virtual,
        };
        code.invoke(how, owner, method.name(), method.descriptor()).return_value(descriptor::return_kind(&signature));
    });
    let bytes = ClassBytes { bytes: writer.finish().into(), source: String::new(), provenance: Provenance::Library };
    let class = loading::define(
        thread,
        &thread.vm.boot_loader,
        bytes,
        Definition { is_hidden: true, ..Definition::default() },
    )?;
    initialization::initialize(thread, &class, InitCause::New)?;
    Ok(class.method(0).clone())
}

/// Describes the arguments before the call and after it, and the result.
fn call(thread: &Thread, random: &mut Random, method: &Method, caller: &Method) -> Result<String> {
    let vm = thread.vm;
    let mut arguments = Vec::new();
    for parameter in descriptor::parameters(caller.descriptor()) {
        arguments.push(argument(thread, random, parameter)?);
    }
    let owner = method.file.name();
    if owner == UNSAFE && arguments.len() > 2 {
        // Nothing checks these.
        let is_reference = method.name().contains("Reference");
        arguments[1] =
            argument_array(thread, random, if is_reference { "[Ljava/lang/String;" } else { "[J" }, 4)?.into();
        arguments[2] = u64::from(ELEMENTS + random.below(3) as u32 * if is_reference { 4 } else { 3 }).into();
    } else if owner.ends_with("UTF16") && method.name().ends_with("Char") {
        // Nor these.
        arguments[0] = argument_array(thread, random, "[B", 8)?.into();
        arguments[1] = (random.below(4) as i32).into();
    } else if owner.starts_with(DIGESTS) {
        // Nor is a whole block.
        arguments[1] = argument_array(thread, random, "[B", 300)?.into();
        arguments[2] = (random.below(12) as i32).into();
        if let Some(limit) = arguments.get_mut(3) {
            *limit = (random.below(170) as i32).into();
        }
    } else if owner.starts_with(BASE64) {
        // Nor are these ranges.
        let text = random.pick(&["Q29ydGFkbw==", "+/+/ab01+/+/", "-_-_ab01-_-_", "ab=cabcdabcd", "abcd\nabcdabc"]);
        arguments[1] = allocation::new_bytes(thread, text.as_bytes())?.into();
        arguments[2..4].copy_from_slice(&[random.pick(&[0, 0, 3]).into(), random.pick(&[6, 9, 12, 12]).into()]);
        arguments[4..6].copy_from_slice(&[argument_array(thread, random, "[B", 18)?.into(), 1.into()]);
    } else if owner.ends_with("CRC32C") {
        arguments[1] = argument_array(thread, random, "[B", 40)?.into();
        arguments[2..4].copy_from_slice(&[random.pick(&[0, 1, 7]).into(), random.pick(&[7, 8, 33, 40]).into()]);
    } else if owner.ends_with("ArraysSupport") {
        arguments = almost_equal_arrays(thread, random)?;
    } else if owner.ends_with("Quicksort") {
        // With any other depth, it counts on what lies before the range.
        arguments[2] = 0.into();
    } else if method.name() == "montReduce" {
        // It would loop for ever with a modulus of 0. Only a true inverse gets past the leaf's checks.
        let modulus = argument_array(thread, random, "[I", 6)?;
        vm.heap.write(modulus, 0, &[-2 - random.below(9) as i32]);
        vm.heap.write(modulus, 5, &[3]);
        arguments =
            vec![argument_array(thread, random, "[I", 12)?.into(), modulus.into(), 6.into(), 0x5555_5555.into()];
    }
    let empty = strings::intern(thread, "")?;
    let describe_all = || -> Vec<String> {
        caller.argument_kinds().zip(&arguments).map(|(kind, &value)| describe(vm, kind, value)).collect()
    };
    let before = describe_all();
    // So the caller is compiled, with its call resolved, after a few rounds.
    thread.fuel.set(1);
    let result = match thread.call(caller, &arguments) {
        Err(throw) => format!("{} {}", vm.class_of(throw.0).name, vm.text(vm.unrooted_field(throw.0, "detailMessage"))),
        Ok(value) if caller.return_kind() == Kind::Reference => {
            let is_same = |(kind, other): (Kind, &Slot)| kind == Kind::Reference && other.get::<Ref>() == value.get();
            let same = caller.argument_kinds().zip(&arguments).position(is_same);
            format!(
                "{} (argument {same:?}, literal {})",
                describe(vm, Kind::Reference, value),
                value.get::<Ref>() == empty
            )
        }
        Ok(value) => describe(vm, caller.return_kind(), value),
    };
    Ok(format!("{before:?} gives {result} and leaves {:?}", describe_all()))
}

/// The arguments of `vectorizedMismatch`.
fn almost_equal_arrays(thread: &Thread, random: &mut Random) -> Result<Vec<Slot>> {
    let shift = random.pick(&[0, 1, 2, 3]);
    let length = random.pick(&[0, 3, 8, 13, 45, 1100]);
    let mut bytes = vec![7; (length << shift) + 1];
    let one = allocation::new_bytes(thread, &bytes)?;
    let place = random.below(2 * bytes.len());
    if let Some(byte) = bytes.get_mut(place) {
        *byte = 8;
    }
    let other = allocation::new_bytes(thread, &bytes)?;
    let start = u64::from(ELEMENTS);
    Ok(vec![one.into(), start.into(), other.into(), (start + 1).into(), (length as i32).into(), shift.into()])
}

fn argument(thread: &Thread, random: &mut Random, parameter: &str) -> Result<Slot> {
    let integer = random.pick(&INTEGERS);
    let real = random.pick(&REALS);
    Ok(match Kind::of(parameter) {
        Kind::Boolean => (integer & 1 == 1).into(),
        Kind::Byte => (integer as i8).into(),
        Kind::Char => (integer as u16).into(),
        Kind::Short => (integer as i16).into(),
        Kind::Int => (integer as i32).into(),
        Kind::Long => integer.into(),
        Kind::Float => (real as f32).into(),
        Kind::Double => real.into(),
        _ if parameter == UNSAFE_TYPE || parameter[1..].starts_with(BASE64) => {
            let class = known::initialized_class(thread, &parameter[1..parameter.len() - 1])?;
            allocation::new_object(thread, &class)?.into()
        }
        _ if parameter[1..].starts_with(DIGESTS) => {
            let class = match &parameter[1 + DIGESTS.len()..] {
                "SHA2;" => "SHA2$SHA256",
                "SHA5;" => "SHA5$SHA512",
                "DigestBase;" => random.pick(&["MD5", "SHA", "SHA2$SHA224", "SHA5$SHA384"]),
                concrete => concrete.trim_end_matches(';'),
            };
            thread.construct(&format!("{DIGESTS}{class}"), "()V", &[])?.into()
        }
        _ if parameter.ends_with("$Sorter;") || parameter.ends_with("/BiFunction;") || random.below(20) == 0 => {
            Ref::NULL.into()
        }
        _ if parameter.starts_with('[') => {
            let length = random.pick(&[0, 1, 1, 2, 6, 6]);
            argument_array(thread, random, parameter, length)?.into()
        }
        _ if parameter == "Ljava/lang/Class;" => {
            let descriptor =
                random.pick(&["I", "V", "[I", "[[Ljava/lang/String;", "Ljava/lang/Runnable;", UNSAFE_TYPE]);
            mirror::of(thread, &*loading::load_type(thread, &thread.vm.known().object, descriptor)?)?.into()
        }
        _ if parameter == "Ljava/lang/StringBuilder;" => {
            let text = strings::new_string(thread, random.pick(&TEXTS))?;
            thread.construct("java/lang/StringBuilder", "(Ljava/lang/String;)V", &[text.into()])?.into()
        }
        _ if parameter == "Ljava/lang/String;" || parameter == "Ljava/lang/Object;" => {
            strings::new_string(thread, random.pick(&TEXTS))?.into()
        }
        _ => panic!("a method that takes {parameter} has got a leaf: say here what to pass it"),
    })
}

fn argument_array(thread: &Thread, random: &mut Random, class: &str, length: i32) -> Result<Ref> {
    let array = allocation::new_array(thread, &*known::library_class(thread, class)?, length)?;
    let kind = Kind::of(&class[1..]);
    for index in 0..length as usize {
        let (_, offset) = Vm::element_place(array, index, kind);
        thread.vm.write(array, offset, kind, argument(thread, random, &class[1..])?);
    }
    Ok(array)
}

fn describe(vm: &Vm, kind: Kind, value: Slot) -> String {
    let object: Ref = match kind {
        Kind::Void => return String::new(),
        Kind::Long => return value.get::<i64>().to_string(),
        Kind::Float => return format!("{:?}", value.get::<f32>()),
        Kind::Double => return format!("{:?}", value.get::<f64>()),
        Kind::Reference if value.get::<Ref>().is_null() => return "null".into(),
        Kind::Reference => value.get(),
        _ => return value.get::<i32>().to_string(),
    };
    let class = vm.class_of(object);
    if let Some(component) = &class.component {
        let element = |index| {
            vm.read(object, u64::from(ELEMENTS) + (index * size_of_kind(component.kind)) as u64, component.kind)
        };
        let elements: Vec<_> =
            (0..vm.heap.length(object).min(12)).map(|it| describe(vm, component.kind, element(it))).collect();
        return format!("{} of {} {elements:?}", class.name, vm.heap.length(object));
    }
    match &*class.name {
        // The coder counts too, since `equals` compares it.
        "java/lang/String" => format!("{:x?} in {}", vm.units(object), vm.string_parts(object).1),
        "java/lang/StringBuilder" => {
            let bytes: Vec<u8> = vm.heap.to_vec(vm.unrooted_field(object, "value"));
            let length = vm.unrooted_field::<u32>(object, "count") << vm.unrooted_field::<u8>(object, "coder");
            format!("{:x?} with room for {}", &bytes[..length as usize], bytes.len())
        }
        name if name.starts_with(DIGESTS) => describe(vm, kind, vm.unrooted_field::<Ref>(object, "state").into()),
        "java/lang/Integer" => vm.unrooted_field::<i32>(object, "value").to_string(),
        "java/lang/Long" => vm.unrooted_field::<i64>(object, "value").to_string(),
        "java/lang/Class" => vm.class(object).java_name(),
        other => other.into(),
    }
}
