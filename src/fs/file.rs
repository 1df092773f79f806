//! Listing folders and replacing files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::problem::{Code, Error, MAX_BYTES, Problem, too_large};

/// The most entries that a scanned folder may hold.
const MAX_ENTRIES: usize = 50_000;
/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// The entries of a folder, sorted by name. Open only those that are regular files: a pipe or
/// a device would hang the scan.
pub(crate) fn list(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let listed = fs::read_dir(folder).and_then(|entries| {
        entries.take(MAX_ENTRIES + 1).map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()
    });
    let mut paths = listed.map_err(|error| Error::io("list the folder", error).in_file(folder))?;
    if paths.len() > MAX_ENTRIES {
        let message = format!("the folder has more than the limit of {MAX_ENTRIES} entries");
        return Err(Problem::new(Code::TOO_LARGE, message).in_file(folder).into());
    }
    paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(paths)
}

/// Replaces or creates a file, so that a reader sees the old content or the new and nothing
/// between. A link is followed, and the file keeps its permissions.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() > MAX_BYTES {
        return Err(too_large().with_help("it could not be read back").in_file(path).into());
    }
    replace(path, bytes).map_err(|error| Error::io("write", error).in_file(path))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = follow_links(path)?;
    let old = fs::metadata(&target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let (temporary, mut file) = create_beside(&target, |path| create_like(path, old.as_ref()))?;
    let written = file.write_all(bytes).and_then(|()| match &old {
        Some(old) => copy_access(&file, old),
        None => Ok(()),
    });
    let synced = written.and_then(|()| file.sync_all());
    drop(file);
    synced.and_then(|()| fs::rename(&temporary, &target)).inspect_err(|_| {
        // The write's own error is the one to report.
        let _ = fs::remove_file(&temporary);
    })
}

/// Runs `create` on a hidden name beside `target` that nothing else has.
pub(crate) fn create_beside<T>(
    target: &Path,
    create: impl Fn(&Path) -> io::Result<T>,
) -> io::Result<(PathBuf, T)> {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    loop {
        let count = COUNT.fetch_add(1, Ordering::Relaxed);
        let path = target.with_file_name(format!(".agentdef-{}-{count}.tmp", std::process::id()));
        match create(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => return Ok((path, created?)),
        }
    }
}

fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(link) => path = path.parent().unwrap_or(Path::new("")).join(link),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// The old file may be private, so its stand-in is private until it has the same permissions.
fn create_like(path: &Path, old: Option<&fs::Metadata>) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create_new(true);
    if old.is_some() {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.open(path)
}

fn copy_access(file: &File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away; anyone else at least tries to keep the group.
        let _ = fchown(file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(file, None, Some(old.gid())));
    }
    file.set_permissions(old.permissions())
}
