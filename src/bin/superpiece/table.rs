//! `superpiece table`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use superpiece::files::{ArrayName, Format};
use superpiece::{count, front, pairs};

use crate::args::{self, BoardArgs, Destination, PieceArgs, ViewArgs};
use crate::error::{Error, Result, Status};
use crate::sequence::Value;
use crate::terminal::{self, Context};
use crate::{text, values};

/// Up to here a double holds every whole number.
const MAX_EXACT_IN_JSON: u64 = 1 << 53;

/// Print or save one piece's table of distances, from one start or all
#[derive(clap::Args)]
#[command(after_help = "Examples:
  superpiece table N                           The knight, out to radius 10
  superpiece table horse --board 9x10 --from b1 --blocked b2
  superpiece table BP --radius 1000 -o BP.csv
  superpiece table N --board 8x8 --from all --format c -o knight.h")]
pub struct Args {
    #[command(flatten)]
    piece: PieceArgs,
    /// The layout [default: the one that the file's extension names, else text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<FormatName>,
    /// The name of an array in C, Rust or Python [default: DISTANCE, or ROUTES]
    #[arg(long, value_name = "NAME", value_parser = array_name)]
    name: Option<ArrayName>,
    /// What each cell shows
    #[arg(long, value_enum, ignore_case = true, default_value = "distance")]
    value: Value,
    /// With --value routes: print the remainders by M, such as 1e9+7
    #[arg(long = "mod", value_name = "M", allow_negative_numbers = true, value_parser = values::modulus)]
    modulus: Option<u64>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Where to write; - is standard output
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    /// Aligned and labelled, for reading
    Text,
    /// The board as seen: a header of x values, then a row for each y
    Csv,
    /// One line `x,y,distance` for each cell
    Cells,
    /// Bare numbers with single spaces, as judges print them
    Grid,
    /// The grid as a NumPy array of int32
    Npy,
    /// An array of the narrowest type, for C and C++
    #[value(alias = "cpp")]
    C,
    /// A Rust array of the narrowest type
    Rust,
    /// A Python list of lists
    Python,
    /// A JSON array of arrays
    Json,
}

fn array_name(text: &str) -> Result<ArrayName> {
    Ok(text.parse()?)
}

/// The extensions that choose a format. Any other means text.
const EXTENSIONS: [(&str, FormatName); 4] =
    [("csv", FormatName::Csv), ("cells", FormatName::Cells), ("grid", FormatName::Grid), ("npy", FormatName::Npy)];

/// The format that an extension of source code suggests.
fn source_format(extension: &str) -> Option<&'static str> {
    match extension {
        "c" | "h" | "cc" | "cpp" | "cxx" | "hh" | "hpp" | "inc" => Some("c"),
        "rs" => Some("rust"),
        "py" => Some("python"),
        "json" => Some("json"),
        _ => None,
    }
}

impl Args {
    fn write(
        &self,
        destination: Destination,
        context: &Context,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Status> {
        if args::is_standard(&self.output) {
            // Whatever reads standard output may be drawing on the same terminal.
            destination.stream(fill)?;
        } else {
            context.busy(format!("writing {}", text::path(&self.output)), "cells", |_| destination.stream(fill))?;
        }
        Ok(Status::Done)
    }

    fn format(&self, context: &Context) -> Format {
        let extension = self.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let implied = EXTENSIONS.iter().find(|(known, _)| *known == extension).map(|&(_, name)| name);
        let chosen = self.format.or(self.json.then_some(FormatName::Json));
        if chosen.is_none()
            && let Some(name) = source_format(&extension)
        {
            context
                .warn(format!("{} gets the text format; for an array, add --format {name}", text::path(&self.output)));
        }
        if chosen.is_none() && ["png", "svg", "xls", "xlsx"].contains(&extension.as_str()) {
            let remedy = "a spreadsheet opens a .csv file, and `superpiece heatmap` draws a picture";
            context.warn(format!("{} gets the text format; {remedy}", text::path(&self.output)));
        }
        match chosen.or(implied).unwrap_or(FormatName::Text) {
            FormatName::Text if args::is_standard(&self.output) && terminal::is_coloured() => Format::ColouredText,
            FormatName::Text => Format::Text,
            FormatName::Csv => Format::Csv,
            FormatName::Cells => Format::Cells,
            FormatName::Grid => Format::Grid,
            FormatName::Npy => Format::Npy,
            FormatName::C => Format::C,
            FormatName::Rust => Format::Rust,
            FormatName::Python => Format::Python,
            FormatName::Json => Format::Json,
        }
    }
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let piece = &args.piece.get();
    let format = args.format(context);
    let scope = args.view.limit(args.board.place().scope(&context.options)?)?;
    let destination = Destination::open(&args.output)?;
    if format == Format::Npy && destination.is_terminal() {
        return Err(Error::new("npy is binary, and would garble the terminal").help("add -o FILE.npy"));
    }
    front::Value::new(args.value == Value::Routes, args.modulus)?;
    let name = args.name.as_ref();
    if name.is_some() && !matches!(format, Format::C | Format::Rust | Format::Python) {
        return Err(Error::new("--name is for an array in source code").help("add --format c, rust or python"));
    }
    context.warn_of(scope.cut_window().as_slice());
    let searching = format!("searching {piece}");
    if let Some(board) = scope.board().filter(|_| !scope.has_one_start() && args.value == Value::Distance) {
        destination.check_space(format.least_matrix_bytes(board)?)?;
        let matrix = context.busy(searching, "starts", |options| pairs::matrix(piece, board, options))?;
        return args.write(destination, context, |out| matrix.write_named(format, name, out));
    }
    let view = scope.or_radius(front::Array::DEFAULT_RADIUS).view()?;
    destination.check_space(format.least_bytes(&view)?)?;
    if args.value == Value::Routes {
        let routes =
            context.busy(searching, "cells", |options| count::route_table(piece, &view, args.modulus, options))?;
        if format == Format::Json && routes.cells().any(|(_, count)| *count > MAX_EXACT_IN_JSON.into()) {
            context.warn(
                "some numbers are past 2^53, which JavaScript and many JSON readers round; \
                 read them as big integers, or use --format csv or --mod",
            );
        }
        return args.write(destination, context, |out| routes.write_named(format, name, out));
    }
    let table = context.busy(searching, "cells", |options| superpiece::table(piece, &view, options))?;
    args.write(destination, context, |out| table.write_named(format, name, out))
}
