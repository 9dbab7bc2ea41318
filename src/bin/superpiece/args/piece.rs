//! The pieces that a command is about, and the way that they face.

use superpiece::{Forward, Piece};

use crate::error::Result;
use crate::values;

pub const PIECE_HELP: &str = "Letters of QRBNKP, a name, Betza notation or a vector, joined by `+`; see `pieces`";

fn forward(text: &str) -> Result<Forward> {
    Ok(text.parse()?)
}

#[derive(clap::Args)]
pub struct ForwardArgs {
    /// The way that the piece faces; down is for the other side, whose left and right change places too
    #[arg(long, value_name = "up|down", default_value = "up", value_parser = forward)]
    forward: Forward,
}

impl ForwardArgs {
    pub fn piece(&self, piece: &Piece) -> Piece {
        piece.facing(self.forward)
    }

    pub fn is_down(&self) -> bool {
        self.forward == Forward::Down
    }

    pub fn pieces(&self, pieces: &[Piece]) -> Vec<Piece> {
        pieces.iter().map(|piece| self.piece(piece)).collect()
    }
}

#[derive(clap::Args)]
pub struct PieceArgs {
    #[arg(help = PIECE_HELP, value_parser = values::piece)]
    piece: Piece,
    #[command(flatten)]
    forward: ForwardArgs,
}

impl PieceArgs {
    pub fn get(&self) -> Piece {
        self.forward.piece(&self.piece)
    }
}

/// A piece for a command that also takes a formula's file, which is easily put in the piece's place.
pub fn piece_to_check(text: &str) -> std::result::Result<Piece, Box<dyn std::error::Error + Send + Sync>> {
    if text.rsplit_once('.').is_some_and(|(_, extension)| superpiece::front::formula_language(extension).is_some()) {
        return Err("this is no piece; to check a file, write --formula-file before it".into());
    }
    Ok(values::piece(text)?)
}
