//! All that a translation depends on. The translator sees nothing else of the VM, so the same input always gives the
//! same register code.

use crate::classfile::{self, ClassFile, Code, Kind, access, descriptor};
use crate::heap::Ref;
use crate::runtime::method_area::member;
use crate::runtime::{Method, Style, Vm};

pub struct Input<'a> {
    pub file: &'a ClassFile,
    pub info: classfile::Method,
    /// None if a Rust function runs instead.
    pub code: Option<Code>,
    pub setting: Setting,
}

/// What the class file does not say.
#[derive(Clone, Copy, PartialEq)]
pub struct Setting {
    pub style: Style,
    pub has_leaf: bool,
    pub is_library: bool,
    pub has_javac_habits: bool,
    /// Whether the observer follows what the method does to fields and monitors, and each of its instructions.
    pub is_announced: bool,
    pub is_stepped: bool,
    /// What a `static synchronized` method locks: its class's mirror.
    pub class_lock: Option<Ref>,
}

impl<'a> Input<'a> {
    pub fn of(vm: &Vm, method: &'a Method) -> Input<'a> {
        let class = method.class();
        let is_announced = vm.announces(method);
        let is_stepped = vm.steps_through(&class);
        // Only the plain translation has an instruction for each bytecode, which an observer needs to follow them.
        let wants_plain = !vm.options.optimize || is_announced || is_stepped;
        let setting = Setting {
            style: if wants_plain { Style::Plain } else { Style::Baseline },
            has_leaf: member::binding(vm, method).leaf.is_some(),
            is_library: class.is_library(),
            has_javac_habits: class.has_javac_habits(),
            is_announced,
            is_stepped,
            class_lock: method.info.locks_class().then(|| class.prepared_mirror()),
        };
        let code = method.code.filter(|_| method.runs_bytecode(vm));
        Input { file: &method.file, info: method.info, code, setting }
    }

    pub fn bytecode(&self) -> &'a [u8] {
        self.code.as_ref().map_or(&[], |code| self.file.bytecode(code))
    }

    pub(super) fn argument_kinds(&self) -> impl Iterator<Item = Kind> + use<'a> {
        descriptor::argument_kinds(self.file.pool.utf8(self.info.descriptor), self.info.access.is_static())
    }

    pub(super) fn return_kind(&self) -> Kind {
        descriptor::return_kind(self.file.pool.utf8(self.info.descriptor))
    }

    pub(super) fn is_plain(&self) -> bool {
        self.setting.style == Style::Plain
    }

    pub(super) fn is_synchronized(&self) -> bool {
        self.info.access.has(access::SYNCHRONIZED)
    }

    pub(super) fn is_constructor(&self) -> bool {
        self.file.pool.utf8(self.info.name) == "<init>"
    }
}
