//! The options that tune the runtime.

use super::error::LaunchError;
use super::options::{Options, parse_size};
use crate::heap::MAX_BYTES;
use crate::os;
use crate::runtime::Mode;

impl Options {
    /// Takes `option`, if it is one of these.
    pub(super) fn tune(&mut self, option: &str) -> Result<bool, LaunchError> {
        let modes = [("-Xint", Mode::Interpreted), ("-Xmixed", Mode::Mixed), ("-Xcomp", Mode::Compiled)];
        if let Some((_, mode)) = modes.into_iter().find(|&(name, _)| name == option) {
            self.flags.mode = Some(mode);
            return Ok(true);
        }
        let Some(flag) = option.strip_prefix("-XX:") else { return Ok(false) };
        let improper = || LaunchError::new(format!("Improperly specified VM option '{flag}'"));
        let is_on = flag.starts_with('+');
        match flag.split_once('=').unwrap_or((flag.trim_start_matches(['+', '-']), "")) {
            ("PrintCompilation", _) => self.flags.print_compilation = is_on,
            ("SampleRuns", _) => self.flags.sample_runs = is_on,
            ("StressDeoptimization", _) => self.flags.stress_deoptimization = is_on,
            ("Fuel", units) => {
                self.flags.fuel = Some(units.parse().ok().filter(|it| (1..1 << 20).contains(it)).ok_or_else(improper)?);
            }
            ("DisableExplicitGC", _) => self.flags.disable_explicit_gc = is_on,
            ("ExitOnOutOfMemoryError", _) => self.flags.exit_on_out_of_memory = is_on,
            ("MaxMetaspaceSize", size) => self.flags.max_metaspace = Some(parse_size(size).ok_or_else(improper)?),
            ("MaxRAM", size) => self.max_ram = Some(parse_size(size).ok_or_else(improper)?),
            ("MaxRAMPercentage", share) => {
                let share = share.parse().ok().filter(|it: &f64| (0.0..=100.0).contains(it)).ok_or_else(improper)?;
                self.heap_millionths = Some((share * 1e4) as u64);
            }
            ("MaxDirectMemorySize", size) => {
                let bytes = parse_size(size).ok_or_else(improper)?;
                self.properties.insert("sun.nio.MaxDirectMemorySize".into(), bytes.to_string());
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// `-Xmx`, or else a share of the memory: a quarter, unless an option says otherwise.
    pub(super) fn max_heap_bytes(&self) -> u64 {
        let ram = self.max_ram.unwrap_or_else(os::process::usable_memory);
        let share = (ram / 1000).saturating_mul(self.heap_millionths.unwrap_or(250_000)) / 1000;
        let default = share.min(os::address_space::limit() / 4).max(self.initial_heap.unwrap_or(0));
        self.max_heap.unwrap_or(default.next_multiple_of(2 << 20).clamp(2 << 20, MAX_BYTES))
    }
}
