//! Flat shapes, the sheet that lists them, and the bands of pixels that they are painted on.

use std::sync::Arc;

use super::font::Font;

pub type Colour = [u8; 3];

pub const WHITE: Colour = [255, 255, 255];
pub const INK: Colour = [24, 24, 24];
pub const MUTED: Colour = [88, 88, 88];

/// A rectangle of pixels; `y` runs down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn centred((x, y): (i32, i32), width: i32, height: i32) -> Self {
        Self { x: x - width / 2, y: y - height / 2, width, height }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn grown(self, by: i32) -> Self {
        Self { x: self.x - by, y: self.y - by, width: self.width + 2 * by, height: self.height + 2 * by }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (width, height) = (self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y);
        (width > 0 && height > 0).then_some(Self { x, y, width, height })
    }
}

/// How much of each pixel of a rectangle a shape covers, from 0 to 255, in reading order. Clones share the pixels.
#[derive(Clone)]
pub struct Mask {
    pub width: i32,
    pub height: i32,
    pub cover: Arc<[u8]>,
}

impl Mask {
    /// A square holding a line of `thickness`. `distance` says how far from the line a point is, given its offset
    /// from the square's middle.
    pub fn stroke(side: i32, thickness: f64, distance: impl Fn(f64, f64) -> f64) -> Self {
        let offset = |pixel: i32| f64::from(pixel) + 0.5 - f64::from(side) / 2.0;
        let cover = |index: i32| {
            let inside = thickness / 2.0 + 0.5 - distance(offset(index % side), offset(index / side)).abs();
            (inside.clamp(0.0, 1.0) * 255.0) as u8
        };
        Self { width: side, height: side, cover: (0..side * side).map(cover).collect() }
    }
}

/// Some whole rows of a picture.
pub struct Band {
    pub rect: Rect,
    pub pixels: Vec<Colour>,
}

impl Band {
    pub fn blank(rect: Rect) -> Self {
        Self { rect, pixels: vec![WHITE; (rect.width * rect.height) as usize] }
    }

    pub fn row(&mut self, y: i32, x: i32, width: i32) -> &mut [Colour] {
        &mut self.pixels[((y - self.rect.y) * self.rect.width + x) as usize..][..width as usize]
    }
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

struct Shape {
    rect: Rect,
    colour: Colour,
    /// None for a solid rectangle.
    cover: Option<Arc<[u8]>>,
}

/// Everything in a picture but the cells' colours, in the order of painting.
pub struct Sheet {
    pub size: (i32, i32),
    point: f64,
    shapes: Vec<Shape>,
}

impl Sheet {
    /// `point` is the unit, in pixels, in which text and spacing are measured.
    pub fn new(point: f64) -> Self {
        Self { size: (0, 0), point, shapes: Vec::new() }
    }

    pub fn points(&self, points: i32) -> i32 {
        (f64::from(points) * self.point).round() as i32
    }

    /// How far right the shapes reach.
    pub fn right(&self) -> i32 {
        self.shapes.iter().map(|shape| shape.rect.right()).max().unwrap_or(0)
    }

    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        self.shapes.push(Shape { rect, colour, cover: None });
    }

    /// A line just inside the edge of `rect`.
    pub fn outline(&mut self, rect: Rect, thickness: i32, colour: Colour) {
        self.fill(Rect { height: thickness, ..rect }, colour);
        self.fill(Rect { width: thickness, ..rect }, colour);
        self.fill(Rect { y: rect.bottom() - thickness, height: thickness, ..rect }, colour);
        self.fill(Rect { x: rect.right() - thickness, width: thickness, ..rect }, colour);
    }

    pub fn stamp(&mut self, mask: &Mask, colour: Colour, centre: (i32, i32)) {
        let rect = Rect::centred(centre, mask.width, mask.height);
        self.shapes.push(Shape { rect, colour, cover: Some(mask.cover.clone()) });
    }

    /// One line of text, the middle of its digits and capitals at height `y`.
    pub fn text(&mut self, text: &str, font: Font, colour: Colour, (x, y): (i32, i32), align: Align) {
        let mask = font.mask(text);
        let shift = match align {
            Align::Left => font.width(text) / 2,
            Align::Centre => 0,
            Align::Right => -font.width(text) / 2,
        };
        self.stamp(&mask, colour, (x + shift, y));
    }

    pub fn paint(&self, band: &mut Band) {
        for Shape { rect, colour, cover } in &self.shapes {
            let Some(part) = rect.intersection(band.rect) else { continue };
            for y in part.y..part.bottom() {
                let pixels = band.row(y, part.x, part.width);
                let Some(cover) = cover else {
                    pixels.fill(*colour);
                    continue;
                };
                let cover = &cover[((y - rect.y) * rect.width + part.x - rect.x) as usize..];
                for (pixel, &cover) in pixels.iter_mut().zip(cover).filter(|(_, cover)| **cover > 0) {
                    *pixel = mix(*pixel, *colour, cover);
                }
            }
        }
    }
}

fn mix(under: Colour, over: Colour, cover: u8) -> Colour {
    let cover = u32::from(cover);
    std::array::from_fn(|lane| ((u32::from(under[lane]) * (255 - cover) + u32::from(over[lane]) * cover) / 255) as u8)
}
