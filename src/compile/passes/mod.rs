//! The passes. Each takes the graph and leaves a better one, and none knows of another.
//!
//! `RUST_LOG=passes=trace` shows the program's methods before and after each.

mod dead;
mod escape;
pub mod facts;
pub mod fold;
mod hoist;
mod loads;
mod phis;
mod ranges;
mod select;
mod simplify;

use super::ir::{self, Graph};
use super::tiers::Effort;
use crate::runtime::Vm;

/// It says whether it has changed anything.
type Pass = fn(&Vm, &mut Graph) -> bool;

/// How deep objects can be nested in each other, and still all be taken apart.
const ESCAPE_ROUNDS: usize = 4;

pub fn optimize(vm: &Vm, graph: &mut Graph, effort: Effort) {
    show(graph, "building");
    let mut run = |name: &str, pass: Pass| {
        let has_changed = pass(vm, graph);
        if has_changed {
            graph.apply_replacements();
            show(graph, name);
        }
        has_changed
    };
    let mut has_news = run("phis", phis::run);
    if effort == Effort::Quick {
        run("dead", dead::run);
        return;
    }
    has_news |= run("loads", loads::run);
    // The builder has simplified each node as it made it, so that is done again only if there is news.
    for round in 0..ESCAPE_ROUNDS {
        if has_news {
            run("simplify", simplify::run);
            run("phis", phis::run);
        }
        has_news = round + 1 < ESCAPE_ROUNDS && run("escape", escape::run);
        if !has_news {
            break;
        }
        run("phis", phis::run);
        run("loads", loads::run);
    }
    has_news = run("hoist", hoist::run);
    if has_news {
        run("loads", loads::run);
    }
    has_news |= run("ranges", ranges::run);
    if has_news {
        run("simplify", simplify::run);
        run("phis", phis::run);
    }
    run("dead", dead::run);
    // The branch that it takes away may have been a phi's last use, and emission counts on each having one.
    if run("select", select::run) {
        run("dead", dead::run);
    }
}

fn show(graph: &Graph, pass: &str) {
    let method = &graph.levels[0].code.method;
    if log::max_level() == log::Level::Trace {
        let target = if method.class().is_library() { "library::passes" } else { "passes" };
        log::trace!(target: target, "{} after {pass}\n{graph}", method.source_name());
    }
    if cfg!(debug_assertions) {
        ir::check(graph, pass);
    }
}
