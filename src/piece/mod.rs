//! Pieces: their moves, and the notations that spell them.

mod betza;
mod moves;
mod notation;

use std::fmt;
use std::str::FromStr;

pub use moves::{Move, Moves};
pub use notation::{LETTERS, NAMES, letter_set};

use crate::error::{Error, Result};

/// A piece: a label and the moves it may make on each turn.
///
/// It is parsed from terms joined by `+`. A term is letters of `QRBNKP`, a name, Betza notation or a vector.
///
/// ```
/// use superpiece::Piece;
///
/// assert_eq!("pnb".parse::<Piece>()?.to_string(), "BNP");
/// assert_eq!("zebra+step:0,1".parse::<Piece>()?.to_string(), "zebra+step:0,1");
/// assert!("nightrder".parse::<Piece>().unwrap_err().to_string().contains("nightrider"));
/// # Ok::<(), superpiece::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Piece {
    label: String,
    readings: Vec<String>,
    moves: Vec<Move>,
    plane: Moves,
}

impl Piece {
    /// The 63 move sets made of `QRBNKP`, shortest first.
    pub fn sets() -> Vec<Self> {
        let mut sets: Vec<Vec<usize>> =
            (1..64_u8).map(|mask| (0..LETTERS.len()).filter(|bit| mask >> bit & 1 == 1).collect()).collect();
        sets.sort_by_key(|set| (set.len(), set.clone()));
        let spell = |set: Vec<usize>| set.into_iter().map(|index| &LETTERS[index..=index]).collect::<String>();
        sets.into_iter().map(|set| Self::known(&spell(set))).collect()
    }

    /// A piece whose spelling is written in this crate.
    pub(crate) fn known(spelling: &str) -> Self {
        spelling.parse().expect("the crate's own spellings are valid")
    }

    pub(crate) fn label(&self) -> &str {
        &self.label
    }

    /// How each term was read, in words.
    pub(crate) fn readings(&self) -> &[String] {
        &self.readings
    }

    /// The moves among obstacles.
    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves on the empty plane.
    pub(crate) fn plane(&self) -> &Moves {
        &self.plane
    }

    /// Whether it moves as the knight does on the plane.
    pub(crate) fn is_knight(&self) -> bool {
        self.plane == Self::known("N").plane
    }

    /// Whether the label is letters of `QRBNKP`.
    pub(crate) fn is_set(&self) -> bool {
        letter_set(&self.label).is_some()
    }
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(spelling: &str) -> Result<Self> {
        let (mut moves, mut readings, mut terms) = (Vec::new(), Vec::new(), Vec::new());
        let mut offset = 0;
        for padded in spelling.split('+') {
            let (term, start) = (padded.trim(), offset + padded.len() - padded.trim_start().len());
            let (term_moves, reading) = notation::term(term)
                .map_err(|(error, span)| error.at(spelling, start + span.start..start + span.end))?;
            moves.extend(term_moves);
            readings.push(format!("{term}: {reading}"));
            terms.push(term);
            offset += padded.len() + 1;
        }
        let moves = Move::canonical(moves);
        let label: String = terms.join("+").split_whitespace().collect();
        Ok(Self { label: letter_set(&label).unwrap_or(label), readings, plane: Moves::of(&moves), moves })
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.label)
    }
}

/// The indices of `pieces`, grouped by their moves on the plane, in order of first appearance.
pub fn grouped(pieces: &[Piece]) -> Vec<Vec<usize>> {
    grouped_by(pieces, |a, b| a.plane == b.plane)
}

/// Like [`grouped`], for pieces that are `alike` in some other way.
pub fn grouped_by(pieces: &[Piece], alike: impl Fn(&Piece, &Piece) -> bool) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        match groups.iter_mut().find(|group| alike(&pieces[group[0]], piece)) {
            Some(group) => group.push(index),
            None => groups.push(vec![index]),
        }
    }
    groups
}

/// For each piece, the index of its group.
pub fn group_indices(groups: &[Vec<usize>]) -> Vec<usize> {
    let mut indices = vec![0; groups.iter().map(Vec::len).sum()];
    for (index, group) in groups.iter().enumerate() {
        group.iter().for_each(|&piece| indices[piece] = index);
    }
    indices
}

#[cfg(test)]
mod tests;
