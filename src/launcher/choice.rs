//! Which class library a program runs on.

use super::error::LaunchError;
use super::jdk::Jdk;
use super::look_ahead::{Classes, Need};
use super::options::{LibraryRequest, Options};
use crate::classpath::{ClassPath, embedded};
use crate::explain::LibraryReason;

pub struct Choice {
    /// Absent for the embedded library.
    pub jdk: Option<Jdk>,
    pub reason: LibraryReason,
}

/// The embedded library if it has all that the program refers to, else the first of `installed` that is new enough.
pub fn choose<I: Iterator<Item = Jdk>>(
    options: &Options,
    main_class: &str,
    installed: impl Fn() -> I,
) -> Result<Choice, LaunchError> {
    match &options.library {
        LibraryRequest::Embedded => return Ok(Choice { jdk: None, reason: LibraryReason::Requested }),
        LibraryRequest::Jdk(home) => {
            return Ok(Choice { jdk: Some(Jdk::open(home)?), reason: LibraryReason::Requested });
        }
        LibraryRequest::Automatic => {}
    }
    let class_path = ClassPath::new(options.boot_class_path.iter().chain(&options.class_path).cloned());
    let mut classes = Classes::new(embedded::class, &class_path);
    let release = classes.get(main_class).map_or(0, |class| class.major_version - 44);

    // Only a JDK can tell a platform class from a missing one of the user's. Most programs never need to ask.
    let mut candidate = None;
    let missing = classes.first_missing(main_class, |need: &Need| {
        let found = candidate.get_or_insert_with(|| {
            let jdk = installed().find(|jdk| jdk.release >= release)?;
            let image = jdk.image;
            Some((jdk, Classes::new(move |name| Some(image.class(name)?.1), &class_path)))
        });
        found.as_mut().map_or_else(|| need.to_string().starts_with("java."), |(_, on_jdk)| on_jdk.has(need))
    });
    Ok(match missing {
        Some(need) => {
            let reason = LibraryReason::Lacks { what: need.to_string(), user: need.user };
            Choice { jdk: candidate.flatten().map(|(jdk, _)| jdk), reason }
        }
        None => Choice { jdk: None, reason: LibraryReason::Suffices },
    })
}
