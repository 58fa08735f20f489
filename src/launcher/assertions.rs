//! Which classes run with `assert` statements on: `-ea`, `-da`, `-esa` and `-dsa`.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assertions {
    pub by_default: bool,
    /// For classes of the bootstrap loader.
    pub by_default_in_system: bool,
    /// Dotted class names, in the order given.
    pub classes: Vec<(String, bool)>,
    /// Dotted package names, in the order given. Each covers its subpackages; the unnamed package is empty.
    pub packages: Vec<(String, bool)>,
}

impl Assertions {
    /// Takes in an option, or returns false if it is not about assertions.
    pub fn accept(&mut self, option: &str) -> bool {
        let (switch, scope) = option.split_once(':').unwrap_or((option, ""));
        let is_on = switch.starts_with("-e");
        match (switch, scope) {
            ("-esa" | "-enablesystemassertions" | "-dsa" | "-disablesystemassertions", "") => {
                self.by_default_in_system = is_on;
            }
            ("-ea" | "-enableassertions" | "-da" | "-disableassertions", _) => match scope.strip_suffix("...") {
                Some(package) => self.packages.push((package.into(), is_on)),
                None if scope.is_empty() => self.by_default = is_on,
                None => self.classes.push((scope.into(), is_on)),
            },
            _ => return false,
        }
        true
    }

    /// The most specific rule for a dotted class name decides, and the last of those.
    pub fn are_on(&self, class: &str, is_system: bool) -> bool {
        if let Some(is_on) = last_rule_for(&self.classes, class) {
            return is_on;
        }
        if !class.contains('.')
            && let Some(is_on) = last_rule_for(&self.packages, "")
        {
            return is_on;
        }
        let mut name = class;
        while let Some((package, _)) = name.rsplit_once('.') {
            if let Some(is_on) = last_rule_for(&self.packages, package) {
                return is_on;
            }
            name = package;
        }
        if is_system { self.by_default_in_system } else { self.by_default }
    }
}

fn last_rule_for(rules: &[(String, bool)], name: &str) -> Option<bool> {
    let (_, is_on) = rules.iter().rfind(|(scope, _)| scope == name)?;
    Some(*is_on)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_most_specific_rule_wins() {
        let mut rules = super::Assertions::default();
        assert!(["-ea:a.b.C", "-da:a.b...", "-ea", "-da:..."].iter().all(|option| rules.accept(option)));
        let classes = ["a.b.C", "a.b.D", "a.b.c.E", "a.bc.F", "Main"];
        assert_eq!(classes.map(|class| rules.are_on(class, false)), [true, false, false, true, false]);
        assert!(!rules.are_on("java.lang.String", true) && !rules.accept("-each"));
    }
}
