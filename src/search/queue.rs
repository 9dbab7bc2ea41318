//! The general search, one cell at a time: boards, obstacles, lame legs and any rider.
//!
//! A ride stops at the first cell reached at an earlier level, because that cell makes the rest of the ride itself.
//! So each cell is crossed at most once in each direction, and the time is linear in the cells.

use super::Overflow;
use crate::board::{Obstacle, View};
use crate::error::{Error, Result};
use crate::geometry::{Cell, Window};
use crate::piece::{Move, Piece};
use crate::table::{Store, Word};

const EMPTY: u8 = 0;
const BLOCKED: u8 = 1;
const ENEMY: u8 = 2;

/// A byte a cell for obstacles, and the frontier: for a rider most of the region, for a leaper a band.
pub fn scratch_bytes(moves: &[Move], view: &View, region: Window) -> u128 {
    let longest = moves.iter().map(|m| u128::from(m.range) * m.step.length() as u128).max().unwrap_or(0);
    let band = 8 * longest * longest * (region.width() + region.height()) as u128;
    let obstacles = if view.obstacles(region).next().is_some() { region.area() } else { 0 };
    obstacles + region.area().min(band) * size_of::<[i32; 2]>() as u128
}

pub fn search<W: Word>(
    piece: &Piece,
    view: &View,
    region: Window,
    store: &mut Store,
) -> Result<std::result::Result<(), Overflow>> {
    let (layout, last_level) = (*store.layout(), store.width().max_distance());
    let obstacles = obstacle_grid(view, region)?;
    let standing = |cell: Cell| obstacles.as_ref().map_or(EMPTY, |grid| grid[region.index(cell)]);
    let moves = if obstacles.is_some() { piece.moves().to_vec() } else { piece.plane().unobstructed() };
    let words = store.tiles_mut::<W>().as_flattened_mut().as_flattened_mut();
    words[layout.word_index(view.start())] = W::narrow(1);
    let (mut frontier, mut next) = (vec![[view.start().x as i32, view.start().y as i32]], Vec::new());
    for level in 1..=last_level {
        let word = W::narrow(level + 1);
        for from in frontier.drain(..).map(|[x, y]| Cell::new(x.into(), y.into())) {
            for one in &moves {
                let mut cell = from;
                for _ in 0..one.range {
                    cell = cell + one.step;
                    if !region.contains(cell) {
                        break;
                    }
                    let slot = &mut words[layout.word_index(cell)];
                    if *slot != W::default() && *slot != word {
                        break;
                    }
                    let there = standing(cell);
                    if there == BLOCKED || one.leg.is_some_and(|leg| standing(from + leg) != EMPTY) {
                        break;
                    }
                    let is_new = std::mem::replace(slot, word) != word;
                    if there == ENEMY {
                        break;
                    } else if is_new {
                        next.try_reserve(1).map_err(|_| out_of_memory())?;
                        next.push([cell.x as i32, cell.y as i32]);
                    }
                }
            }
        }
        if next.is_empty() {
            return Ok(Ok(()));
        }
        std::mem::swap(&mut frontier, &mut next);
    }
    Ok(Err(Overflow))
}

fn obstacle_grid(view: &View, region: Window) -> Result<Option<memmap2::MmapMut>> {
    if view.obstacles(region).next().is_none() {
        return Ok(None);
    }
    let mut grid = Store::zeroed(region.area())?;
    for (cell, obstacle) in view.obstacles(region) {
        grid[region.index(cell)] = if obstacle == Obstacle::Blocked { BLOCKED } else { ENEMY };
    }
    Ok(Some(grid))
}

fn out_of_memory() -> Error {
    Error::limit("the system refused more memory for the search").help("choose a smaller window or board")
}
