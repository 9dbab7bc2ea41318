//! How distances are kept: one symmetric part of the plane, in square tiles, in the narrowest word that fits.
//!
//! A word holds the distance plus one. Zero is unreachable, so fresh memory needs no filling.

use memmap2::MmapMut;

use crate::error::{Error, Result};
use crate::geometry::{Cell, Fold, Step, Window};
use crate::text;

/// A tile's side. A row of 16-bit words, and a whole tile of bits, each fill one 256-bit register.
pub const TILE: usize = 16;

/// Rows from the bottom up.
pub type Tile<W> = [[W; TILE]; TILE];

pub trait Word: bytemuck::Pod + Default + Ord + Send + Sync + std::ops::BitOr<Output = Self> {
    /// No table holds this word, so it can stand for "not a distance".
    const INVALID: Self;
    fn narrow(value: u32) -> Self;
    fn widen(self) -> u32;
}

macro_rules! word {
    ($type:ty, $invalid:expr) => {
        impl Word for $type {
            const INVALID: Self = $invalid;
            #[inline(always)]
            fn narrow(value: u32) -> Self {
                value as Self
            }
            #[inline(always)]
            fn widen(self) -> u32 {
                self.into()
            }
        }
    };
}
word!(u8, u8::MAX);
word!(u16, u16::MAX);
word!(u32, i32::MAX as u32);

/// A word's size in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    One = 1,
    Two = 2,
    Four = 4,
}

/// Evaluates `$body` with `$word` standing for the word type of `$width`.
macro_rules! with_word {
    ($width:expr, $word:ident => $body:expr) => {
        match $width {
            $crate::table::Width::One => {
                type $word = u8;
                $body
            }
            $crate::table::Width::Two => {
                type $word = u16;
                $body
            }
            $crate::table::Width::Four => {
                type $word = u32;
                $body
            }
        }
    };
}
pub(crate) use with_word;

impl Width {
    pub const ALL: [Self; 3] = [Self::One, Self::Two, Self::Four];

    pub fn max_distance(self) -> u32 {
        with_word!(self, W => W::INVALID.widen() - 2)
    }
}

/// Which tiles are kept, and in what order. Under a diagonal fold they form a triangle.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub fold: Fold,
    /// The bottom left cell of tile `(0, 0)`.
    pub corner: Cell,
    pub columns: usize,
    pub rows: usize,
}

impl Layout {
    /// The smallest layout that covers `window` using mirrors of `symmetry`.
    pub fn covering(window: Window, symmetry: Fold) -> Self {
        let with = |fold: Fold| {
            let cover = fold.cover(window);
            let corner = Cell::new(cover.left, cover.bottom);
            Self { fold, corner, columns: cover.width().div_ceil(TILE), rows: cover.height().div_ceil(TILE) }
        };
        std::cmp::min_by_key(with(symmetry), with(Fold { diagonal: false, ..symmetry }), Self::tile_count)
    }

    pub fn tile_count(&self) -> u128 {
        let (columns, rows) = (self.columns as u128, self.rows as u128);
        if self.fold.diagonal { columns * (columns + 1) / 2 } else { columns * rows }
    }

    pub fn bytes(&self, width: Width) -> u128 {
        self.tile_count() * (TILE * TILE) as u128 * width as u128
    }

    /// The number of tiles kept in a column, from row 0 up. They are adjacent in memory.
    pub fn column_height(&self, column: usize) -> usize {
        if self.fold.diagonal { column + 1 } else { self.rows }
    }

    #[inline(always)]
    pub fn tile_index(&self, column: usize, row: usize) -> usize {
        row + if self.fold.diagonal { column * (column + 1) / 2 } else { column * self.rows }
    }

    pub fn tile_window(&self, column: usize, row: usize) -> Window {
        let corner = self.corner + Step::new(column as i64, row as i64) * TILE as i64;
        Window::spanning(corner, corner + Step::new(1, 1) * (TILE as i64 - 1))
    }

    /// The place among all words of a cell that needs no folding.
    #[inline(always)]
    pub fn word_index(&self, cell: Cell) -> usize {
        let (x, y) = ((cell.x - self.corner.x) as usize, (cell.y - self.corner.y) as usize);
        (self.tile_index(x / TILE, y / TILE) * TILE + y % TILE) * TILE + x % TILE
    }
}

pub struct Store {
    layout: Layout,
    width: Width,
    memory: MmapMut,
}

impl Store {
    /// A store in which every cell is unreachable.
    pub fn new(layout: Layout, width: Width) -> Result<Self> {
        Ok(Self { layout, width, memory: Self::zeroed(layout.bytes(width))? })
    }

    /// Zeroed memory that costs nothing until it is touched, in huge pages where the system has them.
    pub fn zeroed(bytes: u128) -> Result<MmapMut> {
        let memory = MmapMut::map_anon(usize::try_from(bytes).unwrap_or(usize::MAX)).map_err(|cause| {
            Error::limit(format!("the system refused {} of memory: {cause}", text::bytes(bytes)))
                .help("choose a smaller window or board")
        })?;
        // Only a hint. Faults on small pages would otherwise cost more than the search.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(memory)
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn width(&self) -> Width {
        self.width
    }

    pub fn tiles<W: Word>(&self) -> &[Tile<W>] {
        assert_eq!(size_of::<W>(), self.width as usize);
        bytemuck::cast_slice(&self.memory)
    }

    pub fn tiles_mut<W: Word>(&mut self) -> &mut [Tile<W>] {
        assert_eq!(size_of::<W>(), self.width as usize);
        bytemuck::cast_slice_mut(&mut self.memory)
    }

    pub fn distance(&self, cell: Cell) -> Option<u64> {
        let index = self.layout.word_index(self.layout.fold.apply(cell));
        let word = with_word!(self.width, W => self.tiles::<W>().as_flattened().as_flattened()[index].widen());
        u64::from(word).checked_sub(1)
    }
}
