//! Why bytes are not a class.

/// A refusal, with the message of the Java error that it becomes (JVMS 5.3.5).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClassError {
    #[error("{0}")]
    Format(String),
    #[error("{0}")]
    UnsupportedVersion(String),
    /// The file holds another class than the one asked for, or a module descriptor.
    #[error("{0}")]
    NotThisClass(String),
}

impl ClassError {
    /// The Java error to throw.
    pub fn java_class(&self) -> &'static str {
        match self {
            ClassError::Format(_) => "java/lang/ClassFormatError",
            ClassError::UnsupportedVersion(_) => "java/lang/UnsupportedClassVersionError",
            ClassError::NotThisClass(_) => "java/lang/NoClassDefFoundError",
        }
    }
}

/// Stands in a message for the class's name, which is not known yet while the constant pool is read.
pub(super) const THIS_CLASS: &str = "\0this class\0";

/// Returns a `ClassFormatError` that ends in "in class file X", unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::classfile::error::malformed(format_args!($($message)+)));
        }
    };
}
pub(super) use require;

#[cold]
pub(super) fn malformed(problem: std::fmt::Arguments) -> ClassError {
    ClassError::Format(format!("{problem} in class file {THIS_CLASS}"))
}
