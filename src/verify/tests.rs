use std::cell::RefCell;
use std::collections::HashMap;

use proptest::test_runner::RngSeed;

use super::{Failure, Hierarchy, verify};
use crate::classfile::assemble::{ClassWriter, CodeWriter};
use crate::classfile::{ClassFile, Invoke, Kind, ParseOptions, access};
use crate::classpath::embedded;
use proptest::prelude::*;

use crate::classfile::opcode::*;

const OBJECT: &str = "java/lang/Object";

type FindClass = Box<dyn Fn(&str) -> Option<&'static [u8]>>;

/// Classes by name, parsed when first asked for.
struct Library {
    find: FindClass,
    parsed: RefCell<HashMap<String, &'static ClassFile>>,
}

impl Library {
    fn embedded() -> Library {
        Library { find: Box::new(embedded::class), parsed: RefCell::default() }
    }

    fn get(&self, name: &str) -> Result<&'static ClassFile, String> {
        if let Some(class) = self.parsed.borrow().get(name) {
            return Ok(class);
        }
        let class = ClassFile::parse((self.find)(name).ok_or(name)?, ParseOptions::INSPECT).unwrap();
        Ok(self.parsed.borrow_mut().entry(name.into()).or_insert(Box::leak(Box::new(class))))
    }

    /// The outcome, and the classes that were loaded on the way.
    fn verify(&self, class: &ClassFile) -> (Result<(), Failure<String>>, Vec<String>) {
        let view = View { library: self, current: class, loaded: RefCell::default() };
        (verify(class, &view), view.loaded.take())
    }
}

struct View<'a> {
    library: &'a Library,
    current: &'a ClassFile,
    loaded: RefCell<Vec<String>>,
}

#[derive(Clone, Copy)]
struct Class<'a>(&'a ClassFile);

impl PartialEq for Class<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.name() == other.0.name()
    }
}

impl<'a> Hierarchy for View<'a> {
    type Class = Class<'a>;
    type Error = String;

    fn current(&self) -> Class<'a> {
        Class(self.current)
    }

    fn load(&self, name: &str) -> Result<Class<'a>, String> {
        self.loaded.borrow_mut().push(name.into());
        self.library.get(name).map(Class)
    }

    fn superclass(&self, class: Class<'a>) -> Option<Class<'a>> {
        self.library.get(class.0.super_name()?).ok().map(Class)
    }

    fn file(&self, class: Class<'a>) -> &ClassFile {
        class.0
    }

    fn same_package(&self, first: Class<'a>, second: Class<'a>) -> bool {
        let package = |class: Class<'a>| class.0.name().rsplit_once('/').map(|(package, _)| package);
        package(first) == package(second)
    }
}

fn probe(version: u16, name: &str, descriptor: &str, body: impl FnOnce(&mut CodeWriter)) -> ClassFile {
    let mut class = ClassWriter::new(access::PUBLIC, "Probe", OBJECT);
    class.version = version;
    class.method(if name == "<init>" { 0 } else { access::STATIC }, name, descriptor, 6, body);
    ClassFile::parse(class.finish(), ParseOptions::CHECKED).unwrap()
}

/// The first line of the refusal, or "ok".
fn verdict(class: &ClassFile) -> String {
    match Library::embedded().verify(class).0 {
        Ok(()) => "ok".into(),
        Err(Failure::Verify(message) | Failure::Format(message)) => message.lines().next().unwrap().into(),
        Err(Failure::Load(name)) => format!("no {name}"),
    }
}

/// The verdict on code without branches, on which both drivers must agree.
fn straight(descriptor: &str, code: &[u8]) -> String {
    let [old, new] = [49, 61].map(|version| verdict(&probe(version, "run", descriptor, |it| _ = it.raw(code))));
    assert_eq!(old, new);
    new
}

#[test]
fn a_refusal_names_method_instruction_expected_and_found() {
    let class = probe(61, "run", "()I", |code| _ = code.raw(&[ICONST_1, FCONST_1, IADD, IRETURN]));
    let message = "Bad type on operand stack\nException Details:\n  Location:\n    Probe.run()I @2: iadd\n  \
                   Reason:\n    expected int, found float";
    assert_eq!(Library::embedded().verify(&class).0, Err(Failure::Verify(message.into())));
}

#[test]
fn values_keep_their_types() {
    let bad_operand = "Bad type on operand stack";
    assert_eq!(straight("(JI)J", &[LLOAD_0, ILOAD_2, DUP_X2, POP, DUP2_X1, POP2, LSHL, LRETURN]), "ok");
    assert_eq!(straight("(J)V", &[LLOAD_0, POP, RETURN]), bad_operand);
    assert_eq!(straight("(JI)V", &[LLOAD_0, ILOAD_2, SWAP, RETURN]), bad_operand);
    assert_eq!(straight("(J)J", &[ICONST_0, ISTORE_1, LLOAD_0, LRETURN]), "Bad local variable type");
    assert_eq!(straight("(I)V", &[ALOAD_0, RETURN]), "Bad local variable type");
    assert_eq!(straight("(I)V", &[ILOAD_1, RETURN]), "Illegal local variable number");
    assert_eq!(straight("([Z)I", &[ALOAD_0, ICONST_0, BALOAD, IRETURN]), "ok");
    assert_eq!(straight("([I)V", &[ALOAD_0, ICONST_0, AALOAD, RETURN]), bad_operand);
    assert_eq!(straight("([[I)[I", &[ALOAD_0, ICONST_0, AALOAD, ARETURN]), "ok");
    assert_eq!(straight("([I)[Ljava/lang/Object;", &[ALOAD_0, ARETURN]), "Bad return type");
    assert_eq!(straight("()V", &[POP, RETURN]), "Operand stack underflow");
    assert_eq!(straight("()V", &[LCONST_0, DUP2, DUP2, DUP2, RETURN]), "Operand stack overflow");
    assert_eq!(straight("()I", &[RETURN]), "Wrong return type in function");
}

#[test]
fn loads_a_class_only_when_names_do_not_settle_it() {
    let loaded = |descriptor| {
        Library::embedded().verify(&probe(61, "run", descriptor, |code| _ = code.raw(&[ALOAD_0, ARETURN])))
    };
    assert_eq!(loaded("(LAbsent;)LAbsent;"), (Ok(()), vec![]));
    assert_eq!(loaded("(LAbsent;)Ljava/lang/Object;"), (Ok(()), vec![]));
    assert_eq!(loaded("(LAbsent;)Ljava/lang/Runnable;"), (Ok(()), vec!["java/lang/Runnable".into()]));
    assert_eq!(loaded("(Ljava/lang/Long;)Ljava/lang/Number;").1, ["java/lang/Number", "java/lang/Long"]);
    assert_eq!(loaded("(LAbsent;)Ljava/lang/Number;").0, Err(Failure::Load("Absent".into())));
}

#[test]
fn objects_are_constructed_before_use() {
    for version in [49, 61] {
        let used_early = probe(version, "run", "()V", |code| _ = code.class_op(NEW, "java/lang/Error").op(ATHROW));
        assert_eq!(verdict(&used_early), "Bad type on operand stack");
        let skipped = probe(version, "<init>", "()V", |code| _ = code.raw(&[ACONST_NULL, ASTORE_0, RETURN]));
        assert_eq!(verdict(&skipped), "Constructor must call super() or this() before return");
        let wrong = probe(version, "run", "()V", |code| {
            code.class_op(NEW, "Probe").invoke(Invoke::Special, OBJECT, "<init>", "()V").op(RETURN);
        });
        assert_eq!(verdict(&wrong), "Call to wrong <init> method");
    }
}

#[test]
fn protected_members_need_an_object_of_the_current_class() {
    let clone = |descriptor| {
        verdict(&probe(61, "run", descriptor, |code| {
            code.op(ALOAD_0).invoke(Invoke::Virtual, OBJECT, "clone", "()Ljava/lang/Object;").op(RETURN);
        }))
    };
    assert_eq!(
        ["(LProbe;)V", "([I)V", "(Ljava/lang/String;)V"].map(clone),
        ["ok", "ok", "Bad access to protected data"]
    );
}

#[test]
fn branches_need_true_stack_maps_from_version_51_on() {
    let jump = |version, map: &[u8]| {
        verdict(&probe(version, "run", "()V", |code| {
            code.op(ICONST_0).op_with(GOTO, 3).op(RETURN).attribute("StackMapTable", map);
        }))
    };
    assert_eq!(jump(51, &[0, 1, 64 + 4, 1]), "ok");
    assert_eq!(jump(51, &[0, 1, 64 + 4, 2]), "Inconsistent stackmap frames at branch target 4");
    assert_eq!(jump(51, &[0, 0]), "Expecting a stackmap frame at branch target 4");
    assert_eq!(jump(51, &[0, 1, 2]), "StackMapTable error: bad offset");
    assert_eq!(jump(51, &[0, 1, 128]), "StackMapTable format error: reserved frame type in method Probe.run()V");
    assert_eq!([jump(50, &[0, 0]), jump(50, &[0, 1, 128])], ["ok", "ok"]);
}

#[test]
fn inference_merges_to_the_common_superclass() {
    let either = |result| {
        verdict(&probe(49, "run", &format!("(I[Ljava/lang/Integer;[Ljava/lang/Long;)[Ljava/lang/{result};"), |code| {
            let join = code.label();
            code.raw(&[ALOAD_1, ILOAD_0]).branch(IFEQ, join).raw(&[POP, ALOAD_2]).bind(join).op(ARETURN);
        }))
    };
    assert_eq!(["Number", "Integer"].map(either), ["ok", "Bad return type"]);
}

#[test]
fn a_subroutine_leaves_alone_the_locals_that_it_does_not_store() {
    let called_twice = |body: &[u8]| {
        verdict(&probe(49, "run", "()V", |code| {
            let subroutine = code.label();
            code.op(ICONST_0).store(Kind::Int, 0).branch(JSR, subroutine).raw(&[ILOAD_0, POP]);
            code.op(ACONST_NULL).store(Kind::Reference, 0).branch(JSR, subroutine).raw(&[ALOAD_0, RETURN]);
            code.bind(subroutine).store(Kind::Reference, 1).raw(body).raw(&[RET, 1]);
        }))
    };
    assert_eq!(called_twice(&[]), "ok");
    assert_eq!(called_twice(&[ICONST_0, ISTORE_0]), "Bad local variable type");
    assert_eq!(called_twice(&[ALOAD_1]), "Bad local variable type");
    assert_eq!(called_twice(&[JSR, 0xFF, 0xFE]), "Recursive call to jsr entry");
}

#[test]
fn refuses_a_method_whose_frames_would_fill_the_memory() {
    let class = probe(49, "run", "()V", |code| {
        code.op(ICONST_0).store(Kind::Int, 60_000);
        for _ in 0..5_000 {
            code.raw(&[ICONST_0, ISTORE_0]).op_with(GOTO, 3).raw(&[FCONST_0, FSTORE_0]).op_with(GOTO, 3);
        }
        code.op(RETURN);
    });
    assert_eq!(verdict(&class), "The class is too complex to verify");
}

#[test]
fn accepts_the_embedded_library() {
    let library = Library::embedded();
    for name in embedded::class_names() {
        assert_eq!(library.verify(library.get(name).unwrap()).0, Ok(()), "{name}");
    }
}

#[cfg(feature = "jdk")]
#[test]
fn accepts_java_base_and_the_compiler_by_checking_and_by_inference() {
    let image = crate::jdk::image::Image::open(&crate::classpath::testing::jdk_home()).unwrap();
    let library = Library { find: Box::new(move |name| Some(image.class(name)?.1)), parsed: RefCell::default() };
    let names = [image.class_names("java.base"), image.class_names("jdk.compiler")].concat();
    assert!(names.len() > 7_000);
    for name in names {
        let class = library.get(&name).unwrap();
        assert_eq!(library.verify(class).0, Ok(()), "{name}");
        let view = View { library: &library, current: class, loaded: RefCell::default() };
        assert_eq!(super::each_method(class, &view, super::inference::infer), Ok(()), "{name}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    /// What the translator relies on, whatever became of the class.
    #[test]
    fn a_mutated_class_is_refused_or_has_whole_code(
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..3)
    ) {
        let library = Library::embedded();
        let mut bytes = (library.find)("java/lang/Boolean").unwrap().to_vec();
        changes.iter().for_each(|(index, byte)| *index.get_mut(&mut bytes) = *byte);
        let Ok(class) = ClassFile::parse(bytes, ParseOptions::CHECKED) else { return Ok(()) };
        if library.verify(&class).0.is_ok() {
            for code in class.methods.iter().filter_map(|method| class.code(method)) {
                let last = crate::classfile::instructions(class.bytecode(&code)).last();
                prop_assert!(last.is_some_and(|(_, instruction)| !instruction.falls_through()));
            }
        }
    }

    #[test]
    fn the_drivers_agree_on_code_without_branches(
        code in prop::collection::vec(prop_oneof![0..=15u8, 26..=53u8, 59..=131u8], 0..6)
    ) {
        let code = [&[ALOAD_3, ILOAD_0, LLOAD_1], &code[..], &[RETURN]].concat();
        let is_accepted = |version| verdict(&probe(version, "run", "(IJ[[I)V", |it| _ = it.raw(&code))) == "ok";
        prop_assert_eq!(is_accepted(49), is_accepted(61));
    }
}
