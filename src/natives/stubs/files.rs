//! What `java.nio.file.Files` cannot do with `java.io.File`.

use std::fs;

use crate::natives::table::{Table, native};
use crate::os;

pub const TABLE: Table = &[(
    super::CLASS,
    &[native("copyFile", |thread, args| {
        let (source, target) = (thread.text(args.object(0))?, thread.text(args.object(1))?);
        let keep_rights =
            |()| if args.get(2) { fs::set_permissions(&target, fs::metadata(&source)?.permissions()) } else { Ok(()) };
        thread.io_result(os::files::copy(source.as_ref(), target.as_ref()).and_then(keep_rights))
    })],
)];
