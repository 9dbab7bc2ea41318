//! The arguments that several commands share.

mod formula;
mod global;
mod output;
mod piece;
mod place;
mod protocol;

pub use formula::FormulaArgs;
pub use global::GlobalArgs;
pub use output::{Destination, ResultArgs, is_standard};
pub use piece::{ForwardArgs, PIECE_HELP, PieceArgs, piece_to_check};
pub use place::{BoardArgs, ClaimArgs, ViewArgs};
pub use protocol::ProtocolArgs;
use superpiece::Piece;

/// The pieces named, or the 63 move sets if there are none.
pub fn or_all_sets(pieces: &[Piece]) -> Vec<Piece> {
    if pieces.is_empty() { Piece::sets() } else { pieces.to_vec() }
}
