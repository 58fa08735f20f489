//! Runs the program under one seed after another, each in a process of its own, on all processors.

use std::collections::BTreeMap;
use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, mpsc};
use std::time::Duration;

use super::verdict::Verdict;

/// Of a long output, only so much of its start and of its end is kept.
const KEPT_BYTES: usize = 256 << 10;
const TICK: Duration = Duration::from_millis(50);

pub struct Run {
    pub seed: u64,
    /// None if a signal has ended it.
    pub status: Option<i32>,
    pub output: Output,
    /// None if the VM has not got that far.
    pub verdict: Option<Verdict>,
}

/// Standard output and error, in one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Output {
    pub bytes: Vec<u8>,
    /// Of what is left out of the middle.
    digest: u64,
}

pub struct Runner<'a> {
    pub executable: PathBuf,
    pub arguments: &'a [String],
    /// The file with every run's standard input. Without one, that is empty.
    pub input: Option<&'a Path>,
}

struct Work {
    next: u64,
    last: u64,
    /// By seed.
    running: BTreeMap<u64, Child>,
}

impl Runner<'_> {
    /// Runs the seeds from 1 to `count`. `hear` gets each run as it ends, and is called now and then without one. It
    /// returns the last seed that is still wanted, and the runs of higher ones are killed.
    pub fn run_all(&self, count: u64, mut hear: impl FnMut(Option<Run>) -> u64) -> io::Result<()> {
        let work = Mutex::new(Work { next: 1, last: count, running: BTreeMap::new() });
        let (sender, receiver) = mpsc::channel();
        std::thread::scope(|scope| {
            for sender in vec![sender; std::thread::available_parallelism().map_or(1, usize::from)] {
                let runs = std::iter::from_fn(|| self.run_next(&work).transpose());
                scope.spawn(move || runs.into_iter().try_for_each(|run| sender.send(run).map_err(drop)));
            }
            let mut outcome = Ok(());
            loop {
                let last = match receiver.recv_timeout(TICK) {
                    Ok(Ok(run)) if run.seed <= lock(&work).last => hear(Some(run)),
                    Ok(Ok(_)) | Err(mpsc::RecvTimeoutError::Timeout) => hear(None),
                    Ok(Err(error)) => {
                        outcome = Err(error);
                        0
                    }
                    Err(mpsc::RecvTimeoutError::Disconnected) => return outcome,
                };
                lock(&work).stop_after(last);
            }
        })
    }

    fn run_next(&self, work: &Mutex<Work>) -> io::Result<Option<Run>> {
        let Some(seed) = lock(work).take_seed() else { return Ok(None) };
        let (reader, writer) = io::pipe()?;
        let input = self.input.map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from);
        let child = Command::new(&self.executable)
            .arg(format!("-XX:ExploredSeed={seed}"))
            .args(self.arguments)
            .stdin(input)
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        lock(work).add(seed, child);
        let output = Output::read(reader);
        let mut child = lock(work).running.remove(&seed).expect("only its own worker removes a run");
        let status = child.wait()?.code();
        let mut output = output?;
        let verdict = Verdict::take_from(&mut output.bytes);
        Ok(Some(Run { seed, status, output, verdict }))
    }
}

fn lock(work: &Mutex<Work>) -> MutexGuard<'_, Work> {
    work.lock().expect("no worker panics")
}

impl Work {
    fn take_seed(&mut self) -> Option<u64> {
        self.next += 1;
        Some(self.next - 1).filter(|&seed| seed <= self.last)
    }

    fn add(&mut self, seed: u64, child: Child) {
        self.running.insert(seed, child);
        self.stop_after(self.last);
    }

    fn stop_after(&mut self, last: u64) {
        self.last = self.last.min(last);
        for (_, child) in self.running.iter_mut().filter(|&(&seed, _)| seed > self.last) {
            // It may have ended by itself.
            let _ = child.kill();
        }
    }
}

impl Output {
    fn read(mut reader: impl Read) -> io::Result<Output> {
        let mut bytes = Vec::new();
        let mut left_out = DefaultHasher::new();
        while reader.by_ref().take(KEPT_BYTES as u64).read_to_end(&mut bytes)? > 0 {
            if bytes.len() > 3 * KEPT_BYTES {
                left_out.write(bytes.drain(KEPT_BYTES..2 * KEPT_BYTES).as_slice());
            }
        }
        Ok(Output { bytes, digest: left_out.finish() })
    }
}
