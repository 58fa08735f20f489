//! Runs the program under one seed after another, each in a process of its own, on all processors.

use std::collections::BTreeMap;
use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use super::verdict::{self, Verdict};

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

pub struct Runner {
    pub executable: PathBuf,
    pub arguments: Vec<String>,
    /// The file with every run's standard input. Without one, that is empty.
    pub input: Option<PathBuf>,
}

impl Runner {
    /// Runs the seeds from 1 to `count`. `hear` gets each run as it ends, and is called now and then without one. It
    /// returns the last seed that is still wanted, and the runs of higher ones are killed.
    pub fn run_all(&self, count: u64, mut hear: impl FnMut(Option<Run>) -> u64) -> io::Result<()> {
        let processors = crate::os::processors();
        let (sender, receiver) = mpsc::channel();
        let mut running = Running::default();
        let mut next = 1;
        let mut last = count;
        while next <= last || !running.0.is_empty() {
            while next <= last && running.0.len() < processors {
                running.0.insert(next, self.start(next, sender.clone())?);
                next += 1;
            }
            let run = match receiver.recv_timeout(TICK) {
                Ok((seed, output)) => running.finish(seed, output)?,
                Err(_) => None,
            };
            last = last.min(hear(run));
            drop(Running(running.0.split_off(&last.saturating_add(1))));
        }
        Ok(())
    }

    /// A thread of its own reads the output, and sends it with the seed.
    fn start(&self, seed: u64, sender: Sender<(u64, io::Result<Output>)>) -> io::Result<Child> {
        let (reader, writer) = io::pipe()?;
        std::thread::Builder::new().spawn(move || sender.send((seed, Output::read(reader))))?;
        let input = self.input.as_ref().map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from);
        Command::new(&self.executable)
            .arg(format!("-XX:ExploredSeed={seed}"))
            .args(&self.arguments)
            .stdin(input)
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()
    }
}

/// Processes by their seeds. Dropping this kills them.
#[derive(Default)]
struct Running(BTreeMap<u64, Child>);

impl Running {
    /// None for a run that has been killed.
    fn finish(&mut self, seed: u64, output: io::Result<Output>) -> io::Result<Option<Run>> {
        let Some(mut child) = self.0.remove(&seed) else { return Ok(None) };
        let status = child.wait()?.code();
        let mut output = output?;
        let verdict = Verdict::take_from(&mut output.bytes);
        Ok(Some(Run { seed, status, output, verdict }))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        for child in self.0.values_mut() {
            // It may have ended by itself.
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

impl Output {
    fn read(mut reader: impl Read) -> io::Result<Output> {
        let mut bytes = Vec::new();
        let mut left_out = DefaultHasher::new();
        let mut piece = [0; 8192];
        while !bytes.ends_with(verdict::END) {
            match reader.read(&mut piece) {
                Ok(0) => break,
                Ok(count) => bytes.extend(&piece[..count]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
            if bytes.len() > 3 * KEPT_BYTES {
                left_out.write(bytes.drain(KEPT_BYTES..2 * KEPT_BYTES).as_slice());
            }
        }
        Ok(Output { bytes, digest: left_out.finish() })
    }
}
