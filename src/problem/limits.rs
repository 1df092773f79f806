//! How much is read, which every syntax and format shares.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::OnceLock;

use super::{Code, Error, Problem};

/// How deep arrays and objects may nest. serde_json gives up at 128, with a poorer message.
pub(crate) const MAX_DEPTH: usize = 120;

const MIB: usize = 1 << 20;

static OF_PROCESS: OnceLock<Limits> = OnceLock::new();

thread_local! {
    static OF_THREAD: Cell<Option<Limits>> = const { Cell::new(None) };
}

/// How much this crate reads before it refuses with [`Code::TOO_LARGE`].
///
/// A service may lower them, and a tool that must open a larger file may raise them. Set them
/// once with [`set_for_process`](Self::set_for_process), or for some calls with [`apply`](Self::apply) or
/// [`apply_async`](Self::apply_async). They also reach the calls that serde makes for you.
///
/// ```
/// use agent_definition::{AgentDefinition, Code, Limits};
///
/// let mut limits = Limits::default();
/// limits.values = 3;
/// let text = r#"{"configName": "a", "enabledTools": ["Read"]}"#;
/// let error = limits.apply(|| AgentDefinition::from_json(text)).unwrap_err();
/// assert_eq!(error.problems()[0].code(), Code::TOO_LARGE);
/// assert!(AgentDefinition::from_json(text).is_ok());
/// ```
///
/// # What is counted
///
/// A small file can stand for much more, by YAML's aliases, variables, includes, links or its many
/// problems. In one search, all of that together counts against `total_bytes`. A document is fixed
/// only if it has at most a tenth as many problems as `values` allows, which is 50,000.
///
/// Two definitions in a diff share one limit on values. `total_bytes` also bounds its changes, and
/// what `resolve` and `access` print; `bytes` also bounds the definition that `agentdef convert`
/// prints.
///
/// A conversion is refused if the entries of an agent's tool lists, times the patterns among them,
/// are more than 10,000,000. Plain prefixes such as `mcp__crm` or `web_*` do not count as patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Limits {
    /// The bytes of one document, with what it includes. By default 16 MiB.
    pub bytes: usize,
    /// The values of one document or of both sides of a diff, arrays and objects among them. By
    /// default 500,000.
    pub values: usize,
    /// The bytes that are held of one folder, or of one diff. By default 128 MiB.
    pub total_bytes: usize,
    /// The values and keys that are held of one folder. By default 2,000,000. A check of an
    /// OpenClaw config takes a tenth as many keys.
    pub total_values: usize,
    /// The names that are listed in one folder and those below it. By default 100,000.
    pub total_entries: usize,
}

impl Limits {
    const DEFAULT: Self = Self {
        bytes: 16 * MIB,
        values: 500_000,
        total_bytes: 128 * MIB,
        total_values: 2_000_000,
        total_entries: 100_000,
    };

    /// The limits in force on this thread.
    #[inline]
    pub fn current() -> Self {
        OF_THREAD.get().or_else(|| OF_PROCESS.get().copied()).unwrap_or(Self::DEFAULT)
    }

    /// Makes these the limits of every thread and task, wherever no `apply` says otherwise. Call it as
    /// the program starts. A library should leave that to the program.
    ///
    /// # Errors
    ///
    /// If the process has been given other limits already, which then stay.
    ///
    /// ```standalone_crate
    /// use agent_definition::Limits;
    ///
    /// let mut limits = Limits::default();
    /// limits.bytes = 256 << 10;
    /// limits.set_for_process()?;
    /// assert_eq!(std::thread::spawn(Limits::current).join().unwrap(), limits);
    /// assert!(Limits::default().set_for_process().is_err());
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    pub fn set_for_process(self) -> Result<(), Error> {
        if *OF_PROCESS.get_or_init(|| self) == self {
            return Ok(());
        }
        Err(Problem::new(Code::CONFLICT, "this process has been given other limits already").into())
    }

    /// Awaits `work` under these limits, on whichever thread polls it. A task that it spawns is not under them.
    pub async fn apply_async<F: IntoFuture>(self, work: F) -> F::Output {
        let mut work = pin!(work.into_future());
        poll_fn(|context| self.apply(|| work.as_mut().poll(context))).await
    }

    /// Runs `work` under these limits. They hold on this thread, and on those that this crate
    /// uses for it, until `work` returns. A future that it returns runs later, and needs
    /// [`apply_async`](Self::apply_async).
    pub fn apply<T>(self, work: impl FnOnce() -> T) -> T {
        struct RestoreLimits(Option<Limits>);

        impl Drop for RestoreLimits {
            fn drop(&mut self) {
                OF_THREAD.set(self.0);
            }
        }

        let _restore = RestoreLimits(OF_THREAD.replace(Some(self)));
        work()
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// `field` names the limit, and `message` what passed it.
pub(crate) fn past_limit(field: &str, message: String) -> Problem {
    let flag = field.replace('_', "-");
    Problem::new(Code::TOO_LARGE, message)
        .with_help(format!("`--max-{flag}` or `Limits::{field}` raises it"))
}

pub(crate) fn size(bytes: usize) -> String {
    match bytes {
        1.. if bytes.is_multiple_of(MIB) => format!("{} MiB", bytes / MIB),
        _ => format!("{bytes} bytes"),
    }
}

/// Refuses a document of this many bytes, if it is past the limit.
#[inline]
pub(crate) fn check_size(bytes: usize) -> Result<(), Problem> {
    if bytes > Limits::current().bytes { Err(too_large("the text is")) } else { Ok(()) }
}

/// The same for a text of ours, which must be one that can be read back.
pub(crate) fn check_own_size(bytes: usize) -> Result<(), Problem> {
    if bytes > Limits::current().bytes { Err(too_large("the text would be")) } else { Ok(()) }
}

#[cold]
fn too_large(subject: &str) -> Problem {
    let limit = size(Limits::current().bytes);
    past_limit("bytes", format!("{subject} larger than the limit of {limit}"))
}

pub(crate) fn too_many_values() -> Problem {
    let limit = Limits::current().values;
    past_limit("values", format!("the document has more than the limit of {limit} values"))
}

pub(crate) fn too_deep() -> Problem {
    Problem::new(Code::TOO_DEEP, format!("nesting is deeper than the limit of {MAX_DEPTH} levels"))
}
