//! `--only`: which classes the views show.

use std::cell::Cell;

pub struct Filter {
    /// Each with whether it has matched a class yet.
    patterns: Vec<(String, Cell<bool>)>,
}

impl Filter {
    pub fn new(patterns: &[String]) -> Filter {
        Filter { patterns: patterns.iter().map(|pattern| (pattern.clone(), Cell::new(false))).collect() }
    }

    /// `class` is as `Class.getName` gives it. An array class goes with its element.
    pub fn hides(&self, class: &str) -> bool {
        let element = class.strip_suffix(';').and_then(|array| array.split_once('L')).map_or(class, |it| it.1);
        let mut is_hidden = !self.patterns.is_empty();
        for (_, has_matched) in self.patterns.iter().filter(|(pattern, _)| matches(pattern, element)) {
            has_matched.set(true);
            is_hidden = false;
        }
        is_hidden
    }

    /// The patterns that nothing has matched, which are probably mistyped.
    pub fn unmatched(&self) -> impl Iterator<Item = &str> {
        self.patterns.iter().filter(|(_, has_matched)| !has_matched.get()).map(|(pattern, _)| pattern.as_str())
    }
}

/// A `*` stands for any text. A class's name also covers the classes nested in it, and a package's name its classes.
fn matches(pattern: &str, class: &str) -> bool {
    let ends = class.match_indices(['$', '/']).map(|(end, _)| end).chain([class.len()]);
    let is_package = class.strip_prefix(pattern).is_some_and(|rest| rest.starts_with('.'));
    is_package || ends.into_iter().any(|end| matches_whole(pattern, &class[..end]))
}

fn matches_whole(pattern: &str, text: &str) -> bool {
    let Some((head, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, tail) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(head).and_then(|text| text.strip_suffix(tail));
    between.and_then(|text| middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1))).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_covers_nested_classes_and_arrays_but_no_namesakes() {
        let filter = Filter::new(&["com.shop.*", "Main", "org.lib", "*Test", "a*b*c", "Typo"].map(String::from));
        for shown in ["com.shop.db.Row", "Main", "Main$1", "[[LMain;", "org.lib.A", "p.CartTest$Inner", "a.b.c"] {
            assert!(!filter.hides(shown), "{shown}");
        }
        for hidden in ["com.shopping.Row", "Mainly", "p.Main", "[I", "org.library.A", "p.Tests", "a.c"] {
            assert!(filter.hides(hidden), "{hidden}");
        }
        assert_eq!(filter.unmatched().collect::<Vec<_>>(), ["Typo"]);
    }
}
