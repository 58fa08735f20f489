//! What a real JDK asks about the VM that it runs on.

use crate::classfile::Constant;
use crate::heap::{Ref, Slot};
use crate::natives::class::optional_string;
use crate::natives::fd;
use crate::natives::reflection::callers;
use crate::natives::system::{nano_time, properties};
use crate::natives::table::{Table, native, nothing_to_do, ok, replace};
use crate::os::{Disposition, Signal};
use crate::runtime::lifecycle::initialization;
use crate::runtime::memory::{allocation, mirror, strings};
use crate::runtime::{Arguments, InitCause, Result, Thread, known};

const RAW_PROPERTIES: &str = "jdk/internal/util/SystemProps$Raw";

pub const TABLE: Table = &[
    (RAW_PROPERTIES, &[native("vmProperties", properties), native("platformProperties", platform_properties)]),
    (
        "jdk/internal/misc/VM",
        &[
            native("initialize", nothing_to_do),
            native("getRuntimeArguments", |thread, _| ok(strings::new_strings(thread, &thread.vm.options.given)?)),
            native("getNanoTimeAdjustment", |thread, args| {
                let nanos = thread.vm.scheduler.date().as_nanos() as i128 - i128::from(args.long(0)) * 1_000_000_000;
                ok(if nanos.abs() >> 32 < 1_000_000_000 { nanos as i64 } else { -1 })
            }),
        ],
    ),
    // Its bytecode takes a way through `java.lang.invoke`, which a small program would load just for this.
    (
        "jdk/internal/access/SharedSecrets",
        &[replace("ensureClassInitialized", |thread, args| {
            ok(initialization::initialize(thread, &mirror::class_of(thread, args.object(0))?, InitCause::Reflection)?)
        })],
    ),
    // There is no archive of shared classes.
    (
        "jdk/internal/misc/CDS",
        &[
            native("isDumpingArchive0|isDumpingClassList0|isSharingEnabled0|needsClassInitBarrier0", |_, _| ok(false)),
            native("getCDSConfigStatus|getRandomSeedForDumping", |_, _| ok(0i64)),
            native("initializeFromArchive", nothing_to_do),
        ],
    ),
    ("jdk/internal/misc/PreviewFeatures", &[native("isPreviewEnabled", |thread, _| ok(thread.vm.options.preview))]),
    (
        "jdk/internal/misc/Signal",
        &[
            native("findSignal0", |thread, args| {
                ok(Signal::named(&strings::text_of(thread, args.object(0))?).map_or(-1, |it| it.0))
            }),
            native("handle0", |thread, args| {
                let wanted = match args.long(1) {
                    0 => Disposition::Default,
                    1 => Disposition::Ignore,
                    _ => Disposition::Deliver,
                };
                ok(thread.vm.scheduler.signals.set(Signal(args.int(0)), wanted).map_or(-1, |before| before as i64))
            }),
            native("raise0", |thread, args| fd::io_result(thread, Signal(args.int(0)).raise())),
        ],
    ),
    ("java/util/concurrent/atomic/AtomicLong", &[native("VMSupportsCS8", |_, _| ok(true))]),
    (
        "jdk/internal/perf/Perf",
        &[
            // A counter that no tool can attach to is just a buffer.
            native("createLong", |thread, _| {
                thread.call_static("java/nio/ByteBuffer", "allocate", "(I)Ljava/nio/ByteBuffer;", &[8.into()])
            }),
            native("highResCounter", |thread, _| ok(nano_time(thread.vm))),
            native("highResFrequency", |_, _| ok(1_000_000_000i64)),
        ],
    ),
    // Without a security manager, all code is privileged.
    (
        "java/security/AccessController",
        &[
            native("getStackAccessControlContext|getInheritedAccessControlContext", |_, _| ok(Ref::NULL)),
            native("getProtectionDomain", |thread, args| {
                ok(mirror::class_of(thread, args.object(0))?.protection_domain.get())
            }),
            native("ensureMaterializedForStackWalk", nothing_to_do),
        ],
    ),
    (
        "java/lang/SecurityManager",
        &[native("getClassContext", |thread, _| {
            ok(mirror::array_of(thread, callers(thread, usize::MAX).into_iter().skip(1).map(Ok))?)
        })],
    ),
    ("java/lang/StringUTF16", &[native("isBigEndian", |_, _| ok(cfg!(target_endian = "big")))]),
    ("java/io/ObjectStreamClass", &[native("initNative", nothing_to_do)]),
];

/// The class has a constant such as `_file_separator_NDX` for the place of each property in the array.
fn platform_properties(thread: &Thread, _: Arguments) -> Result<Slot> {
    let class = known::library_class(thread, RAW_PROPERTIES)?;
    let properties = thread.vm.properties();
    let mut values = vec![Ref::NULL; class.fields().count()];
    for field in class.fields() {
        let Some(name) = field.name().strip_prefix('_').and_then(|name| name.strip_suffix("_NDX")) else { continue };
        if let Some(Constant::Integer(place)) = field.info().constant_value.map(|index| class.file().pool.get(index)) {
            values[place as usize] = optional_string(thread, properties.get(&name.replace('_', ".")).map(|it| &**it))?;
        }
    }
    ok(allocation::new_array_of(thread, &thread.vm.known().string, &values)?)
}
