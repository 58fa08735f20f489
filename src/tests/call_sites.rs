//! Call sites with careless arguments, among two loaders that each have a class `Item`.
//!
//! ```text
//! parent loader   Item { int number }    Face   Base { protected guarded() }   Caller
//! child loader    Item { String text }   Host extends Base, perhaps hidden, with the call site
//! ```
//!
//! Each `Item` uses its field as what it is, so one that passes for the other trips the heap's checks.

use super::engines::describe;
use super::random::Random;
use crate::classfile::assemble::{ClassWriter, CodeWriter, PoolWriter};
use crate::classfile::opcode::*;
use crate::classfile::{HandleKind, Invoke, Kind, MemberKind, access, descriptor};
use crate::fuzzing::{define, new_loader};
use crate::heap::Ref;
use crate::runtime::lifecycle::initialization;
use crate::runtime::{InitCause, Result, Thread};

const OBJECT: &str = "Ljava/lang/Object;";
const STRING: &str = "Ljava/lang/String;";
const TYPES: [&str; 12] =
    ["I", "I", "J", "B", OBJECT, OBJECT, STRING, "Ljava/lang/Integer;", "LItem;", "LItem;", "LHost;", "LFace;"];
const LOOKUP: &str = "Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;";
const METHOD_TYPE: &str = "Ljava/lang/invoke/MethodType;";
const CALL_SITE: &str = "Ljava/lang/invoke/CallSite;";
const PUBLIC_STATIC: u16 = access::PUBLIC | access::STATIC;

struct Plan {
    random: Random,
    /// The interface's method.
    name: &'static str,
    parameter: &'static str,
    result: &'static str,
}

pub fn run(thread: &Thread, seed: u64) -> Result<Option<Vec<String>>> {
    let mut random = Random(seed);
    let name = random.pick(&["apply", "apply", "apply", "call", "apply$new", "finalize", "writeReplace", "notify"]);
    let plan = &mut Plan { name, parameter: random.pick(&TYPES), result: random.pick(&TYPES), random };
    let parent = new_loader(thread, Ref::NULL)?;
    let child = new_loader(thread, parent.object)?;
    for file in [item(false), base(), plan.face(), plan.caller()] {
        define(thread, &parent, file, false)?;
    }
    if plan.random.one_in(2) {
        define(thread, &child, item(true), false)?;
    }
    let is_hidden = plan.random.one_in(4);
    if is_hidden {
        let mut namesake = class("Host", "java/lang/Object");
        namesake.field(access::PUBLIC, "text", "I");
        define(thread, &child, namesake.finish(), false)?;
    }
    let host = define(thread, &child, plan.host(), is_hidden)?;
    let attempt = || {
        initialization::initialize(thread, &host, InitCause::New)?;
        thread.fuel.set(1);
        thread.call(host.method_named("run").unwrap(), &[])
    };
    let show = |_| format!("{:?}", attempt().map(|it| it.get::<i32>()).map_err(|it| describe(thread.vm, it.0)));
    Ok(Some((0..8).map(show).collect()))
}

fn class(name: &str, superclass: &str) -> ClassWriter {
    let mut class = ClassWriter::new(access::PUBLIC, name, superclass);
    class.method(access::PUBLIC, "<init>", "()V", 3, |code| {
        code.load(Kind::Reference, 0).invoke(Invoke::Special, superclass, "<init>", "()V").op(RETURN);
    });
    class
}

fn item(has_text: bool) -> Vec<u8> {
    let mut class = class("Item", "java/lang/Object");
    let field = if has_text { STRING } else { "I" };
    class.field(access::PUBLIC, "value", field);
    class.method(PUBLIC_STATIC, "make", "()LItem;", 4, |code| {
        value(code.class_op(NEW, "Item").op(DUP).invoke(Invoke::Special, "Item", "<init>", "()V").op(DUP), field);
        code.field(PUTFIELD, "Item", "value", field).op(ARETURN);
    });
    class.method(access::PUBLIC, "weight", "()I", 2, |code| {
        weigh(code.load(Kind::Reference, 0).field(GETFIELD, "Item", "value", field), field).op(IRETURN);
    });
    class.finish()
}

fn base() -> Vec<u8> {
    let mut class = class("Base", "java/lang/Object");
    class.method(access::PROTECTED, "guarded", "()I", 1, |code| _ = code.int(4).op(IRETURN));
    class.finish()
}

/// Pushes some value of a type.
fn value<'a, 'b>(code: &'a mut CodeWriter<'b>, of: &str) -> &'a mut CodeWriter<'b> {
    match of {
        "I" => code.int(2_000_000_000),
        "B" => code.int(5),
        "J" => code.op(LCONST_1),
        STRING => code.string("text".encode_utf16()),
        "Ljava/lang/Integer;" => {
            code.int(7).invoke(Invoke::Static, "java/lang/Integer", "valueOf", &format!("(I){of}"))
        }
        "LItem;" | OBJECT => code.invoke(Invoke::Static, "Item", "make", "()LItem;"),
        _ => code.op(ACONST_NULL),
    }
}

/// Uses the value on top as its type allows, and leaves an int.
fn weigh<'a, 'b>(code: &'a mut CodeWriter<'b>, of: &str) -> &'a mut CodeWriter<'b> {
    match of {
        "I" | "B" => code,
        "J" => code.op(L2I),
        STRING => code.invoke(Invoke::Virtual, "java/lang/String", "hashCode", "()I"),
        "Ljava/lang/Integer;" => code.invoke(Invoke::Virtual, "java/lang/Integer", "intValue", "()I"),
        "LItem;" => code.invoke(Invoke::Virtual, "Item", "weight", "()I"),
        _ => code.class_op(INSTANCEOF, "Item"),
    }
}

fn handle(pool: &mut PoolWriter, kind: HandleKind, class: &str, name: &str, descriptor: &str) -> u16 {
    let sort = if kind == HandleKind::GetField { MemberKind::Field } else { MemberKind::Method };
    let member = pool.member(sort, class, name, descriptor);
    pool.entry(15, &[&[kind as u8], &member.to_be_bytes()[..]].concat())
}

fn method_type(pool: &mut PoolWriter, descriptor: &str) -> u16 {
    let text = pool.utf8(descriptor);
    pool.entry(16, &text.to_be_bytes())
}

impl Plan {
    fn signature(&self) -> String {
        format!("({}){}", self.parameter, self.result)
    }

    /// Mostly `usual`.
    fn vary(&mut self, usual: &'static str) -> &'static str {
        if self.random.one_in(4) { self.random.pick(&TYPES) } else { usual }
    }

    fn face(&self) -> Vec<u8> {
        let mut face =
            ClassWriter::new(access::PUBLIC | access::INTERFACE | access::ABSTRACT, "Face", "java/lang/Object");
        face.method(access::PUBLIC, self.name, &self.signature(), 1, |code| _ = code.op(ACONST_NULL).op(ATHROW));
        face.finish()
    }

    fn caller(&self) -> Vec<u8> {
        let mut class = class("Caller", "java/lang/Object");
        class.method(PUBLIC_STATIC, "call", "(LFace;)I", 4, |code| {
            value(code.load(Kind::Reference, 0), self.parameter).invoke(
                Invoke::Interface,
                "Face",
                self.name,
                &self.signature(),
            );
            weigh(code, self.result).op(IRETURN);
        });
        class.finish()
    }

    fn host(&mut self) -> Vec<u8> {
        let mut class = class("Host", "Base");
        class.field(access::PUBLIC, "text", STRING);
        let captured = self.random.pick(&TYPES);
        let parameter = self.vary(self.parameter);
        let result = self.vary(self.result);
        let shared = format!("({captured}{parameter}){result}");
        let own = format!("({parameter}){result}");
        class.method(access::PRIVATE | access::STATIC, "shared", &shared, 4, |code| {
            weigh(code.load(Kind::of(parameter), Kind::of(captured).slots()), parameter);
            value(weigh(code.load(Kind::of(captured), 0), captured), result).return_value(Kind::of(result));
        });
        class.method(access::PRIVATE, "own", &own, 4, |code| {
            weigh(code.load(Kind::Reference, 0).field(GETFIELD, "Host", "text", STRING), STRING);
            value(weigh(code.load(Kind::of(parameter), 1), parameter), result).return_value(Kind::of(result));
        });
        let pool = &mut class.pool;
        let (bootstrap, name, site) = match self.random.below(8) {
            0 => self.concatenation(pool),
            1 => self.record_method(pool),
            2 => self.type_switch(pool),
            _ => {
                use HandleKind::*;
                let (kind, owner, name, target, captured) = self.random.pick(&[
                    (InvokeStatic, "Host", "shared", &*shared, captured),
                    (InvokeStatic, "Host", "shared", &shared, captured),
                    (InvokeVirtual, "Host", "own", &own, "LHost;"),
                    (InvokeSpecial, "Host", "own", &own, "LHost;"),
                    (InvokeVirtual, "Item", "weight", "()I", ""),
                    (InvokeSpecial, "Item", "weight", "()I", ""),
                    (InvokeVirtual, "Base", "guarded", "()I", ""),
                    (NewInvokeSpecial, "java/lang/String", "<init>", "(Ljava/lang/String;)V", ""),
                ]);
                let target = handle(pool, kind, owner, name, target);
                self.lambda(pool, target, captured)
            }
        };
        let name_and_type = [pool.utf8(name), pool.utf8(&site)].map(u16::to_be_bytes).concat();
        let name_and_type = pool.entry(12, &name_and_type);
        let index = pool.entry(18, &[0, name_and_type].map(u16::to_be_bytes).concat());
        let table = [&[1, bootstrap[0], bootstrap.len() as u16 - 1], &bootstrap[1..]].concat();
        class.attribute("BootstrapMethods", &table.into_iter().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
        class.method(PUBLIC_STATIC, "run", "()I", 12, |code| {
            for parameter in descriptor::parameters(&site) {
                if parameter == "LHost;" {
                    code.class_op(NEW, "Host").op(DUP).invoke(Invoke::Special, "Host", "<init>", "()V").op(DUP);
                    value(code, STRING).field(PUTFIELD, "Host", "text", STRING);
                } else {
                    value(code, parameter);
                }
            }
            code.op_with(INVOKEDYNAMIC, index).raw(&[0, 0]);
            match descriptor::return_type(&site) {
                "LFace;" => code.invoke(Invoke::Static, "Caller", "call", "(LFace;)I"),
                "Z" => code,
                other => weigh(code, other),
            };
            code.op(IRETURN);
        });
        class.finish()
    }

    /// Each of these gives the bootstrap method with its arguments, and the site's name and descriptor.
    fn lambda(
        &mut self,
        pool: &mut PoolWriter,
        target: u16,
        captured: &'static str,
    ) -> (Vec<u16>, &'static str, String) {
        let rest = format!("{METHOD_TYPE}{METHOD_TYPE}Ljava/lang/invoke/MethodHandle;{METHOD_TYPE}");
        let factory = bootstrap(pool, "java/lang/invoke/LambdaMetafactory", "metafactory", &rest, CALL_SITE);
        let exact = format!("({}){}", self.vary(self.parameter), self.vary(self.result));
        let arguments = vec![factory, method_type(pool, &self.signature()), target, method_type(pool, &exact)];
        (arguments, self.name, format!("({})LFace;", self.vary(captured)))
    }

    fn concatenation(&mut self, pool: &mut PoolWriter) -> (Vec<u16>, &'static str, String) {
        let rest = format!("{METHOD_TYPE}{STRING}[{OBJECT}");
        let factory =
            bootstrap(pool, "java/lang/invoke/StringConcatFactory", "makeConcatWithConstants", &rest, CALL_SITE);
        let recipe =
            pool.string(self.random.pick(&["\u{1}-\u{1}", "\u{1}\u{2}\u{1}", "\u{1}", "\u{2}\u{2}"]).encode_utf16());
        let printable = ["I", "J", "B", STRING, "Ljava/lang/Integer;", "LFace;"];
        let site = format!("({}{}){}", self.random.pick(&printable), self.random.pick(&printable), self.vary(STRING));
        (vec![factory, recipe, if self.random.one_in(3) { pool.integer(1) } else { recipe }], "concat", site)
    }

    fn record_method(&mut self, pool: &mut PoolWriter) -> (Vec<u16>, &'static str, String) {
        let rest =
            format!("Ljava/lang/invoke/TypeDescriptor;Ljava/lang/Class;{STRING}[Ljava/lang/invoke/MethodHandle;");
        let factory = bootstrap(pool, "java/lang/runtime/ObjectMethods", "bootstrap", &rest, OBJECT);
        let getter =
            handle(pool, HandleKind::GetField, self.random.pick(&["Host", "Host", "Item"]), "text", self.vary(STRING));
        let (name, rest) =
            self.random.pick(&[("hashCode", ")I"), ("equals", "Ljava/lang/Object;)Z"), ("equals", ")I")]);
        let arguments = vec![factory, pool.class("Host"), pool.string("text".encode_utf16()), getter];
        (arguments, name, format!("({}{rest}", self.vary("LHost;")))
    }

    fn type_switch(&mut self, pool: &mut PoolWriter) -> (Vec<u16>, &'static str, String) {
        let name = self.random.pick(&["typeSwitch", "enumSwitch"]);
        let factory =
            bootstrap(pool, "java/lang/runtime/SwitchBootstraps", name, &format!("{METHOD_TYPE}[{OBJECT}"), CALL_SITE);
        let labels = [pool.class("Item"), pool.class("Host"), pool.integer(7), pool.string("text".encode_utf16())];
        let arguments = vec![factory, self.random.pick(&labels), self.random.pick(&labels)];
        (arguments, name, format!("({}{})I", self.vary(OBJECT), self.vary("I")))
    }
}

fn bootstrap(pool: &mut PoolWriter, class: &str, name: &str, rest: &str, result: &str) -> u16 {
    handle(pool, HandleKind::InvokeStatic, class, name, &format!("({LOOKUP}{rest}){result}"))
}
