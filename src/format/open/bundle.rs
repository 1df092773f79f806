use std::collections::HashMap;
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use crate::bundle::{Bundle, Folder};
use crate::definition::{AgentDefinition, ResourceKey};
use crate::fs::{self, FileEdit, Files, Source, Transaction};
use crate::problem::{Code, Error, Problem};

/// A bundle with its folder. It dereferences to the [`Bundle`].
///
/// Saving changes only the bytes that it must. A new agent gets a `KEY.json`, and the file of one
/// that is gone is removed. A renamed agent keeps its text and its file's permissions.
#[derive(Clone, Debug)]
pub struct OpenBundle {
    folder: PathBuf,
    files: HashMap<ResourceKey, (PathBuf, Source)>,
    saved: Bundle,
    bundle: Bundle,
}

impl OpenBundle {
    /// Reads a folder of `KEY.json` files.
    ///
    /// # Errors
    ///
    /// As [`Bundle::from_path`].
    pub fn from_path(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let read = Folder::from_path(&folder)?;
        read.faults().denying(Code::OUTSIDE_ROOT).ensure_valid()?;
        let files = read.files().iter();
        let files = files.filter_map(|it| {
            Some((it.key()?.clone(), (it.path().to_owned(), it.source()?.clone())))
        });
        let (files, bundle) = (files.collect(), read.into_bundle());
        Ok(Self { folder: folder.as_ref().to_owned(), files, saved: bundle.clone(), bundle })
    }

    /// What [`save`](Self::save) would write. References are not checked: see [`Bundle::check`].
    ///
    /// # Errors
    ///
    /// If an agent that changes is not valid, or shares its file with another through a link.
    pub fn edits(&self) -> Result<Vec<FileEdit>, Error> {
        let gone: Vec<_> =
            self.saved.iter().filter(|(key, _)| self.bundle.get(key).is_none()).collect();
        let mut renamed: HashMap<_, _> =
            gone.iter().map(|(key, agent)| (&agent.config_name, *key)).collect();
        let mut edits = Vec::new();
        for (path, source) in gone.iter().filter_map(|(key, _)| self.files.get(*key)) {
            edits.push(FileEdit {
                path: path.clone(),
                old: Some(source.clone()),
                new: None,
                renamed_from: None,
            });
        }
        for (key, agent) in
            self.bundle.iter().filter(|(key, agent)| self.saved.get(key) != Some(agent))
        {
            let (path, old, former) = match self.files.get(key) {
                Some(own @ (path, source)) => (path.clone(), Some(source.clone()), Some(own)),
                None => {
                    // A new key with the `configName` of an agent that is gone is that agent, renamed.
                    let former =
                        renamed.remove(&agent.config_name).and_then(|it| self.files.get(it));
                    (self.folder.join(format!("{key}.json")), None, former)
                }
            };
            let new = written(agent, former.map(|(_, source)| source))
                .map_err(|error| error.in_file(&path))?;
            let renamed_from = former.map(|(path, _)| path.clone());
            edits.push(FileEdit { path, old, new: Some(new), renamed_from });
        }
        self.ensure_links_agree(&edits)?;
        Ok(edits)
    }

    /// Two agents are in one file if the file of one is a link to the other's.
    fn ensure_links_agree(&self, edits: &[FileEdit]) -> Result<(), Error> {
        let edited: HashMap<_, _> = edits.iter().map(|edit| (edit.path(), edit.after())).collect();
        let mut outcomes = HashMap::new();
        for (path, source) in self.files.values() {
            let Ok(real) = Files::Disk.real_path(path) else { continue };
            let outcome = edited.get(path.as_path()).copied().unwrap_or(Some(source));
            if *outcomes.entry(real.clone()).or_insert(outcome) != outcome {
                let message =
                    "several agents share this file through a link, and only some of them change";
                let problem = Problem::new(Code::CONFLICT, message);
                return Err(problem
                    .with_help("put a copy in the link's place")
                    .in_file(&real)
                    .into());
            }
        }
        Ok(())
    }

    /// Writes the files that change, all or none, and gives them.
    ///
    /// # Errors
    ///
    /// As [`edits`](Self::edits), or if one of those files has changed since it was read or cannot
    /// be written.
    pub fn save(&mut self) -> Result<Vec<FileEdit>, Error> {
        let edits = self.edits()?;
        fs::save(&self.folder, &edits)?;
        for FileEdit { path, new, .. } in &edits {
            let key: ResourceKey =
                path.file_stem().unwrap_or_default().to_string_lossy().parse()?;
            match new {
                Some(source) => self.files.insert(key, (path.clone(), source.clone())),
                None => self.files.remove(&key),
            };
        }
        self.saved = self.bundle.clone();
        Ok(edits)
    }
}

impl Bundle {
    /// Writes a `KEY.json` for each agent, all or none, to a folder that has no agent yet. Missing folders are made,
    /// and no file that is there is touched. References are not checked: see [`check`](Self::check).
    ///
    /// # Errors
    ///
    /// If the folder has an agent, another file has an agent's name, or a file cannot be written.
    pub fn write_path(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let open = OpenBundle::at(folder.as_ref())?;
        if !open.is_empty() {
            let problem = Problem::new(Code::CONFLICT, "the folder has agents already");
            return Err(problem.with_help("use `replace_path`").in_file(folder.as_ref()).into());
        }
        open.replace_with(self)
    }

    /// As [`write_path`](Self::write_path), but the folder's agents are replaced. An agent's file is edited in
    /// place, and that of an agent which this bundle lacks is removed. No other file is touched.
    ///
    /// # Errors
    ///
    /// As that. A file that is meant as an agent and has faults is an error too, as it would be lost unread.
    pub fn replace_path(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        OpenBundle::at(folder.as_ref())?.replace_with(self)
    }
}

impl OpenBundle {
    /// The folder need not exist.
    fn at(folder: &Path) -> Result<Self, Error> {
        if Files::Disk.has_entry(folder) {
            return Self::from_path(folder);
        }
        Ok(Self {
            folder: folder.to_owned(),
            files: HashMap::new(),
            saved: Bundle::new(),
            bundle: Bundle::new(),
        })
    }

    fn replace_with(mut self, bundle: &Bundle) -> Result<(), Error> {
        // Even an empty bundle gets its folder, which goes again if the files cannot be written.
        let mut folders = Transaction::default();
        folders.make_parents(&self.folder.join("KEY.json"))?;
        self.bundle.clone_from(bundle);
        self.save()?;
        folders.commit()
    }
}

fn written(agent: &AgentDefinition, like: Option<&Source>) -> Result<Source, Error> {
    agent.validate()?;
    let Some(like) = like else { return Ok(Source::of_text(&(agent.to_json_pretty() + "\n"))) };
    Ok(like.with_text(agent.to_json_like(like.text())?))
}

impl Deref for OpenBundle {
    type Target = Bundle;

    fn deref(&self) -> &Bundle {
        &self.bundle
    }
}

impl DerefMut for OpenBundle {
    fn deref_mut(&mut self) -> &mut Bundle {
        &mut self.bundle
    }
}
