//! File names for pieces: valid on every system, and distinct even where letter case is ignored.

use std::collections::HashSet;

use crate::piece::{Piece, letter_set};

const MAX_STEM: usize = 64;

/// The first piece with each label.
pub fn distinct(mut pieces: Vec<Piece>) -> Vec<Piece> {
    let mut seen = HashSet::new();
    pieces.retain(|piece| seen.insert(piece.label().to_owned()));
    pieces
}

/// The name of each piece's files, without the extension. The labels must be distinct.
pub fn stems(pieces: &[Piece]) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut stem = |piece: &Piece| {
        if piece.is_set() {
            return piece.label().to_owned();
        }
        let symbols = piece.label().chars().take(MAX_STEM);
        let base: String = symbols.map(|c| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' }).collect();
        let mut stem = base.clone();
        for number in 2.. {
            // The 63 sets keep their names even when absent, so that `bN` never replaces the files of `BN`.
            if letter_set(&stem.to_ascii_uppercase()).is_none() && taken.insert(stem.to_ascii_lowercase()) {
                break;
            }
            stem = format!("{base}-{number}");
        }
        stem
    };
    pieces.iter().map(&mut stem).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_portable_and_distinct_ignoring_case() {
        let labels = ["bN", "bn", "BN", "NN", "nN", "zebra", "Zebra", "step:-1, 5", "N+leaper:1,4"];
        let names = stems(&distinct(labels.map(Piece::known).to_vec()));
        assert_eq!(names, ["bN-2", "BN", "NN", "nN-2", "zebra", "Zebra-2", "step_-1_5", "N_leaper_1_4"]);

        let long = ["+P", "+K"].map(|ending| Piece::known(&(["camel"; 99].join("+") + ending)));
        assert_eq!(stems(&long).iter().map(String::len).collect::<Vec<_>>(), [MAX_STEM, MAX_STEM + 2]);
    }
}
