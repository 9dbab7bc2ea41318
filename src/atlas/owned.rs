//! Which files in a folder an earlier atlas wrote. Only those may be replaced.
//!
//! The page, the report and the pictures name their writer. A table has no room for that, so it counts only if its
//! picture or a report vouches for a table of that name and radius.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::error::{Error, Result};
use crate::picture;
use crate::text;

pub const INDEX: &str = "index.html";
pub const REPORT: &str = "report.json";

/// How the page and the report name their writer, near their beginning.
pub const PAGE_SIGNATURE: &str = r#"<meta name="generator" content="superpiece atlas">"#;
pub const GENERATOR: &str = "superpiece atlas";

/// A picture's comment is this and the atlas's radius.
const PICTURE_SIGNATURE: &str = "superpiece atlas, radius ";

pub fn picture_comment(radius: u64) -> String {
    format!("{PICTURE_SIGNATURE}{radius}")
}

/// The part of a report that names its tables.
#[derive(Deserialize)]
struct Listing {
    generator: String,
    radius: u64,
    results: Vec<Listed>,
}

#[derive(Deserialize)]
struct Listed {
    table: String,
}

pub struct Owned {
    folder: PathBuf,
    listings: Vec<Listing>,
}

impl Owned {
    /// Reads the report in `folder`, and the one that a killed run may have left in `staging`.
    pub fn read(folder: &Path, staging: &Path) -> Self {
        let listing = |place: &Path| {
            let listing: Listing = serde_json::from_reader(regular_file(&place.join(REPORT))?).ok()?;
            (listing.generator == GENERATOR).then_some(listing)
        };
        Self { folder: folder.to_owned(), listings: [folder, staging].into_iter().filter_map(listing).collect() }
    }

    /// Refuses if writing `name` would replace a file that is not an atlas's, or is write-protected.
    pub fn check_replaceable(&self, name: &str) -> Result<()> {
        let path = self.folder.join(name);
        let obstacle = match fs::symlink_metadata(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(()),
            Err(cause) => return Err(Error::io(format!("write {}", text::path(&path)), &cause)),
            Ok(found) if !found.is_file() || !self.owns(name, &head(&path)?) => "was not written by atlas",
            Ok(found) if found.permissions().readonly() => "is write-protected",
            Ok(_) => return Ok(()),
        };
        Err(Error::input(format!("{} {obstacle}, and would be replaced", text::path(&path)))
            .help("move it away, or choose another folder with -o"))
    }

    fn owns(&self, name: &str, head: &str) -> bool {
        let pictured = picture_radius(&self.folder.join(name).with_extension("png"));
        match name {
            INDEX => head.contains(PAGE_SIGNATURE),
            REPORT => head.contains(&format!(r#""generator": "{GENERATOR}""#)),
            _ if name.ends_with(".png") => pictured.is_some(),
            _ => {
                let lists = |listing: &&Listing| listing.results.iter().any(|listed| listed.table == name);
                let mut radii = self.listings.iter().filter(lists).map(|listing| listing.radius).chain(pictured);
                radii.any(|radius| head.starts_with(&format!("y\\x,{}", table_corner(radius))))
            }
        }
    }
}

/// What follows `y\x,` in a table of this radius, as far as tells it from any other radius.
fn table_corner(radius: u64) -> String {
    if radius == 0 { "0\n0,0\n".to_owned() } else { format!("-{radius},") }
}

/// The radius of the atlas that wrote this picture.
fn picture_radius(path: &Path) -> Option<u64> {
    picture::comment(regular_file(path)?)?.strip_prefix(PICTURE_SIGNATURE)?.parse().ok()
}

/// Opening a FIFO would block.
fn regular_file(path: &Path) -> Option<BufReader<File>> {
    path.is_file().then(|| File::open(path).ok().map(BufReader::new))?
}

fn head(path: &Path) -> Result<String> {
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(256).read_to_end(&mut head));
    read.map_err(|cause| Error::io(format!("read {}", text::path(path)), &cause))?;
    Ok(String::from_utf8_lossy(&head).into_owned())
}
