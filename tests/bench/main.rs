//! `make bench`: times the programs of this folder on Cortado and on its peers, taking turns in one run.

#[allow(dead_code, unused_imports, unused_macros, reason = "the tests use the rest")]
#[path = "../suite/support.rs"]
mod support;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

const RUNS: usize = 3;
/// This program measures start-up: by the clock, more often, and outside the mean.
const START_UP: &str = "Hello";
const START_UP_RUNS: usize = 20;

/// A name and a command line.
type Vm = (String, Vec<String>);

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let sources = support::root().join("tests/bench/programs");
    let (folder, vms) = (support::built(&sources, 17), vms());
    let names = support::children(&sources).into_iter().map(|file| support::file_name(&file).replace(".java", ""));

    println!("Best CPU time of {RUNS} runs, peak memory, and how many times as fast Cortado is.\n");
    print_row("program", vms.iter().map(|(name, _)| name.clone()));
    let mut logarithms = vec![Vec::new(); vms.len()];
    for program in names.filter(|name| wanted.is_empty() || wanted.contains(name)) {
        let results = compare(&program, &folder, &vms);
        let ratios = results.iter().map(|(seconds, _)| seconds / results[0].0);
        let cells = results.iter().zip(ratios.clone());
        print_row(
            &program,
            cells.map(|((seconds, memory), ratio)| format!("{seconds:.4} s {memory:4.0} MiB {ratio:5.2}x")),
        );
        if program != START_UP {
            logarithms.iter_mut().zip(ratios).for_each(|(column, ratio)| column.push(ratio.ln()));
        }
    }
    let mean = |column: &Vec<f64>| (column.iter().sum::<f64>() / column.len() as f64).exp();
    print_row("geometric mean", logarithms.iter().map(|column| format!("{:.2}x", mean(column))));
    println!("\n{START_UP} is the median wall time of {START_UP_RUNS} runs, and not in the mean.");
}

fn print_row(name: &str, cells: impl Iterator<Item = String>) {
    println!("{name:<14}{}", cells.map(|cell| format!("{cell:>27}")).collect::<String>());
}

fn vms() -> Vec<Vm> {
    let java = |home: &Path, option: &str| vec![home.join("bin/java").display().to_string(), option.to_owned()];
    let jdk = support::jdk(25).expect("the peer is JDK 25: install it, or set JDK25_HOME");
    let cortado = env!("CARGO_BIN_EXE_cortado");
    let mut vms = vec![
        ("cortado".into(), vec![cortado.into()]),
        ("cortado --jdk (25)".into(), vec![cortado.into(), "--jdk".into(), jdk.display().to_string()]),
        ("java -Xint (25)".into(), java(&jdk, "-Xint")),
        ("java (25)".into(), java(&jdk, "-Xmixed")),
    ];
    let homes = support::RELEASES.into_iter().rev().filter_map(|release| Some((release, support::jdk(release)?)));
    let zero = homes.into_iter().find(|(_, home)| home.join("lib/zero").is_dir());
    vms.extend(zero.map(|(release, home)| (format!("java -zero ({release})"), java(&home, "-zero"))));
    vms
}

/// For each VM, the seconds and the peak memory in MiB.
fn compare(program: &str, folder: &Path, vms: &[Vm]) -> Vec<(f64, f64)> {
    let mut samples = vec![Vec::new(); vms.len()];
    let mut expected = None;
    for _ in 0..if program == START_UP { START_UP_RUNS } else { RUNS } {
        for ((name, line), samples) in vms.iter().zip(&mut samples) {
            let arguments = [&line[1..], &["-cp".into(), "classes".into(), program.into()]].concat();
            let mut command = support::command("time", folder);
            let output = command.args(["-f", "%U %S %M", &line[0]]).args(&arguments).output();
            let output = output.expect("the benchmarks need GNU time");
            let report = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success(), "{program} fails on {name}: {report}");
            assert_eq!(*expected.get_or_insert_with(|| output.stdout.clone()), output.stdout, "{program} on {name}");
            let figures: Vec<f64> = report.lines().last().unwrap().split(' ').map(|it| it.parse().unwrap()).collect();
            let seconds = match program {
                // By itself, because starting `time` takes a good part of what Cortado does.
                START_UP => wall_time(support::command(&line[0], folder).args(&arguments)),
                _ => figures[0] + figures[1],
            };
            samples.push((seconds, figures[2] / 1024.0));
        }
    }
    let summary = |mut samples: Vec<(f64, f64)>| {
        samples.sort_by(|one, other| one.0.total_cmp(&other.0));
        let peak = samples.iter().map(|sample| sample.1).fold(0.0, f64::max);
        (samples[if program == START_UP { samples.len() / 2 } else { 0 }].0, peak)
    };
    samples.into_iter().map(summary).collect()
}

fn wall_time(command: &mut Command) -> f64 {
    let start = Instant::now();
    assert!(command.output().unwrap().status.success());
    start.elapsed().as_secs_f64()
}
