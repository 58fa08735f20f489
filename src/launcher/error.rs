//! Why a program could not be started.

use std::fmt;

/// What `java` would say, which is what people search for, and below it how to put things right.
/// It goes to standard error, and the exit status is 1.
#[derive(Debug, PartialEq, Eq)]
pub struct LaunchError {
    pub message: String,
    pub hint: Option<String>,
}

impl LaunchError {
    pub fn new(message: impl Into<String>) -> LaunchError {
        LaunchError { message: message.into(), hint: None }
    }

    pub fn invalid_value(option: &str, value: &str, hint: &str) -> LaunchError {
        LaunchError::new(format!("Error: invalid value for {option}: {value}")).hint(hint.to_owned())
    }

    /// `limit` is that of `ulimit -v`, in bytes.
    pub fn no_address_space(limit: u64, what: &str) -> LaunchError {
        let cause = format!("The address space is limited to {} MiB, which is too little for {what}", limit >> 20);
        let error = LaunchError::new(format!("Error occurred during initialization of VM\n{cause}"));
        let raise = if crate::os::IS_WASI { "Ask" } else { "Raise the limit of ulimit -v, or ask" };
        error.hint(format!("{raise} for a smaller heap with -Xmx."))
    }

    pub fn needs_jdk(what: &str, hint: &str) -> LaunchError {
        LaunchError::new(format!("Error: {what} takes a JDK's class library")).hint(hint.to_owned())
    }

    #[allow(dead_code, reason = "only a build that lacks a feature says so")]
    pub fn needs_feature(what: &str, feature: &str) -> LaunchError {
        let error = LaunchError::new(format!("Error: {what} takes the feature `{feature}`, which this build lacks"));
        error.hint(format!("Build Cortado with --features {feature}."))
    }

    pub fn hint(self, hint: impl Into<Option<String>>) -> LaunchError {
        LaunchError { hint: hint.into(), ..self }
    }
}

impl fmt::Display for LaunchError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.message.lines().map(crate::os::printable).collect();
        formatter.write_str(&lines.join("\n"))?;
        self.hint.iter().try_for_each(|hint| write!(formatter, "\nHint: {}", crate::os::printable(hint)))
    }
}
