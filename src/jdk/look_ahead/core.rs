//! The core: the part of the embedded library that nobody could tell from a JDK's. `core.txt` lists it.

use rustc_hash::FxHashMap;

pub struct Core(FxHashMap<&'static str, CoreClass>);

#[derive(Clone, Copy)]
pub struct CoreClass {
    /// Whether a program may extend or implement it. Overriding shows which methods call which.
    pub is_open: bool,
    members: &'static str,
}

/// What must hold for a use of a member to be in the core.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    None,
    /// The default locale is English as in the United States.
    Locale,
    /// That, and the format is a constant with the common conversions.
    Format,
    /// The regular expression is a constant, and a plain one.
    Pattern,
    /// The key is a constant, and its value the same on both libraries.
    Property,
    /// The `Class` cannot be that of a collection's inner workings, which has another name here.
    Class,
}

impl Core {
    pub fn new() -> Core {
        let mut classes = FxHashMap::with_capacity_and_hasher(200, Default::default());
        let (_legend, mut rest) = include_str!("core.txt").split_once("\n\n").unwrap_or_default();
        while let Some((names, after)) = rest.split_once(':') {
            // The members go on for as long as the lines are indented.
            let mut ends = after.match_indices('\n').map(|(end, _)| end);
            let end = ends.find(|end| !after[end + 1..].starts_with(' ')).unwrap_or(after.len());
            let members = &after[..end];
            rest = &after[end..];
            for name in names.split_ascii_whitespace() {
                classes.insert(name.trim_start_matches('+'), CoreClass { is_open: name.starts_with('+'), members });
            }
        }
        Core(classes)
    }

    pub fn class(&self, name: &str) -> Option<CoreClass> {
        self.0.get(name).copied()
    }
}

impl CoreClass {
    /// On what condition it lists a member, if it does.
    pub fn member(self, name: &str, descriptor: &str) -> Option<Condition> {
        self.members.split_ascii_whitespace().find_map(|word| {
            let rest = word.strip_prefix(name)?;
            let (start, condition) = rest.split_once('?').unwrap_or((rest, ""));
            (start.is_empty() || start.starts_with('(') && descriptor.starts_with(start)).then_some(match condition {
                "locale" => Condition::Locale,
                "format" => Condition::Format,
                "pattern" => Condition::Pattern,
                "property" => Condition::Property,
                "class" => Condition::Class,
                _ => Condition::None,
            })
        })
    }
}

/// Whether each specifier is `%[flags][width][.precision]conversion`, of the kinds that the proof generates.
pub fn is_common_format(mut format: &str) -> bool {
    fn after_number(text: &str) -> &str {
        &text[text.bytes().take(3).take_while(u8::is_ascii_digit).count()..]
    }
    while let Some((_, specifier)) = format.split_once('%') {
        let rest = after_number(specifier.trim_start_matches(['-', '+', ' ', '0', ',']));
        let precision = rest.strip_prefix('.').filter(|digits| digits.starts_with(|it: char| it.is_ascii_digit()));
        let rest = precision.map_or(rest, after_number);
        match rest.strip_prefix(|conversion| "sSdfebcxXon%".contains(conversion)) {
            Some(rest) => format = rest,
            None => return false,
        }
    }
    true
}

/// Whether it is a row of ASCII characters, `\s`, `\d` and `\w`, each perhaps repeated, that cannot match nothing.
pub fn is_plain_pattern(pattern: &str) -> bool {
    let mut characters = pattern.chars().peekable();
    let mut needs_text = false;
    while let Some(character) = characters.next() {
        let is_plain = match character {
            '\\' => characters.next().is_some_and(|it| it.is_ascii_punctuation() || "sdw".contains(it)),
            _ => character.is_ascii() && !"^$.|?*+()[]{}".contains(character),
        };
        if !is_plain {
            return false;
        }
        let repetition = characters.next_if(|it| matches!(it, '+' | '*'));
        needs_text |= repetition != Some('*');
    }
    needs_text
}

/// Whether a class library may set this system property, or act on it.
pub fn is_library_property(key: &str) -> bool {
    let families = "java javax jdk sun com.sun file line path os user native stdin stdout stderr awt http ftp socks";
    families.split(' ').any(|family| key.strip_prefix(family).is_some_and(|rest| rest.starts_with('.')))
}

/// Whether `System.getProperty` gives the same for this key on both libraries.
pub fn is_common_property(key: &str) -> bool {
    let common =
        "line.separator file.separator path.separator os.name os.arch user.dir user.home user.name java.class.path";
    !is_library_property(key) || common.split(' ').any(|known| known == key)
}
