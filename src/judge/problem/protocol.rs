//! How a judge writes its queries and expects their answers.

use super::answers::AnswerFormat;
use super::field::{Filling, OFFSET_NAMES, Role, START_NAMES, TARGET_NAMES};
use super::map::Marks;
use super::route::RouteStyle;
use super::template::{self, Template};
use crate::board::{Boards, Scope};
use crate::error::{Error, Result, Setting, advice};
use crate::formula::Formula;
use crate::geometry::Pair;
use crate::piece::{Groups, Piece};
use crate::text;

const DEFAULT_BATCH: usize = 1000;
const MAX_BATCH: u64 = 1_000_000;

/// A judge that gives no count, and takes this few queries, takes exactly that many.
const FIXED_BATCH: usize = 10;

/// How a judge writes a run's input, and how a program answers it.
///
/// An input is a header, queries and a footer, each ended by a line break. In a template, braces hold an expression
/// in the names of a [`Formula`](crate::Formula), `from` or `to` for a square such as `e4`, or `piece`. `\n` is a line
/// break, and `{{` a brace.
///
/// ```
/// use superpiece::judge::{AnswerFormat, Protocol};
///
/// let uva_439 = Protocol::new("{from} {to}")?.header("")?.answer(AnswerFormat::LastNumber);
/// assert!(Protocol::new("{x2 +} {y2}").is_err());
/// # Ok::<(), superpiece::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Protocol {
    pub(crate) header: Template,
    pub(crate) query: Template,
    /// Plain text that ends its line, or nothing.
    pub(crate) footer: String,
    pub(crate) batch: Option<usize>,
    /// The characters of the query's map, if it has one.
    pub(crate) marks: Option<Marks>,
    /// The answer to one query.
    pub(crate) output: Template,
    /// What stands for no route, in place of `-1`.
    pub(crate) unreachable: Option<String>,
    /// How the output's route is written, if it has one.
    pub(crate) route: Option<RouteStyle>,
    /// Where a check that takes no output template finds the answer.
    pub(crate) format: AnswerFormat,
    /// If the submission is a function, the names that it may have. Its arguments are the words of the query.
    pub(crate) functions: Vec<String>,
    /// Whether the site imports the usual modules for a function in Python, as LeetCode does.
    pub(crate) has_imports: bool,
    pub(crate) is_distinct: bool,
    /// It is 1 for the queries that may be asked, and 0 for the others.
    pub(crate) condition: Option<Formula>,
    pub(crate) target: Target,
    /// Whether a man stands on the target.
    pub(crate) has_enemy: bool,
    /// EGOI's names pieces by its own letters, and asks for each offset from a start of its own.
    pub(crate) is_egoi: bool,
    /// Whether nobody chose it.
    pub(crate) is_guessed: bool,
}

/// Who chooses a query's target.
#[derive(Clone, Debug)]
pub enum Target {
    Query,
    /// Its `x` and `y`, from the board's size.
    Fixed([Formula; 2]),
    /// There is none, since the answer is a table. The start stands in for it.
    Start,
}

impl Protocol {
    /// The number of queries on a line, then each by the template `query`. An answer is one number on a line.
    pub fn new(query: &str) -> Result<Self> {
        Self::around(parse_query(query)?)
    }

    /// Like [`Protocol::new`], for any query.
    pub(crate) fn around(query: Template) -> Result<Self> {
        Ok(Self {
            header: Template::parse(Role::Header, "{q}")?,
            query,
            footer: String::new(),
            batch: None,
            marks: None,
            output: Template::parse(Role::Output, "{d}")?,
            unreachable: None,
            route: None,
            format: AnswerFormat::default(),
            functions: Vec::new(),
            has_imports: false,
            is_distinct: false,
            condition: None,
            target: Target::Query,
            has_enemy: false,
            is_egoi: false,
            is_guessed: false,
        })
    }

    /// `{x} {y}`: the offset from the start.
    pub fn xy() -> Self {
        Self::new("{x} {y}").expect("the template is valid")
    }

    /// EGOI 2022, "Superpiece": a move set, then `a b c d`, from row `a`, column `b` to row `c`, column `d`.
    pub fn egoi() -> Self {
        let protocol = Self::new(r"{piece}\n{y1} {x1} {y2} {x2}").expect("the template is valid");
        Self { is_egoi: true, ..protocol.distinct() }
    }

    /// [`Protocol::egoi`] for letters of `QRBNKP` on the empty plane, else [`Protocol::xy`].
    pub fn usual(pieces: &[Piece], scope: &Scope) -> Self {
        let is_open = scope.board().is_some_and(|board| board.ground().is_open());
        let protocol = if is_open && pieces.iter().all(Piece::is_set) { Self::egoi() } else { Self::xy() };
        Self { is_guessed: true, ..protocol }
    }

    /// What comes before a run's queries: a template in which `q` is their number. It may be empty.
    ///
    /// If it shows the board's size or the start, only queries that share them go in one run.
    pub fn header(self, template: &str) -> Result<Self> {
        let header = Template::parse(Role::Header, template)?;
        let help = advice!["move it to ", Setting::Query];
        header.refuse(&[&OFFSET_NAMES[..], &TARGET_NAMES].concat(), "each query has its own target", help)?;
        Ok(Self { header, ..self })
    }

    /// What comes after a run's queries, such as `0 0`. It has escapes, but no fields. A query that
    /// would read the same is never asked.
    pub fn footer(self, words: &str) -> Result<Self> {
        let mut footer = template::unescaped("footer", words)?;
        if !footer.is_empty() && !footer.ends_with('\n') {
            footer.push('\n');
        }
        Ok(Self { footer, ..self })
    }

    /// The most queries in one run, from 1 to 1,000,000. The default is 1,000.
    ///
    /// With at most 10, and neither a count nor a footer, a short run is filled up by repeating a query.
    pub fn batch(self, queries: u64) -> Result<Self> {
        if !(1..=MAX_BATCH).contains(&queries) {
            return Err(Error::limit(format!("a run is limited to 1 to {} queries", text::grouped(MAX_BATCH)))
                .help(advice!["for a judge that takes one, use ", Setting::Batch.to(1)]));
        }
        Ok(Self { batch: Some(queries as usize), ..self })
    }

    /// Where a line of output holds its answer.
    #[must_use]
    pub fn answer(mut self, format: AnswerFormat) -> Self {
        self.format = format;
        self
    }

    /// What a program prints where there is no route, in place of `-1`.
    pub fn unreachable(mut self, words: &str) -> Result<Self> {
        let words = words.trim();
        if words.is_empty() || words.contains(['\n', '\r']) {
            return Err(Error::input("the answer for an unreachable cell must be one line that is not blank")
                .help(advice!["write it as in ", Setting::Unreachable.to("impossible")]));
        }
        self.unreachable = Some(words.to_owned());
        Ok(self)
    }

    /// Never asks for the way from a cell to itself.
    #[must_use]
    pub fn distinct(self) -> Self {
        Self { is_distinct: true, ..self }
    }

    pub(crate) fn with_query(&self, query: &str) -> Result<Self> {
        Ok(Self { query: parse_query(query)?, ..self.clone() })
    }

    pub(crate) fn run_size(&self) -> usize {
        self.batch.unwrap_or(DEFAULT_BATCH)
    }

    /// How many queries a run of `wanted` has once it is filled up.
    pub(crate) fn filled(&self, wanted: usize) -> usize {
        let has_end = self.header.mentions(&["q"]) || self.has_footer();
        self.batch.filter(|&batch| batch <= FIXED_BATCH && !has_end).map_or(wanted, |batch| batch.max(wanted))
    }

    pub(crate) fn has_footer(&self) -> bool {
        !self.footer.is_empty()
    }

    /// Whether a program would take the query for the end of its input.
    pub(crate) fn reads_as_footer(&self, pair: Pair) -> bool {
        let is_footer = |text: String| text.split_whitespace().eq(self.footer.split_whitespace());
        self.has_footer() && self.text(Filling::of(pair)).is_ok_and(is_footer)
    }

    pub(crate) fn mentions(&self, names: &[&str]) -> bool {
        self.query.mentions(names) || self.header.mentions(names)
    }

    /// Whether a program is given a cell's position, and not just the offset.
    pub(crate) fn takes_cells(&self) -> bool {
        self.query.takes_cells() || self.header.mentions(&START_NAMES)
    }

    /// Whether a program can tell where the start is. It cannot from `{x2} {y2}`.
    pub(crate) fn shows_start(&self) -> bool {
        let is_marked = self.marks.as_ref().is_some_and(|marks| marks.start.is_some());
        is_marked || (self.takes_cells() && (self.mentions(&START_NAMES) || self.mentions(&OFFSET_NAMES)))
    }

    pub(crate) fn has_table(&self) -> bool {
        matches!(self.target, Target::Start)
    }

    /// Whether a query's answer is more than a distance on the scope's own board, and so needs a search of its own.
    pub(crate) fn needs_search(&self) -> bool {
        self.marks.is_some() || self.has_enemy || self.has_table() || self.route.is_some()
    }

    /// Whether a query or its answer grows with the board.
    pub(crate) fn draws_board(&self) -> bool {
        self.marks.is_some() || self.has_table()
    }

    /// What a right program prints where there is no route.
    pub(crate) fn no_route(&self) -> &str {
        self.unreachable.as_deref().unwrap_or("-1")
    }

    /// Whether the header shows what differs between the pairs of `scope`, so that they cannot all share a run.
    pub(crate) fn splits_runs(&self, scope: &Scope) -> bool {
        let has_start = self.header.mentions(&START_NAMES) && !scope.has_one_start();
        has_start || (self.header.mentions(&["w", "h"]) && scope.board().is_none())
    }

    /// The width of the widest board of `scope`; `None` for a board without end.
    pub(crate) fn widest(scope: &Scope) -> Option<u64> {
        match scope.boards() {
            Boards::Family { sides, .. } => Some(*sides.end()),
            Boards::OneStart(board) | Boards::EveryStart(board) => board.size().map(|[width, _]| width),
        }
    }

    /// Fails unless the templates have a meaning on every board of `scope`.
    pub(crate) fn check_boards(&self, scope: &Scope) -> Result<()> {
        let width = Self::widest(scope);
        self.header.check_board(width)?;
        self.query.check_board(width)?;
        self.output.check_board(width)
    }

    /// What the judge calls each piece. It fails if a program could not tell them apart.
    pub(crate) fn names(&self, pieces: &[Piece], scope: &Scope) -> Result<Vec<String>> {
        let is_open = scope.board().is_some_and(|board| board.ground().is_open());
        if !self.mentions(&["piece"]) && Groups::new(pieces, is_open).firsts().len() > 1 {
            return Err(Error::input("the query does not tell the program which piece moves, so it needs a PIECE")
                .help(advice!["name just one, or put {piece} in ", Setting::Query]));
        }
        pieces.iter().map(|piece| self.name(piece)).collect()
    }

    pub(crate) fn name(&self, piece: &Piece) -> Result<String> {
        if piece.is_set() || !self.is_egoi {
            return Ok(piece.to_string());
        }
        Piece::sets().iter().find(|set| set.plane() == piece.plane()).map(Piece::to_string).ok_or_else(|| {
            Error::input(format!("the egoi protocol knows only move sets of QRBNKP, and {piece} is none"))
                .help(advice!["use ", Setting::Protocol.to("xy")])
        })
    }

    /// One query by itself.
    pub(crate) fn text(&self, filling: Filling) -> Result<String> {
        let mut text = String::new();
        self.query.write(filling, &mut text)?;
        Ok(text)
    }
}

/// A query that stands alone, as the flags give it.
fn parse_query(source: &str) -> Result<Template> {
    let query = Template::parse(Role::Query, source)?;
    query.refuse(&["map"], "a map needs its marks", "describe the problem in a file")?;
    if !query.mentions(&OFFSET_NAMES) && !query.mentions(&TARGET_NAMES) {
        return Err(Error::input(format!("the query {} does not show the target", text::quoted(source)))
            .help(advice!["put its names in braces, as in ", Setting::Query.to("{x2} {y2}")]));
    }
    Ok(query)
}
