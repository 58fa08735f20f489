//! What the library cannot do with the natives of `java.io.File`.

use std::fs;
use std::path::Path;

use crate::natives::fd;
use crate::natives::table::{Table, native, ok};
use crate::os;
use crate::runtime::memory::strings;

pub const TABLE: Table = &[(
    super::CLASS,
    &[
        native("roots", |thread, _| ok(strings::new_strings(thread, os::files::roots())?)),
        native("currentFolder", |thread, args| {
            let drive = strings::text_of(thread, args.object(0))?;
            ok(strings::new_string(
                thread,
                &std::path::absolute(&drive).map_or(format!("{drive}\\"), |it| it.display().to_string()),
            )?)
        }),
        native("closeWhenUnreachable", |thread, args| {
            ok(thread.vm.open_files.register(thread.non_null(args.object(0))?))
        }),
        native("unguessableNumber", |thread, _| fd::io_result(thread, os::files::unguessable_number())),
        native("createPrivate", |thread, args| {
            let create = if args.get(1) { os::files::create_private_folder } else { os::files::create_private_file };
            fd::io_result(thread, create(strings::text_of(thread, args.object(0))?.as_ref()))
        }),
        native("isSymbolicLink", |thread, args| ok(Path::new(&strings::text_of(thread, args.object(0))?).is_symlink())),
        native("renameFile", |thread, args| {
            ok(fs::rename(strings::text_of(thread, args.object(0))?, strings::text_of(thread, args.object(1))?).is_ok())
        }),
        native("copyFile", |thread, args| {
            let source = strings::text_of(thread, args.object(0))?;
            let target = strings::text_of(thread, args.object(1))?;
            let keep_rights = |()| {
                if args.get(2) { fs::set_permissions(&target, fs::metadata(&source)?.permissions()) } else { Ok(()) }
            };
            fd::io_result(thread, os::files::copy(source.as_ref(), target.as_ref()).and_then(keep_rights))
        }),
    ],
)];
