//! A converted agent to a folder, as OpenClaw lays out its state folder.

use std::fs;
use std::path::{Component, Path};

use crate::convert::Converted;
use crate::fs::file;
use crate::openclaw::Config;
use crate::problem::{Code, Error, Problem};

const CONFIG: &str = "openclaw.json";

impl Converted<Config> {
    /// Writes `openclaw.json` and the [`files`](Self::files) into a folder that OpenClaw can use
    /// as its state folder. The folder is made if need be.
    ///
    /// # Errors
    ///
    /// If the config is not valid, one of the files exists, a path leads out of the folder, or a
    /// write fails. What had been added is then removed.
    pub fn write_path(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.write(folder.as_ref(), false)
    }

    /// As [`write_path`](Self::write_path), but files that exist are replaced, each atomically.
    ///
    /// # Errors
    ///
    /// If the config is not valid, a path leads out of the folder, or a write fails. The files
    /// are then put back as they were.
    pub fn replace_path(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.write(folder.as_ref(), true)
    }

    fn write(&self, folder: &Path, replace: bool) -> Result<(), Error> {
        self.value.validate()?;
        let config = self.value.to_json_pretty() + "\n";
        let files = || {
            self.files.iter().map(|(name, text)| (name.as_str(), text)).chain([(CONFIG, &config)])
        };
        let olds = files()
            .map(|(name, _)| old_content(folder, name, replace))
            .collect::<Result<Vec<_>, _>>()?;

        let mut made = Vec::new();
        let written = files().try_for_each(|(name, text)| {
            let path = folder.join(name);
            let missing = path
                .ancestors()
                .skip(1)
                .take_while(|it| !it.exists() && !it.as_os_str().is_empty());
            made.splice(..0, missing.map(Path::to_owned));
            let parent = path.parent().unwrap_or(folder);
            fs::create_dir_all(parent)
                .map_err(|error| Error::io("write", error).in_file(parent))?;
            file::write(&path, text.as_bytes())
        });
        if written.is_err() {
            // The first failure is the one to report.
            for (path, old) in files().map(|(name, _)| folder.join(name)).zip(olds) {
                let _ = old.map_or_else(
                    || fs::remove_file(&path).ok(),
                    |old| file::write(&path, &old).ok(),
                );
            }
            made.iter().for_each(|folder| drop(fs::remove_dir(folder)));
        }
        written
    }
}

/// What the file holds now, having made sure that it is inside the folder and may be written.
fn old_content(folder: &Path, name: &str, replace: bool) -> Result<Option<Vec<u8>>, Error> {
    let mut path = folder.to_owned();
    for part in Path::new(name).components() {
        path.push(part);
        if !matches!(part, Component::Normal(_)) || path.is_symlink() {
            return Err(Problem::new(Code::OUTSIDE_ROOT, "this may lead out of the folder")
                .in_file(&path)
                .into());
        }
    }
    match path.exists() {
        false => Ok(None),
        true if replace && path.is_file() => {
            fs::read(&path).map(Some).map_err(|it| Error::io("read", it).in_file(&path))
        }
        true => Err(Problem::new(Code::CONFLICT, "this already exists").in_file(&path).into()),
    }
}
