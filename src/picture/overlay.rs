//! What is drawn on top of the cells: their borders, numbers and symbols.

use std::collections::HashMap;
use std::f64::consts::SQRT_2;

use super::font::Font;
use super::frame::Frame;
use super::grid::Grid;
use super::scale::{NEUTRAL, WALL};
use super::shape::{Colour, INK, Mask, Rect, Sheet, WHITE};
use super::source::{BLOCKED, Source, Survey};
use crate::geometry::Cell;

/// Red is on no part of viridis; a white line beside it keeps it distinct for readers who cannot see red.
pub const MARK: Colour = [230, 25, 45];
const ENEMY: Colour = [255, 150, 30];

/// The least side of a symbol and of the start's ring, in points.
const LEAST_SYMBOL: i32 = 9;
const LEAST_RING: i32 = 20;
/// The least side of a cell with a border and symbols of its own, and the least size of a number, in pixels.
const LARGE_CELL: i32 = 12;
const LEAST_NUMBER: i32 = 11;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Absent,
    Blocked,
    Start,
    Enemy,
    Mark,
}

impl Symbol {
    /// Draws the symbol in a square of `side` around each of `centres`.
    fn draw(self, sheet: &mut Sheet, side: i32, centres: impl IntoIterator<Item = (i32, i32)>) {
        let (half, line) = (f64::from(side) / 2.0, (f64::from(side) / 18.0).max(1.5));
        let (edge, bold) = (line, (line * 1.3).max(3.0));
        let edged = |colour: Colour, line: f64, distance: &dyn Fn(f64, f64) -> f64| {
            vec![(Mask::stroke(side, line + edge, distance), INK), (Mask::stroke(side, line, distance), colour)]
        };
        let strokes = match self {
            Self::Absent => return,
            Self::Blocked => {
                let cross = |x: f64, y: f64| ((x.abs() - y.abs()).abs() / SQRT_2).max(x.hypot(y) - half * 0.7);
                vec![(Mask::stroke(side, line, cross), [150; 3])]
            }
            Self::Start => edged(WHITE, line, &|x, y| x.hypot(y) - (half - line * 1.6)),
            Self::Enemy => edged(ENEMY, bold, &|x, y| (x.abs() + y.abs() - (half - bold / 2.0)) / SQRT_2),
            Self::Mark => {
                let (red, white) = ((side / 11).max(2), (side / 30).max(1));
                for square in centres.into_iter().map(|centre| Rect::centred(centre, side, side)) {
                    sheet.outline(square, red + white, WHITE);
                    sheet.outline(square, red, MARK);
                }
                return;
            }
        };
        for centre in centres {
            strokes.iter().for_each(|(mask, colour)| sheet.stamp(mask, *colour, centre));
        }
    }

    /// Draws the symbol as the legend shows it.
    pub fn draw_key(self, sheet: &mut Sheet, place: Rect) {
        let ground = match self {
            Self::Absent => NEUTRAL,
            Self::Blocked => WALL,
            Self::Start => colorous::VIRIDIS.eval_continuous(0.0).into_array(),
            Self::Enemy | Self::Mark => colorous::VIRIDIS.eval_continuous(0.5).into_array(),
        };
        sheet.fill(place, ground);
        self.draw(sheet, place.width, [(place.x + place.width / 2, place.y + place.height / 2)]);
    }
}

/// The side, in cells, of the least odd square on which a symbol can be seen.
pub fn patch_side(frame: &Frame, sheet: &Sheet) -> i64 {
    if frame.cell_pixels() >= LARGE_CELL {
        return 1;
    }
    (f64::from(sheet.points(LEAST_SYMBOL)) / pitch(frame)).ceil() as i64 | 1
}

fn pitch(frame: &Frame) -> f64 {
    f64::from(frame.sample_width.min(frame.sample_height)) / frame.block as f64
}

pub fn draw(sheet: &mut Sheet, grid: &Grid, source: &Source, survey: &Survey) {
    let (frame, cell) = (&grid.frame, grid.frame.cell_pixels());
    let is_large = cell >= LARGE_CELL;
    let values = if is_large { source.read(frame.window) } else { Vec::new() };
    let centres = || frame.window.cells().map(|cell| frame.centre(cell)).zip(values.iter().copied());
    if is_large {
        borders(sheet, frame);
        Symbol::Blocked.draw(sheet, cell, centres().filter(|&(_, value)| value == BLOCKED).map(|(centre, _)| centre));
    }
    // A patch at the edge may have its centre outside the window.
    let centre = |patch: &Cell| frame.centre(frame.window.nearest_to(*patch));
    let side = (survey.patch_side as f64 * pitch(frame)).round() as i32;
    Symbol::Mark.draw(sheet, side, survey.marks.iter().map(centre));
    Symbol::Enemy.draw(sheet, if is_large { side } else { side * 3 / 2 }, survey.enemies.iter().map(centre));
    let start = source.view.start();
    if frame.window.contains(start) {
        let ring = if is_large { cell } else { sheet.points(LEAST_RING).max(side * 2) };
        Symbol::Start.draw(sheet, ring, [frame.centre(start)]);
    }

    let Some(font) = values.iter().max().and_then(|&greatest| number_font(cell, greatest)) else { return };
    let mut numbers = HashMap::new();
    for (centre, value) in centres().filter(|&(_, value)| value >= 0) {
        let mask = numbers.entry(value).or_insert_with(|| font.mask(&value.to_string()));
        sheet.stamp(mask, legible_on(grid.scale.colour(value)), centre);
    }
}

/// Faint white lines between the cells.
fn borders(sheet: &mut Sheet, frame: &Frame) {
    let (plot, cell) = (frame.rect(), frame.cell_pixels());
    let line = |width: i32, height: i32| Mask { width, height, cover: vec![56; (width * height) as usize].into() };
    let (upright, level) = (line(1, plot.height), line(plot.width, 1));
    for column in 1..frame.columns() as i32 {
        sheet.stamp(&upright, WHITE, (plot.x + column * cell, plot.y + plot.height / 2));
    }
    for row in 1..frame.rows() as i32 {
        sheet.stamp(&level, WHITE, (plot.x + plot.width / 2, plot.y + row * cell));
    }
}

/// The font in which every number up to `greatest` fits a cell, if that is still legible.
fn number_font(cell: i32, greatest: i32) -> Option<Font> {
    let widest = greatest.to_string();
    let mut fonts = (LEAST_NUMBER..=(cell * 3 / 5).min(cell / 3 + 10)).rev().map(Font::regular);
    fonts.find(|font| font.width(&widest) * 5 <= cell * 4)
}

fn legible_on([red, green, blue]: Colour) -> Colour {
    let luma = (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000;
    if luma > 118 { INK } else { WHITE }
}
