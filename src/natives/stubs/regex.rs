//! The engine behind `java.util.regex`. The library has already translated each pattern into its dialect.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use fancy_regex::{Error, Regex, RegexBuilder};
use rustc_hash::FxHashMap;

use crate::heap::Slot;
use crate::natives::table::{Table, native, ok};
use crate::runtime::{Arguments, Result, Thread};

const PATTERNS_KEPT: usize = 256;
const TEXTS_KEPT: usize = 8;
/// In bytes. The engine unrolls a counted repetition, and one such as `\p{L}{1,255}` passes its default limit.
const LARGEST_PROGRAM: usize = 64 << 20;

thread_local! {
    static PATTERNS: RefCell<FxHashMap<String, Rc<Regex>>> = RefCell::default();
    /// The most recently used comes first. Without them, finding every match in a text would take quadratic time.
    static TEXTS: RefCell<VecDeque<Text>> = RefCell::default();
}

pub const TABLE: Table = &[(
    super::CLASS,
    &[
        native("regexCheck", |thread, args| {
            let refusal = compiled(thread.text(args.object(0))?).err();
            ok(refusal.map(|error| thread.new_string(&error.to_string())).transpose()?.unwrap_or_default())
        }),
        native("regexFind", find),
    ],
)];

fn compiled(pattern: String) -> std::result::Result<Rc<Regex>, Box<Error>> {
    PATTERNS.with_borrow_mut(|patterns| {
        if let Some(regex) = patterns.get(&pattern) {
            return Ok(regex.clone());
        }
        if patterns.len() == PATTERNS_KEPT {
            patterns.clear();
        }
        // Java puts no limit on backtracking, and the engine counts each place that it tries in a long text.
        let regex = Rc::new(
            RegexBuilder::new(&pattern).backtrack_limit(usize::MAX).delegate_size_limit(LARGEST_PROGRAM).build()?,
        );
        patterns.insert(pattern, regex.clone());
        Ok(regex)
    })
}

/// A Java string as UTF-8.
struct Text {
    id: i64,
    utf8: String,
    /// For each UTF-16 index, the offset of the first character that starts there or later. Empty for ASCII.
    offsets: Vec<usize>,
}

impl Text {
    fn new(id: i64, utf8: String) -> Text {
        let mut offsets = Vec::new();
        if !utf8.is_ascii() {
            for (offset, character) in utf8.char_indices() {
                offsets.extend(&[offset, offset + character.len_utf8()][..character.len_utf16()]);
            }
            offsets.push(utf8.len());
        }
        Text { id, utf8, offsets }
    }

    fn offset_of(&self, index: usize) -> usize {
        self.offsets.get(index).copied().unwrap_or(index).min(self.utf8.len())
    }

    fn index_of(&self, offset: usize) -> i32 {
        let index = self.offsets.partition_point(|&other| other <= offset).checked_sub(1);
        index.unwrap_or(offset) as i32
    }

    /// The start and end of each group in the first match from this index on; -1 for a group that took no part.
    fn find(&self, regex: &Regex, from: usize) -> std::result::Result<Option<Vec<i32>>, Box<Error>> {
        let bounds = |group: Option<fancy_regex::Match>| {
            group.map_or([-1, -1], |group| [self.index_of(group.start()), self.index_of(group.end())])
        };
        let groups = regex.captures_from_pos(&self.utf8, self.offset_of(from))?;
        Ok(groups.map(|groups| groups.iter().flat_map(bounds).collect()))
    }
}

fn find(thread: &Thread, args: Arguments) -> Result<Slot> {
    let regex = compiled(thread.text(args.object(0))?).map_err(|error| thread.illegal_argument(error))?;
    let (string, id, from, groups) = (args.object(1), args.long(2), args.int(3), thread.non_null(args.object(4))?);
    let found = TEXTS.with_borrow_mut(|texts| {
        let known = texts.iter().position(|text| text.id == id).and_then(|position| texts.remove(position));
        texts.truncate(TEXTS_KEPT - 1);
        texts.push_front(known.unwrap_or_else(|| Text::new(id, thread.vm.text(string))));
        texts[0].find(&regex, from as usize)
    });
    let found = found.map_err(|error| thread.throw("java/lang/StackOverflowError", error))?;
    thread.vm.heap.elements(groups).iter().zip(found.iter().flatten()).for_each(|(cell, &bound)| cell.set(bound));
    ok(found.is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_utf16_units() {
        let text = Text::new(1, "é😀b😀".into());
        let regex = Regex::new("(x)?b(.)").unwrap();
        assert_eq!(text.find(&regex, 2).unwrap(), Some(vec![3, 6, -1, -1, 4, 6]));
        assert_eq!(text.find(&regex, 4).unwrap(), None);
    }
}
