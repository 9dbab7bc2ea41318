//! The output folder. Files are staged in a hidden folder inside it and moved into place together at the end.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files::output;
use crate::picture;
use crate::run::cleanup::{self, Guard, Leftover};

pub const INDEX: &str = "index.html";
pub const REPORT: &str = "report.json";

/// How the page and the report name their writer, near their beginning.
pub const PAGE_SIGNATURE: &str = r#"<meta name="generator" content="superpiece atlas">"#;
pub const GENERATOR: &str = "superpiece atlas";

/// The name is fixed, so that a run clears away what a killed one left, and two runs cannot mix their files.
const STAGING: &str = ".superpiece-staging";
const LOCK: &str = "lock";

pub struct Staging {
    folder: PathBuf,
    /// The tables and pictures.
    files: Vec<String>,
    _guard: Guard,
    _lock: File,
}

impl Staging {
    /// Makes `folder` ready to receive `files`, the page and the report.
    pub fn open(folder: &Path, files: Vec<String>) -> Result<Self> {
        if folder.exists() && !folder.is_dir() {
            return Err(Error::input(format!("{} is not a folder", folder.display())).help("name a folder with -o"));
        }
        let failed = |cause: io::Error| Error::io(format!("write in {}", folder.display()), &cause);
        fs::create_dir_all(folder).map_err(failed)?;
        check_replaceable(folder, &files)?;
        let staging = folder.join(STAGING);
        let (lock, guard) = Guard::create(|| match claim(&staging).map_err(failed)? {
            Some(lock) => Ok((lock, Leftover::Folder(staging.clone()))),
            None => Err(Error::input(format!("another atlas is being written in {}", folder.display()))
                .help("wait for it to end, or choose another folder with -o")),
        })?;
        Ok(Self { folder: folder.to_owned(), files, _guard: guard, _lock: lock })
    }

    fn staged(&self, name: &str) -> PathBuf {
        self.folder.join(STAGING).join(name)
    }

    /// An interrupt must not find a file appearing in the folder that it is removing.
    fn create(&self, name: &str) -> io::Result<File> {
        cleanup::uninterrupted(|| File::create_new(self.staged(name)))
    }

    fn failure(&self, name: &str, cause: &io::Error) -> Error {
        Error::io(format!("write {}", self.folder.join(name).display()), cause)
    }

    pub fn write(&self, name: &str, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.create(name).and_then(|file| output::buffered(file, fill)).map_err(|cause| self.failure(name, &cause))
    }

    pub fn copy(&self, from: &str, to: &str) -> Result<()> {
        let copied = self.create(to).and_then(|mut copy| io::copy(&mut File::open(self.staged(from))?, &mut copy));
        copied.map(drop).map_err(|cause| self.failure(to, &cause))
    }

    /// Moves the files into place. The old report goes first and the new one comes last, so that even a kill cannot
    /// leave a report beside tables that it does not describe.
    pub fn commit(self) -> Result<()> {
        check_replaceable(&self.folder, &self.files)?;
        cleanup::uninterrupted(|| {
            for name in [REPORT, INDEX] {
                match fs::remove_file(self.folder.join(name)) {
                    Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(self.failure(name, &cause)),
                    _ => {}
                }
            }
            self.files.iter().map(String::as_str).chain([INDEX, REPORT]).try_for_each(|name| {
                fs::rename(self.staged(name), self.folder.join(name)).map_err(|cause| self.failure(name, &cause))
            })
        })
    }
}

/// Makes `staging` an empty folder and returns its lock, unless another run holds it.
fn claim(staging: &Path) -> io::Result<Option<File>> {
    if !fs::symlink_metadata(staging).is_ok_and(|found| found.is_dir()) {
        fs::create_dir(staging)?;
    }
    let lock = File::options().append(true).create(true).open(staging.join(LOCK))?;
    // Any other failure means a file system without locks, which is no reason to refuse.
    if let Err(TryLockError::WouldBlock) = lock.try_lock() {
        return Ok(None);
    }
    for stale in fs::read_dir(staging)? {
        let stale = stale?;
        if stale.file_name() != LOCK {
            fs::remove_file(stale.path())?;
        }
    }
    Ok(Some(lock))
}

fn check_replaceable(folder: &Path, files: &[String]) -> Result<()> {
    // `table` and `heatmap` write the same kinds of file, so those count as ours only beside the trace of an atlas.
    let has_atlas = [INDEX, REPORT, STAGING].iter().any(|name| folder.join(name).exists());
    for name in files.iter().map(String::as_str).chain([INDEX, REPORT]) {
        let path = folder.join(name);
        let obstacle = match fs::symlink_metadata(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => continue,
            Err(cause) => return Err(Error::io(format!("write {}", path.display()), &cause)),
            Ok(found) if !has_atlas || !found.is_file() || !is_ours(name, &head(&path)?) => "was not written by atlas",
            Ok(found) if found.permissions().readonly() => "is write-protected",
            Ok(_) => continue,
        };
        return Err(Error::input(format!("{} {obstacle}, and would be replaced", path.display()))
            .help("move it away, or choose another folder with -o"));
    }
    Ok(())
}

fn head(path: &Path) -> Result<Vec<u8>> {
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(256).read_to_end(&mut head));
    read.map(|_| head).map_err(|cause| Error::io(format!("read {}", path.display()), &cause))
}

fn is_ours(name: &str, head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(head);
    match name {
        INDEX => text.contains(PAGE_SIGNATURE),
        REPORT => text.contains(&format!(r#""generator": "{GENERATOR}""#)),
        _ if name.ends_with(".png") => picture::is_ours(head),
        _ => text.starts_with("y\\x,-") || text == "y\\x,0\n0,0\n",
    }
}
