//! `--trace`: one JSON object for each moment, written as it comes.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use serde_json::{Map, Value as Json, json};

use super::disassemble;
use super::names::Names;
use super::output::Output;
use super::places::Contents;
use super::searches::{Missing, NearMiss};
use super::story::{Fact, Moment};
use super::text::decimal;
use super::warnings::Warning;
use super::warnings::linkage::Diagnosis;
use super::warnings::races::DataRace;
use crate::classfile::{Constant, MemberKind};
use crate::explain::events::{
    Access, Class, Collection, Exception, InitCause, LoadReason, Member, Objects, Site, Subject, Value, Waiting, What,
};

pub struct Trace {
    output: Output,
    count: u64,
}

impl Trace {
    pub fn new(mut output: Output) -> Trace {
        output.write(format_args!("{}\n", json!({"event": "start", "format": 1})));
        Trace { output, count: 0 }
    }

    pub fn write(&mut self, moment: &Moment, names: &mut Names) {
        let (event, class, details) = match &moment.fact {
            Fact::Event(what) => match event(what, names) {
                Some((event, details)) => (event, what.subject(), details),
                None => return,
            },
            Fact::Warning(warning) => {
                let (class, details) = warning_details(warning, names);
                // These two explain an error that is thrown anyway.
                let event = match warning {
                    Warning::HiddenMember { .. } => "hidden_member",
                    Warning::Unlinkable(_) => "linkage_error",
                    _ => "warning",
                };
                (event, class, details)
            }
            Fact::Missing(missing) => ("not_found", None, failed_search(missing, names)),
            Fact::FullHeap(heap) => {
                let largest =
                    heap.largest.iter().map(|it| json!({"class": it.class.name, "count": it.count, "bytes": it.bytes}));
                (
                    "out_of_memory",
                    None,
                    json!({"wanted": heap.wanted.name, "bytes": heap.bytes, "largest": largest.collect::<Json>()}),
                )
            }
            Fact::Copied(copied) => {
                let name = &copied.name;
                let loader = names.loader(&copied.user.loader);
                let user = &copied.user.name;
                let details =
                    json!({"class": name, "loader": loader, "reason": "constant", "user": user, "inferred": true});
                ("no_init", None, details)
            }
        };
        self.count += 1;
        let head = json!({"seq": self.count, "thread": &*moment.thread.name, "event": event});
        let class = class.map(|class| json!({"class": class.name, "loader": names.loader(&class.loader)}));
        let at = moment.at.as_ref().map(|at| json!({"at": site(at)}));
        let detour =
            moment.detour.as_ref().map(|it| json!({"through_hidden": true, "shown_at": it.from.as_ref().map(site)}));
        let parts = [Some(head), class, Some(details), at, detour].into_iter().flatten();
        let fields: Map<_, _> =
            parts.flat_map(|part| if let Json::Object(fields) = part { fields } else { Map::new() }).collect();
        self.output.write(format_args!("{}\n", Json::Object(fields)));
    }

    pub fn finish(self) -> io::Result<()> {
        self.output.finish()
    }
}

fn event(what: &What, names: &mut Names) -> Option<(&'static str, Json)> {
    Some(match what {
        What::Ask { name, loader, .. } => ("ask", json!({"class": name, "loader": names.loader(loader)})),
        What::Load { source, reason, wanted_at, .. } => {
            let (reason, wanted_by) = load_reason(reason);
            let wanted_at = wanted_at.as_ref().map(site);
            ("load", json!({"source": source, "reason": reason, "wanted_by": wanted_by, "wanted_at": wanted_at}))
        }
        What::Transform { name, agent } => ("transform", json!({"name": name.replace('/', "."), "agent": agent})),
        What::Verify { .. } => ("verify", Json::Null),
        What::Prepare { fields, .. } => {
            let fields: Map<_, _> = fields.iter().map(|(name, it)| (name.clone(), value(it, names))).collect();
            ("prepare", json!({"fields": fields}))
        }
        What::Resolve { class, index } => {
            let file = class.file.as_deref()?;
            let kind = match file.pool.get(*index) {
                Constant::Class(_) => "class",
                Constant::Member(member) if member.kind == MemberKind::Field => "field",
                Constant::Member(_) => "method",
                _ => "constant",
            };
            ("resolve", json!({"kind": kind, "target": disassemble::constant(file, *index)}))
        }
        What::InitBegin { cause, .. } => ("init_begin", json!({"cause": cause_name(*cause)})),
        What::Clinit { .. } => ("clinit", Json::Null),
        What::StaticWrite { field, old, new, .. } => {
            ("static_write", json!({"field": field, "old": value(old, names), "new": value(new, names)}))
        }
        What::InitReenter { cause, .. } => ("init_reenter", json!({"cause": cause_name(*cause)})),
        What::InitWait { owner, .. } => ("init_wait", json!({"owner": &*owner.name})),
        What::InitEnd { .. } => ("init_end", Json::Null),
        What::InitError { exception, .. } => ("init_error", thrown(exception)),
        What::NoInit { reason, .. } => ("no_init", json!({"reason": snake_case(reason)})),
        What::Gc(gc) => ("gc", collection(gc)),
        What::MetaspaceFull { bytes, classes, .. } => ("metaspace_full", json!({"bytes": bytes, "classes": classes})),
        What::Unload { .. } => ("unload", Json::Null),
        What::Compile { method, descriptor, reason, bytecode_bytes, machine_bytes, .. } => (
            "compile",
            json!({
                "method": method, "descriptor": descriptor, "reason": snake_case(reason),
                "bytecode_bytes": bytecode_bytes, "machine_bytes": machine_bytes,
            }),
        ),
        What::Uncaught { exception } => ("uncaught", thrown(exception)),
        What::LaunchError { message } => ("launch_error", json!({"message": message})),
        What::Exit { status, cause } => ("exit", json!({"status": status, "cause": snake_case(cause)})),
        _ => return None,
    })
}

/// With the class that wanted it.
fn load_reason(reason: &LoadReason) -> (&'static str, Option<String>) {
    match reason {
        LoadReason::MainClass => ("main_class", None),
        LoadReason::Supertype(class) => ("supertype", Some(class.replace('/', "."))),
        LoadReason::Verifier(class) => ("verifier", Some(class.replace('/', "."))),
        LoadReason::Resolution => ("resolution", None),
        LoadReason::Request => ("request", None),
    }
}

fn failed_search(missing: &Missing, names: &mut Names) -> Json {
    let (reason, wanted_by) = load_reason(&missing.reason);
    let asked: Vec<String> = missing.asked.iter().map(|(loader, _)| names.loader(loader)).collect();
    let searched: Json = missing.places().map(|place| path(&place.path)).collect();
    let absent = missing.places().filter(|place| matches!(place.contents, Contents::Missing));
    let absent: Json = absent.map(|place| path(&place.path)).collect();
    let near_miss = |near_miss: &NearMiss| match near_miss {
        NearMiss::Beside(jar) => json!({"place": path(jar)}),
        NearMiss::Namesake { place, class } => json!({"place": path(place), "class": class}),
        NearMiss::Unasked(loader) => json!({"loader": names.loader(loader)}),
        NearMiss::Slashes => json!({"class": missing.name.replace('/', ".")}),
    };
    json!({
        "class": missing.name, "loader": asked.first(), "exception": format!("java.lang.{}", missing.error),
        "reason": reason, "wanted_by": wanted_by, "asked": asked, "searched": searched, "absent": absent,
        "near": missing.near_misses.iter().map(near_miss).collect::<Json>(),
    })
}

fn collection(gc: &Collection) -> Json {
    json!({
        "bytes_before": gc.bytes_before,
        "bytes_after": gc.bytes_after,
        "cause": snake_case(&gc.cause),
        "freed": counts_by_name(&gc.harvest.freed),
        "pause": snake_case(&gc.pause),
        "promoted": counts_by_name(&gc.promoted),
    })
}

/// Classes of one name are added up.
fn counts_by_name(objects: &Objects) -> BTreeMap<&str, u64> {
    let mut counts = BTreeMap::<&str, u64>::new();
    for (class, count) in &objects.counts {
        *counts.entry(&class.name).or_default() += count;
    }
    counts
}

fn path(path: &Path) -> Json {
    path.display().to_string().into()
}

fn warning_details<'a>(warning: &'a Warning, names: &mut Names) -> (Option<&'a Class>, Json) {
    match warning {
        Warning::Overwritten { class, field, stored_at, .. } => {
            (Some(class), json!({"kind": "overwritten", "field": field, "stored_at": site(stored_at)}))
        }
        Warning::ReadTooEarly { class, field, read_at, value: read, .. } => {
            let read_at = site(read_at);
            let read = value(read, names);
            (Some(class), json!({"kind": "read_too_early", "field": field, "read_at": read_at, "value": read}))
        }
        Warning::InitCycle(cycle) => {
            let links = cycle.links.iter().map(|it| json!({"class": it.class.name, "at": it.at.as_ref().map(site)}));
            (Some(&cycle.links[0].class), json!({"kind": "init_cycle", "cycle": links.collect::<Json>()}))
        }
        Warning::DataRace(DataRace { race, poll }) => {
            let access = |it: &Access| json!({"thread": &*it.thread.name, "write": it.is_write, "at": site(&it.at)});
            let accesses: Json = race.accesses.iter().map(access).collect();
            let mut details = json!({"kind": "data_race", "accesses": accesses, "in_loop": poll.is_some()});
            match &race.subject {
                Subject::Field { class, name } => {
                    details["field"] = json!(name);
                    (Some(class), details)
                }
                Subject::Element { array, index } => {
                    details["array"] = json!(array);
                    details["index"] = json!(index);
                    (None, details)
                }
            }
        }
        Warning::Stuck { waits, is_final } => {
            (None, json!({"kind": "stuck", "final": is_final, "waits": waits.iter().map(waiting).collect::<Json>()}))
        }
        Warning::Unlinkable(diagnosis) => {
            let Diagnosis { asker, answerer, member, flaw, instead } = &**diagnosis;
            let member_of = |it: &Member| json!({"name": it.name, "descriptor": it.descriptor});
            let details = json!({
                "exception": format!("java.lang.{}", diagnosis.error()), "flaw": snake_case(flaw),
                "source": answerer.source.as_deref().map(path), "member": member.as_ref().map(member_of),
                "asker": asker.class.name, "asker_source": asker.source.as_deref().map(path),
                "instead": instead.iter().map(member_of).collect::<Json>(),
            });
            (Some(&answerer.class), details)
        }
        Warning::InitDeadlock(waiters) => {
            let cycle = waiters
                .iter()
                .map(|it| json!({"thread": &*it.thread.name, "class": it.class.name, "owner": &*it.owner.name}));
            (waiters.first().map(|it| &it.class), json!({"kind": "init_deadlock", "cycle": cycle.collect::<Json>()}))
        }
        Warning::FailedEarlier { class, exception } => {
            let name = &exception.class;
            let failed_at = exception.frames.first().map(site);
            (
                Some(class),
                json!({"kind": "failed_earlier", "exception": name, "message": exception.message, "failed_at": failed_at}),
            )
        }
        Warning::SameName { name, loaders } => {
            let loaders = loaders.each_ref().map(|loader| names.loader(loader));
            (None, json!({"kind": "same_name", "class": name, "loader": loaders[0], "loaders": loaders}))
        }
        Warning::Shadowed { class, used, hidden } => {
            (Some(class), json!({"kind": "shadowed", "used": path(used), "hidden": path(hidden)}))
        }
        Warning::HiddenMember { class, name, descriptor, used, hidden } => {
            (Some(class), json!({"member": name, "descriptor": descriptor, "used": path(used), "hidden": path(hidden)}))
        }
    }
}

fn waiting(Waiting { thread, at, call, awaited, .. }: &Waiting) -> Json {
    let mut kind = snake_case(awaited);
    kind.truncate(kind.find(['(', ' ']).unwrap_or(kind.len()));
    let call = call.as_ref().map(|(class, method)| format!("{class}.{method}"));
    json!({"thread": &*thread.name, "for": kind, "in": call, "at": at.as_ref().map(site)})
}

/// The instructions keep their own spelling.
pub fn cause_name(cause: InitCause) -> String {
    snake_case(&cause).replace("_static", "static")
}

fn snake_case(variant: &impl std::fmt::Debug) -> String {
    let mut name = String::new();
    for letter in format!("{variant:?}").chars() {
        name.extend((letter.is_uppercase() && !name.is_empty()).then_some('_'));
        name.push(letter.to_ascii_lowercase());
    }
    name
}

fn thrown(exception: &Exception) -> Json {
    json!({"exception": exception.class, "message": exception.message})
}

fn site(site: &Site) -> Json {
    json!({"class": site.class.name, "method": site.method_name(), "file": site.source_file(), "line": site.line()})
}

fn value(value: &Value, names: &mut Names) -> Json {
    // JSON has no NaN and no infinities.
    let number = |text: String| serde_json::from_str(&text).unwrap_or(Json::String(text));
    match value {
        Value::Null => Json::Null,
        Value::Boolean(truth) => json!(truth),
        Value::Char(unit) => json!(String::from_utf16_lossy(&[*unit])),
        Value::Integer(integer) => json!(integer),
        Value::Float(float) => number(decimal(*float)),
        Value::Double(double) => number(decimal(*double)),
        Value::String(units) => json!(String::from_utf16_lossy(units)),
        Value::Object(object) => json!({"class": &*object.class, "id": names.number(object)}),
    }
}
