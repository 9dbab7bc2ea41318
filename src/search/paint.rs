//! Turns tiles of bits into tiles of distances.

use crate::table::{TILE, Tile, Word};

/// One bit a cell: rows from the bottom up, bit 0 on the left.
pub type Bits = [u16; TILE];

/// Each bit on its own.
pub const SINGLES: Bits = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];

/// Writes `word` into the cells of `tile` that are set in `bits`. They must hold zero.
#[inline(always)]
pub fn paint<W: Word>(tile: &mut Tile<W>, bits: &Bits, word: W) {
    for (row, &bits) in tile.iter_mut().zip(bits) {
        paint_row(row, bits, word);
    }
}

#[inline(always)]
pub fn paint_row<W: Word>(row: &mut [W; TILE], bits: u16, word: W) {
    *row = std::array::from_fn(|x| row[x] | if bits & SINGLES[x] != 0 { word } else { W::default() });
    // Keeps the compiler from vectorising the caller's loop across rows, which measured five times slower.
    std::hint::black_box(());
}
