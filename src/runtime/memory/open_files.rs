//! Closes the files and sockets that a program has dropped without closing them.
//!
//! A JDK's library does that with a thread of its own. The embedded one leaves it to the collector, and needs no thread.

use std::cell::RefCell;

use crate::heap::Ref;
use crate::os::{Descriptor, descriptors};
use crate::runtime::Vm;

/// `FileDescriptor` objects. Being here does not keep them alive.
#[derive(Default)]
pub struct OpenFiles(RefCell<Vec<Ref>>);

impl OpenFiles {
    pub fn register(&self, file_descriptor: Ref) {
        self.0.borrow_mut().push(file_descriptor);
    }

    /// Call this when marking is done. Finalizers may still use what they reach, so that is marked too.
    pub fn close_unmarked(&self, vm: &Vm) {
        for object in self.0.borrow_mut().extract_if(.., |object| !vm.heap.is_marked(*object)) {
            let descriptor: Descriptor = vm.unrooted_field(object, "fd");
            if descriptor >= 0 {
                vm.scheduler.wake_descriptor(descriptor);
                // Nobody is left to hear of a failure.
                let _ = descriptors::close(descriptor);
            }
        }
    }
}
