//! What a new file must have of the one whose place it takes. If it cannot have it all, the write
//! is refused, since who may read a file must not change in silence.

use std::fs::{self, Metadata, Permissions};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

pub(super) struct ReplacedFile {
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has extended attributes"))]
    path: PathBuf,
    metadata: Metadata,
    permissions: Permissions,
}

impl ReplacedFile {
    pub(super) fn at(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(Self { path: path.to_owned(), permissions: metadata.permissions(), metadata })
    }

    /// The same, less what its permissions give to others.
    pub(super) fn for_owner_alone(self) -> Self {
        #[cfg(unix)]
        let permissions = Permissions::from_mode(self.permissions.mode() & 0o700);
        #[cfg(not(unix))]
        let permissions = self.permissions.clone();
        Self { permissions, ..self }
    }

    /// The file at `path`, if there is one, unless no other file can stand for it.
    pub(super) fn file(path: &Path) -> io::Result<Option<Self>> {
        let Some(original) = Self::at(path) else { return Ok(None) };
        if !original.metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        refuse_read_only(path)?;
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::nlink(&original.metadata) > 1 {
            return Err(io::Error::other(
                "it has other hard links, which would keep the old text; put a copy in its place",
            ));
        }
        Ok(Some(original))
    }

    /// Gives `new` the owner, the extended attributes and the permissions.
    pub(super) fn pass_on(&self, new: &Path) -> io::Result<()> {
        #[cfg(unix)]
        {
            self.pass_owner(new).map_err(|error| not_kept("its owner and group", &error))?;
            self.pass_attributes(new).map_err(|error| not_kept("its ACL or attributes", &error))?;
        }
        fs::set_permissions(new, self.permissions.clone())
    }

    #[cfg(unix)]
    fn pass_owner(&self, new: &Path) -> io::Result<()> {
        use std::os::unix::fs::{MetadataExt, chown};

        let (old, now) = (&self.metadata, fs::metadata(new)?);
        if (old.uid(), old.gid()) == (now.uid(), now.gid()) {
            return Ok(());
        }
        chown(new, Some(old.uid()), Some(old.gid()))
    }

    /// On Linux an ACL is one of them.
    #[cfg(unix)]
    fn pass_attributes(&self, new: &Path) -> io::Result<()> {
        let names: Vec<_> = match xattr::list_deref(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::Unsupported => return Ok(()),
            names => names?.collect(),
        };
        // The folder may have given the new file an ACL that the old one did not have.
        for name in xattr::list(new)? {
            if name.as_encoded_bytes().starts_with(b"system.") && !names.contains(&name) {
                xattr::remove(new, name)?;
            }
        }
        for name in names {
            if let Some(value) = xattr::get_deref(&self.path, &name)?
                && xattr::get(new, &name)?.as_ref() != Some(&value)
            {
                xattr::set(new, name, &value)?;
            }
        }
        Ok(())
    }
}

/// A rename needs only the folder's permission, and so would pass over the file's own.
pub(super) fn refuse_read_only(path: &Path) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    Ok(())
}

#[cfg(unix)]
fn not_kept(what: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("a new file cannot be given {what}: {error}"))
}
