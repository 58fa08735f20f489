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

    pub fn hint(self, hint: impl Into<Option<String>>) -> LaunchError {
        LaunchError { hint: hint.into(), ..self }
    }
}

impl fmt::Display for LaunchError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.message.lines().map(crate::explain::printable).collect();
        formatter.write_str(&lines.join("\n"))?;
        self.hint.iter().try_for_each(|hint| write!(formatter, "\nHint: {}", crate::explain::printable(hint)))
    }
}
