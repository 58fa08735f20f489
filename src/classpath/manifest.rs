//! The main section of a jar's `META-INF/MANIFEST.MF`.

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    attributes: Vec<(String, String)>,
    /// The last line, if it has no line break after it. `java` silently drops such a line, and so does Cortado.
    pub unterminated: Option<String>,
    /// The first line that is no attribute, for which `java -jar` refuses the whole jar.
    pub malformed: Option<String>,
    /// The rest of the file, which is about single packages and files.
    sections: String,
}

impl Manifest {
    pub fn parse(mut bytes: &[u8]) -> Manifest {
        let mut manifest = Manifest::default();
        let text = |line: &[u8]| String::from_utf8_lossy(line).into_owned();
        // Lines are folded at 72 bytes, even in the middle of a character, so they are joined before they are decoded.
        let mut lines: Vec<Vec<u8>> = Vec::new();
        while !bytes.is_empty() {
            let Some(end) = bytes.iter().position(|byte| matches!(byte, b'\r' | b'\n')) else {
                manifest.unterminated = Some(text(bytes));
                // If it continues a line, that one is unterminated too.
                if bytes.starts_with(b" ") {
                    lines.pop();
                }
                break;
            };
            match (&bytes[..end], lines.last_mut()) {
                ([], _) => {
                    manifest.sections = text(bytes).to_ascii_lowercase();
                    break;
                }
                ([b' ', rest @ ..], Some(last)) => last.extend(rest),
                (line, _) => lines.push(line.to_vec()),
            }
            let break_length = if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
            bytes = &bytes[end + break_length..];
        }
        let is_name =
            |name: &str| !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it));
        for line in lines.iter().map(|line| text(line)) {
            match line.split_once(": ").filter(|(name, _)| is_name(name)) {
                Some((name, value)) => manifest.attributes.push((name.into(), value.into())),
                None => manifest.malformed = manifest.malformed.or(Some(line)),
            }
        }
        manifest
    }

    /// Something in it that only a JDK's class loaders honour.
    pub fn special(&self) -> Option<&'static str> {
        if self.sections.contains("\nsealed:") {
            return Some("Sealed");
        }
        ["Sealed", "Add-Exports", "Add-Opens", "Multi-Release"].into_iter().find(|name| self.get(name).is_some())
    }

    /// An attribute's value. Case does not matter in its name, and the last of several wins.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().rev().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }
}
