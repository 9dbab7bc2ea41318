//! What a job may use: memory, time, threads and child processes.

pub mod child;
pub mod cleanup;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::text;

/// Limits on a job. Parallel work runs on the current [rayon](https://docs.rs/rayon) thread pool.
///
/// ```
/// use superpiece::{ErrorKind, Options, View};
///
/// let options = Options::default().max_memory(1 << 20);
/// let error = superpiece::table(&"N".parse()?, &View::radius(10_000)?, &options).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Limit);
/// # Ok::<(), superpiece::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    max_memory: Option<u64>,
    timeout: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self { max_memory: None, timeout: Duration::from_secs(60) }
    }
}

impl Options {
    /// Refuses a search that would need more than `bytes`. The default is three quarters of the free memory.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = Some(bytes);
        self
    }

    /// Gives up a proof or a discovery as undecided after this long. The default is 60 seconds.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    pub(crate) fn deadline(&self) -> Deadline {
        Deadline::after(self.timeout)
    }

    pub(crate) fn memory(&self) -> u128 {
        static FREE: OnceLock<u64> = OnceLock::new();
        self.max_memory.unwrap_or_else(|| *FREE.get_or_init(free_memory) / 4 * 3).into()
    }

    /// Checks an estimate against the budget before the memory is taken.
    pub(crate) fn afford(&self, bytes: u128, purpose: impl FnOnce() -> String) -> Result<()> {
        if bytes <= self.memory() {
            return Ok(());
        }
        let (needed, limit) = (text::bytes(bytes), text::bytes(self.memory()));
        Err(Error::limit(format!("{} needs about {needed} of memory; the limit is {limit}", purpose()))
            .help("choose a smaller window or board, or raise --max-memory"))
    }
}

/// What the machine, its container and the process's own limits leave free.
fn free_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // A container's page cache counts as used, but the kernel gives it back on demand.
    let container = system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    #[cfg(unix)]
    let process = rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(unix))]
    let process = None;
    let known = [Some(system.available_memory()), container, process].into_iter().flatten();
    known.filter(|&bytes| bytes > 0).min().unwrap_or(u64::MAX)
}

/// The moment at which a job gives up.
#[derive(Clone, Copy, Debug)]
pub struct Deadline {
    started: Instant,
    allowed: Duration,
}

impl Deadline {
    pub fn after(allowed: Duration) -> Self {
        Self { started: Instant::now(), allowed }
    }

    pub fn remaining(self) -> Duration {
        self.allowed.saturating_sub(self.started.elapsed())
    }

    pub fn check(self) -> Result<()> {
        if self.remaining().is_zero() { Err(self.expired()) } else { Ok(()) }
    }

    pub fn expired(self) -> Error {
        Error::undecided(format!("no answer within {} s", self.allowed.as_secs_f64())).help("raise --timeout")
    }
}

/// Does `work` on each job, at most `workers` at a time, and returns the results in order or the first failure.
///
/// Unlike a rayon iterator, a waiting worker never starts a second job, so `workers` bounds the memory in use.
pub fn each<J: Sync, R: Send>(jobs: &[J], workers: usize, work: impl Fn(&J) -> Result<R> + Sync) -> Result<Vec<R>> {
    let workers = workers.min(jobs.len()).min(rayon::current_num_threads());
    if workers <= 1 {
        return jobs.iter().map(work).collect();
    }
    let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let worker = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(index) else { break };
            let result = work(job);
            if result.is_err() {
                next.store(jobs.len(), Ordering::Relaxed);
            }
            done.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..workers {
            // If the system has no thread to spare, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    let mut done = done.into_inner().unwrap_or_else(PoisonError::into_inner);
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}
