//! The search for riders whose distances are small: each level is one pass over a bitmap for each move.

use multiversion::multiversion;

use super::Overflow;
use super::paint::paint_row;
use crate::error::Result;
use crate::geometry::{Cell, Step, Window};
use crate::piece::Moves;
use crate::table::{Layout, Store, TILE, Tile, Word};

/// A pass handles 64 cells a word, so up to about this many levels cost no more than a queue would.
pub const MAX_LEVELS: i64 = 200;

const WORD: i64 = u64::BITS as i64;

/// The region, widened to hold the layout's tiles and to whole words that line up with them.
fn frame(region: Window, layout: &Layout) -> Window {
    let far_corner = layout.tile_window(layout.columns - 1, layout.rows - 1).corners()[2];
    let mut frame = region.including(layout.corner).including(far_corner);
    frame.left -= (frame.left - layout.corner.x).rem_euclid(WORD);
    frame.right += (frame.left - frame.right - 1).rem_euclid(WORD);
    frame
}

/// Two bitmaps: the cells reached before this level, and after it.
pub fn scratch_bytes(region: Window, layout: &Layout) -> u128 {
    frame(region, layout).area() / 4
}

pub fn search<W: Word>(moves: &Moves, region: Window, store: &mut Store) -> Result<std::result::Result<(), Overflow>> {
    let (layout, last_level) = (*store.layout(), store.width().max_distance());
    let frame = frame(region, &layout);
    let words = frame.width() / WORD as usize;
    let mut bitmaps = Store::zeroed(scratch_bytes(region, &layout))?;
    let (seen, reached) = bytemuck::cast_slice_mut::<u8, u64>(&mut bitmaps).split_at_mut(words * frame.height());
    let origin = Cell::ORIGIN - frame.corners()[0];
    reached[origin.dy as usize * words + (origin.dx / WORD) as usize] = 1 << (origin.dx % WORD);
    for level in 0..=last_level {
        paint_level(&layout, store.tiles_mut(), frame, seen, reached, W::narrow(level + 1));
        if seen == reached || reached.iter().all(|&word| word == u64::MAX) {
            return Ok(Ok(()));
        }
        seen.copy_from_slice(reached);
        spread(moves, words, seen, reached);
    }
    Ok(Err(Overflow))
}

/// Writes `word` into the stored cells that are reached but were not seen before.
#[multiversion(targets("x86_64+avx2"))]
fn paint_level<W: Word>(layout: &Layout, tiles: &mut [Tile<W>], frame: Window, seen: &[u64], reached: &[u64], word: W) {
    let (corner, words) = (layout.corner - frame.corners()[0], frame.width() / WORD as usize);
    for row in 0..layout.rows {
        for column in if layout.fold.diagonal { row } else { 0 }..layout.columns {
            let x = corner.dx as usize + column * TILE;
            let first = (corner.dy as usize + row * TILE) * words + x / WORD as usize;
            for (y, cells) in tiles[layout.tile_index(column, row)].iter_mut().enumerate() {
                let bits = ((reached[first + y * words] ^ seen[first + y * words]) >> (x % WORD as usize)) as u16;
                if bits != 0 {
                    paint_row(cells, bits, word);
                }
            }
        }
    }
}

/// Adds to `reached` every cell one move from a cell of `seen`. Both have rows of `words` words, bottom first.
#[multiversion(targets("x86_64+avx2"))]
fn spread(moves: &Moves, words: usize, seen: &[u64], reached: &mut [u64]) {
    let rows: Vec<Option<&[u64]>> = seen.chunks(words).map(|row| row.iter().any(|&w| w != 0).then_some(row)).collect();
    for &ride in moves.rides.iter().filter(|ride| ride.dy != 0) {
        ride_across_rows(ride, words, &rows, reached);
    }
    let (mut ridden, mut spare) = (vec![0; words], vec![0; words]);
    for (y, target) in reached.chunks_mut(words).enumerate() {
        if target.iter().all(|&word| word == u64::MAX) {
            continue;
        }
        for leap in &moves.leaps {
            if let Some(Some(source)) = rows.get((y as i64 - leap.dy) as usize) {
                or_shifted(target, source, leap.dx);
            }
        }
        let Some(source) = rows[y] else { continue };
        for ride in moves.rides.iter().filter(|ride| ride.dy == 0) {
            // Doubling: after each round the row holds rides twice as long.
            ridden.copy_from_slice(source);
            let mut shift = ride.dx;
            while shift.abs() < words as i64 * WORD {
                spare.copy_from_slice(&ridden);
                or_shifted(&mut ridden, &spare, shift);
                shift *= 2;
            }
            or_shifted(target, &ridden, 0);
        }
    }
}

/// Carries the riders from row to row: a row's riders are those of the row before, moved one step, and its own.
#[inline(always)]
fn ride_across_rows(ride: Step, words: usize, rows: &[Option<&[u64]>], reached: &mut [u64]) {
    let (mut riders, mut moved) = (vec![0; words], vec![0; words]);
    let stride = ride.dy.unsigned_abs() as usize;
    for first in 0..stride {
        let order = (first..rows.len()).step_by(stride).map(|k| if ride.dy > 0 { k } else { rows.len() - 1 - k });
        riders.fill(0);
        for y in order.skip_while(|&y| rows[y].is_none()) {
            match rows[y] {
                Some(own) => moved.copy_from_slice(own),
                None => moved.fill(0),
            }
            or_shifted(&mut moved, &riders, ride.dx);
            or_shifted(&mut reached[y * words..][..words], &moved, 0);
            std::mem::swap(&mut riders, &mut moved);
        }
    }
}

/// `target |= source` moved `shift` cells to the right. Cells that leave the row are dropped.
#[inline(always)]
fn or_shifted(target: &mut [u64], source: &[u64], shift: i64) {
    let (whole, bits) = (shift.div_euclid(WORD), shift.rem_euclid(WORD));
    let overlap = |whole: i64| {
        let skipped = (whole.unsigned_abs() as usize).min(source.len());
        if whole >= 0 { (skipped, 0) } else { (0, skipped) }
    };
    let (to, from) = overlap(whole);
    target[to..].iter_mut().zip(&source[from..]).for_each(|(target, source)| *target |= source << bits);
    if bits != 0 {
        let (to, from) = overlap(whole + 1);
        target[to..].iter_mut().zip(&source[from..]).for_each(|(target, source)| *target |= source >> (WORD - bits));
    }
}
