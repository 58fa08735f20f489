//! Paths as `file:` URLs have them, which is with slashes even on Windows: `C:\a\b` is `/C:/a/b`.

use std::path::Path;

use crate::os;

/// A folder's ends in a slash. Nothing is escaped.
pub fn slashed(path: &Path, is_folder: bool) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let start = if path.starts_with('/') { "" } else { "/" };
    format!("{start}{path}{}", if is_folder && !path.ends_with('/') { "/" } else { "" })
}

/// The other way round. Windows does not mind slashes, but for the one before a drive.
pub fn unslashed(path: &str) -> &str {
    let rest = path.trim_start_matches('/');
    if os::IS_WINDOWS && rest.get(1..2) == Some(":") { rest } else { path }
}

/// The path in what follows `file:`.
pub fn decoded(url: &str) -> String {
    unslashed(&percent_encoding::percent_decode_str(url).decode_utf8_lossy()).into()
}
