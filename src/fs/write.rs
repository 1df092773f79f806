//! Writing files and folders, whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use super::paths::or_current;
use super::stand_in::{ReplacedFile, refuse_read_only};
use crate::problem::{Code, Error, Problem, limits};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;
/// How the names of our temporary files and folders start. A search passes over those.
pub(crate) const OWN_PREFIX: &str = ".agentdef-";

/// Replaces or creates one file, in a folder that exists.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let mut transaction = Transaction::default();
    transaction.file(path, bytes)?;
    transaction.commit()
}

/// Writes that all happen, or none does. Each is prepared beside its target and then renamed into
/// place, so that a reader sees the old content or the new and nothing between.
#[derive(Default)]
pub(crate) struct Transaction {
    steps: Vec<StagedChange>,
    /// The folders made on the way, outermost first. They go again unless all is committed.
    made: Vec<PathBuf>,
    /// Whether the files hold secrets, and so are for their owner alone.
    pub(crate) is_private: bool,
}

struct StagedChange {
    target: PathBuf,
    staged: Staged,
}

enum Staged {
    File(TempPath),
    /// Takes no place that is taken.
    NewFile(TempPath),
    /// The target is to go.
    Nothing,
    /// Holds `new`, and `old` once the target has been moved aside.
    #[cfg(feature = "zhin")]
    Folder(tempfile::TempDir),
}

impl Transaction {
    /// A link is followed, and a file that is there keeps its permissions.
    pub(crate) fn file(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        check_size(path, bytes)?;
        let target = follow_links(path).map_err(failed(path))?;
        let staged =
            Staged::File(stage_file(&target, bytes, self.is_private).map_err(failed(path))?);
        self.steps.push(StagedChange { target, staged });
        Ok(())
    }

    /// A file that must not exist, now or at the commit.
    pub(crate) fn new_file(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        self.new_file_like(path, bytes, path)
    }

    /// The same, with the permissions of the file `like`, if that is there.
    pub(super) fn new_file_like(
        &mut self,
        path: &Path,
        bytes: &[u8],
        like: &Path,
    ) -> Result<(), Error> {
        check_size(path, bytes)?;
        if path.symlink_metadata().is_ok() {
            return Err(Problem::new(Code::CONFLICT, "this already exists").in_file(path).into());
        }
        let staged =
            Staged::NewFile(stage_file(like, bytes, self.is_private).map_err(failed(path))?);
        self.steps.push(StagedChange { target: path.to_owned(), staged });
        Ok(())
    }

    pub(super) fn removal(&mut self, path: &Path) -> Result<(), Error> {
        refuse_read_only(path).map_err(failed(path))?;
        self.steps.push(StagedChange { target: path.to_owned(), staged: Staged::Nothing });
        Ok(())
    }

    /// A folder that holds just `files`. Those that are there keep their permissions.
    #[cfg(feature = "zhin")]
    pub(crate) fn folder(&mut self, path: &Path, files: &[(&str, &str)]) -> Result<(), Error> {
        let stage =
            Builder::new().prefix(OWN_PREFIX).tempdir_in(parent(path)).map_err(failed(path))?;
        fill_folder(&stage.path().join("new"), files, path).map_err(failed(path))?;
        self.steps.push(StagedChange { target: path.to_owned(), staged: Staged::Folder(stage) });
        Ok(())
    }

    /// Makes the folders that `path` is to be in.
    pub(crate) fn make_parents(&mut self, path: &Path) -> Result<(), Error> {
        let folder = parent(path);
        let missing =
            folder.ancestors().take_while(|it| !it.as_os_str().is_empty() && !it.exists());
        let missing: Vec<_> = missing.map(Path::to_owned).collect();
        self.made.extend(missing.into_iter().rev());
        fs::create_dir_all(folder).map_err(failed(folder))
    }

    pub(crate) fn commit(mut self) -> Result<(), Error> {
        let mut applied = Vec::new();
        let mut steps = std::mem::take(&mut self.steps).into_iter();
        while let Some(StagedChange { target, staged }) = steps.next() {
            match staged.swap_into(&target, steps.len() > 0) {
                Ok(old) => applied.push((target, old)),
                Err(error) => {
                    roll_back(applied);
                    return Err(failed(&target)(error));
                }
            }
        }
        self.made.clear();
        Ok(())
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        self.steps.clear();
        for folder in self.made.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}

impl Staged {
    /// Takes the target's place. If `may_undo`, it gives what stood there, staged in its turn.
    fn swap_into(self, target: &Path, may_undo: bool) -> io::Result<Option<Self>> {
        match self {
            Self::File(new) => {
                let mut old = None;
                if may_undo && target.exists() {
                    old = Some(Self::File(stage_file(target, &fs::read(target)?, false)?));
                }
                new.persist(target)?;
                Ok(old)
            }
            Self::Nothing => {
                let old = if may_undo {
                    Some(stage_file(target, &fs::read(target)?, false)?)
                } else {
                    None
                };
                fs::remove_file(target)?;
                Ok(old.map(Self::File))
            }
            Self::NewFile(new) => {
                new.persist_noclobber(target)?;
                Ok(None)
            }
            #[cfg(feature = "zhin")]
            Self::Folder(mut stage) => {
                let (new, old) = (stage.path().join("new"), stage.path().join("old"));
                if !target.exists() {
                    return fs::rename(new, target).map(|()| None);
                }
                fs::rename(target, &old)?;
                if let Err(error) = fs::rename(&new, target) {
                    // If even this fails, the stage stays, with the old folder in it.
                    stage.disable_cleanup(fs::rename(old, target).is_err());
                    return Err(error);
                }
                Ok(if fs::rename(old, new).is_ok() { Some(Self::Folder(stage)) } else { None })
            }
        }
    }
}

/// As far as it goes: the failure that led here is the one to report.
fn roll_back(applied: Vec<(PathBuf, Option<Staged>)>) {
    for (target, old) in applied.into_iter().rev() {
        let _ = match old {
            Some(old) => old.swap_into(&target, false).map(drop),
            None if target.is_dir() => fs::remove_dir_all(target),
            None => fs::remove_file(target),
        };
    }
}

fn check_size(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    Ok(limits::check_own_size(bytes.len()).map_err(|problem| problem.in_file(path))?)
}

fn failed(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::io("write", error).in_file(path)
}

fn parent(path: &Path) -> &Path {
    or_current(path.parent().unwrap_or(path))
}

fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(link) => path = parent(&path).join(link),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn stage_file(target: &Path, bytes: &[u8], is_private: bool) -> io::Result<TempPath> {
    let old = ReplacedFile::file(target)?;
    let create = |path: &Path| create(path, is_private || old.is_some());
    let (file, path) =
        Builder::new().prefix(OWN_PREFIX).make_in(parent(target), create)?.into_parts();
    fill_file(
        file,
        &path,
        bytes,
        old.map(|old| if is_private { old.for_owner_alone() } else { old }),
    )?;
    Ok(path)
}

/// Writes `files` under `new`, each with the access of its like under `old`.
#[cfg(feature = "zhin")]
fn fill_folder(new: &Path, files: &[(&str, &str)], old: &Path) -> io::Result<()> {
    for (path, text) in files {
        let target = new.join(path);
        fs::create_dir_all(parent(&target))?;
        for folder in Path::new(path).ancestors().skip(1) {
            if let Some(old) = ReplacedFile::at(&old.join(folder)) {
                old.pass_on(&new.join(folder))?;
            }
        }
        let old = ReplacedFile::file(&old.join(path))?;
        // This fails for two names that differ in case, where they are one file.
        fill_file(create(&target, old.is_some())?, &target, text.as_bytes(), old)?;
    }
    Ok(())
}

/// An old file may be private, so its stand-in is private until it has the same access.
fn create(path: &Path, is_private: bool) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create_new(true);
    if is_private {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.open(path)
}

fn fill_file(
    mut file: File,
    path: &Path,
    bytes: &[u8],
    old: Option<ReplacedFile>,
) -> io::Result<()> {
    file.write_all(bytes)?;
    if let Some(old) = old {
        old.pass_on(path)?;
    }
    file.sync_all()
}
