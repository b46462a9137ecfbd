//! Replacing a file whole or not at all.
//!
//! The new bytes go into a *draft* beside it, which takes its name once they are all on the disk. A
//! kill or a full disk before that leaves the old file as it was.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use tempfile::TempPath;

use crate::size_limit::SizeLimitGuard;

/// What the name of every draft starts with.
const PREFIX: &str = ".voxrt-draft-";

/// It is deleted if it is dropped.
pub(crate) struct Draft {
    path: TempPath,
    target: PathBuf,
}

impl Draft {
    /// An empty draft of the file at a path. Through a link, it is of the file at the link's end.
    pub fn of(target: &Path) -> io::Result<Self> {
        let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target))?;
        let path = target.with_file_name(unused_name());
        File::create_new(&path)?;
        Ok(Self { path: TempPath::try_from_path(path)?, target })
    }

    /// A draft that holds some bytes.
    pub fn with_bytes(target: &Path, bytes: &[u8]) -> io::Result<Self> {
        let draft = Self::of(target)?;
        draft.append(|file| file.write_all(bytes))?;
        Ok(draft)
    }

    #[cfg(feature = "sqlite")]
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Has a function write at its end.
    pub fn append(&self, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let _guard = SizeLimitGuard::new();
        write(&mut File::options().append(true).open(&self.path)?)
    }

    /// Waits until its bytes are on the disk. Some systems report a full disk only then.
    pub fn sync(&self) -> io::Result<()> {
        File::options().append(true).open(&self.path)?.sync_all()
    }

    /// Puts it in the place of its file, with that one's permissions and if it may, its owner.
    pub fn replace(self) -> io::Result<()> {
        self.sync()?;
        if let Ok(old) = self.target.metadata() {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, chown};
                _ = chown(&self.path, Some(old.uid()), Some(old.gid()));
            }
            fs::set_permissions(&self.path, old.permissions())?;
        }
        self.path.persist(&self.target)?;
        // Not every system can sync a folder. Until it is, a power cut leaves the old file.
        if let Some(Ok(folder)) = self.target.parent().map(File::open) {
            _ = folder.sync_all();
        }
        Ok(())
    }

    /// Gives it the name of its file, unless there is such a file.
    #[cfg(feature = "sqlite")]
    pub fn create(self) -> io::Result<()> {
        Ok(self.path.persist_noclobber(&self.target)?)
    }

    /// Deletes the drafts that a kill has left in a folder. No one else may be writing there.
    pub fn sweep(folder: &Path) {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(PREFIX) {
                _ = fs::remove_file(entry.path());
            }
        }
    }
}

/// A folder for temporary files, which is deleted if it is dropped.
#[cfg(feature = "sqlite")]
#[derive(Debug)]
pub(crate) struct ScratchFolder(pub PathBuf);

#[cfg(feature = "sqlite")]
impl ScratchFolder {
    pub fn create_in(parent: &Path) -> io::Result<Self> {
        let path = std::path::absolute(parent.join(unused_name()))?;
        #[cfg_attr(not(unix), expect(unused_mut))]
        let mut builder = fs::DirBuilder::new();
        // The parent may be one that every user of the machine can read.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.create(&path).map(|()| Self(path))
    }
}

#[cfg(feature = "sqlite")]
impl Drop for ScratchFolder {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}

/// A random name would leave Rust's handle of a C host's thread for Valgrind to report.
fn unused_name() -> String {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    format!("{PREFIX}{}-{now}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed))
}
