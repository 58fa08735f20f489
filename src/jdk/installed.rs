//! Finds installed JDKs, and refuses those that Cortado cannot boot.

use std::env::consts::EXE_EXTENSION;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::image::Image;
use crate::launcher::{LaunchError, PassedOver, Unfit};
use crate::os;
use crate::os::address_space::{self, Need};

/// The releases whose libraries Cortado is made for. A newer one is tried when none of these will do.
pub const KNOWN_RELEASES: RangeInclusive<u16> = 17..=25;
/// Modules that a JDK has, and that hardly an image has which `jlink` has trimmed.
const MARKS_OF_A_WHOLE_JDK: [&str; 3] = ["java.se", "jdk.jlink", "jdk.jshell"];
pub const ADVICE: &str = "Install a JDK from 17 to 25, or name one with --jdk.";
/// Where the home is in a Mac's bundle, and in Homebrew's folder. Users name all three.
const HOMES_INSIDE: [&str; 2] = ["Contents/Home", "libexec/openjdk.jdk/Contents/Home"];
/// On a Mac this is no JDK's. It starts one of those in the system's folders, or offers to install one.
const STUB_OF_A_MAC: &str = "/usr/bin/java";

#[derive(Clone)]
pub struct Jdk {
    /// Absolute, without links.
    pub home: PathBuf,
    /// 17 or later.
    pub release: u16,
    pub image: Image,
}

impl Jdk {
    /// Its library must have one of the classes that are the `marks` of systems.
    fn examine(given: &Path, marks: &[&str]) -> Result<Jdk, Unfit> {
        let unreadable = |error: std::io::Error| Unfit::Unreadable(error.to_string());
        let mut places = std::iter::once(given.to_owned()).chain(HOMES_INSIDE.map(|inside| given.join(inside)));
        let home = places.find(|place| release_of(place).is_some()).unwrap_or(given.to_owned());
        let home = os::files::canonical(home).map_err(unreadable)?;
        let release = release_of(&home).ok_or(Unfit::NoRelease)?;
        if release < *KNOWN_RELEASES.start() {
            return Err(Unfit::TooOld { release });
        }
        let image = Image::open(&home).map_err(unreadable)?;
        if marks.iter().all(|class| image.class(class).is_none()) {
            return Err(Unfit::OtherSystem);
        }
        Ok(Jdk { image, home, release })
    }

    /// The JDK that the user has named.
    pub fn open(given: &Path) -> Result<Jdk, LaunchError> {
        // Linux takes a Mac's too, which is how that is tested. A search never does.
        let marks: &[&str] = if os::IS_WINDOWS { &[os::JDK_MARK] } else { &[os::JDK_MARK, os::MAC_JDK_MARK] };
        Jdk::examine(given, marks).map_err(|why| {
            let image_bytes = given.join("lib/modules").metadata().map_or(0, |file| file.len() as usize);
            if !address_space::has_room(Need::Buffer, image_bytes) {
                return LaunchError::no_address_space(address_space::limit(), "the JDK's classes");
            }
            let error = LaunchError::new(format!("Error: cannot use {} as a JDK: {why}", given.display()));
            let home = os::files::canonical(given).unwrap_or_default();
            let around = home.ancestors().skip(1).find(|folder| release_of(folder).is_some());
            error.hint(around.map(|folder| format!("Did you mean --jdk {}?", folder.display())))
        })
    }

    pub fn has_module(&self, name: &str) -> bool {
        self.image.resource(&format!("/{name}/module-info.class")).is_some()
    }

    pub fn modules(&self) -> Vec<String> {
        release_entry(&self.home, "MODULES").unwrap_or_default().split_whitespace().map(str::to_owned).collect()
    }

    pub fn is_trimmed(&self) -> bool {
        !MARKS_OF_A_WHOLE_JDK.iter().all(|module| self.has_module(module))
    }

    /// The objection to it for a program that is compiled for the release `needed`, if there is one.
    pub fn too_old_for(&self, needed: u16) -> Option<Unfit> {
        (self.release < needed).then_some(Unfit::OlderThanProgram { release: self.release, needed })
    }

    /// What may be a JDK: `JAVA_HOME`, the home of the `java` on the `PATH`, then the system's, newest first.
    pub fn installed() -> impl Iterator<Item = Result<Jdk, PassedOver>> {
        let on_path = std::iter::once_with(|| {
            let path = std::env::var_os("PATH")?;
            let java = |folder: PathBuf| os::files::canonical(folder.join("java").with_extension(EXE_EXTENSION)).ok();
            let java = os::files::split_paths(&path).find_map(java)?;
            if os::IS_MACOS && java == Path::new(STUB_OF_A_MAC) {
                return None;
            }
            java.ancestors().nth(2).map(Path::to_owned)
        });
        let in_system = std::iter::once_with(|| {
            let mut homes = os::process::usual_java_homes();
            homes.retain(|home| release_of(home).is_some());
            homes.sort_by_cached_key(|home| (std::cmp::Reverse(release_of(home)), home.clone()));
            homes
        });
        let named = std::env::var_os("JAVA_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let homes = named.into_iter().chain(on_path.flatten()).chain(in_system.flatten());
        let mut seen = FxHashSet::default();
        let distinct = homes.filter(move |home| seen.insert(os::files::canonical(home).unwrap_or(home.clone())));
        distinct.map(|home| Jdk::examine(&home, &[os::JDK_MARK]).map_err(|why| PassedOver { home, why }))
    }
}

/// The outcome of a search among the installed JDKs.
#[derive(Default)]
pub struct Search {
    pub found: Option<Jdk>,
    pub passed_over: Vec<PassedOver>,
}

impl Search {
    /// Finds the first candidate to which there is no `objection`, and of a known release if any such will do.
    pub fn among(
        candidates: impl Iterator<Item = Result<Jdk, PassedOver>>,
        mut objection: impl FnMut(&Jdk) -> Option<Unfit>,
    ) -> Search {
        let mut passed_over = Vec::new();
        let mut last_resort: Option<Jdk> = None;
        for candidate in candidates {
            let jdk = match candidate {
                Ok(jdk) => jdk,
                Err(unusable) => {
                    passed_over.push(unusable);
                    continue;
                }
            };
            let why = match objection(&jdk) {
                Some(why) => why,
                None if KNOWN_RELEASES.contains(&jdk.release) => return Search { found: Some(jdk), passed_over },
                None => {
                    last_resort.get_or_insert(jdk.clone());
                    Unfit::Unknown { release: jdk.release }
                }
            };
            passed_over.push(PassedOver { home: jdk.home, why });
        }
        if let Some(jdk) = &last_resort {
            passed_over.retain(|other| other.home != jdk.home);
        }
        Search { found: last_resort, passed_over }
    }
}

/// A value from a JDK's file `release`.
pub fn release_entry(home: &Path, key: &str) -> Option<String> {
    let text = std::fs::read_to_string(home.join("release")).ok()?;
    Some(text.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('='))?.trim_matches('"').into())
}

fn release_of(home: &Path) -> Option<u16> {
    let version = &*release_entry(home, "JAVA_VERSION")?;
    // Up to Java 8, versions started with "1.".
    version.strip_prefix("1.").unwrap_or(version).split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
}
