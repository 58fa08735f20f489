//! What the library cannot do with the natives of `java.io.File`.

use std::fs;
use std::path::Path;

use crate::natives::table::{Table, native, ok};
use crate::os;

pub const TABLE: Table = &[(
    super::CLASS,
    &[
        native("roots", |thread, _| ok(thread.new_strings(os::files::roots())?)),
        native("currentFolder", |thread, args| {
            let drive = thread.text(args.object(0))?;
            ok(thread
                .new_string(&std::path::absolute(&drive).map_or(format!("{drive}\\"), |it| it.display().to_string()))?)
        }),
        native("closeWhenUnreachable", |thread, args| {
            ok(thread.vm.open_files.register(thread.non_null(args.object(0))?))
        }),
        native("unguessableNumber", |thread, _| thread.io_result(os::files::unguessable_number())),
        native("createPrivate", |thread, args| {
            let create = if args.get(1) { os::files::create_private_folder } else { os::files::create_private_file };
            thread.io_result(create(thread.text(args.object(0))?.as_ref()))
        }),
        native("isSymbolicLink", |thread, args| ok(Path::new(&thread.text(args.object(0))?).is_symlink())),
        native("renameFile", |thread, args| {
            ok(fs::rename(thread.text(args.object(0))?, thread.text(args.object(1))?).is_ok())
        }),
        native("copyFile", |thread, args| {
            let (source, target) = (thread.text(args.object(0))?, thread.text(args.object(1))?);
            let keep_rights = |()| {
                if args.get(2) { fs::set_permissions(&target, fs::metadata(&source)?.permissions()) } else { Ok(()) }
            };
            thread.io_result(os::files::copy(source.as_ref(), target.as_ref()).and_then(keep_rights))
        }),
    ],
)];
