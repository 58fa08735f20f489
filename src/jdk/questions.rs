//! The options that ask about the platform, such as `--list-modules`. A JDK's own launcher class has the answers.

use crate::heap::Slot;
use crate::launcher::{Options, Question};
use crate::runtime::memory::strings;
use crate::runtime::{Result, Thread};

pub const HELPER: &str = "sun/launcher/LauncherHelper";

pub fn answer(thread: &Thread, question: &Question, options: &Options) -> Result<()> {
    let text = |text: &str| strings::new_string(thread, text).map(Slot::from);
    match question {
        &Question::Version { to_standard_error } => {
            thread.call_static("java/lang/VersionProps", "print", "(Z)V", &[to_standard_error.into()])?;
        }
        Question::Settings(option) => {
            let [initial, most, stack] =
                [options.initial_heap, options.max_heap, options.stack_size].map(|size| size.unwrap_or(0).into());
            let arguments = [true.into(), text(option)?, initial, most, stack];
            thread.call_static(HELPER, "showSettings", "(ZLjava/lang/String;JJJ)V", &arguments)?;
        }
        Question::ListModules => _ = thread.call_static(HELPER, "listModules", "()V", &[])?,
        Question::DescribeModule(name) => {
            thread.call_static(HELPER, "describeModule", "(Ljava/lang/String;)V", &[text(name)?])?;
        }
        // The module system does that as it starts.
        Question::ValidateModules => {}
    }
    Ok(())
}
