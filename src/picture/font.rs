//! Sets text in the embedded DejaVu Sans, so that no system font is needed.

use std::convert::Infallible;
use std::sync::Once;

use plotters::style::{FontDesc, FontFamily, FontStyle, register_font};

use super::shape::Mask;

const FAMILY: &str = "superpiece";

/// Plotters rounds to whole pixels, so text is measured at this size and scaled down.
const MEASURING_SIZE: f64 = 4096.0;
/// For the same reason, small text is drawn at about this size and averaged down.
const DRAWING_SIZE: i32 = 96;
/// The height of digits and capitals, as a share of the size.
const CAPITALS: f64 = 0.626;
/// More characters than any line of a picture has room for.
const LONGEST_LINE: usize = 200;

#[derive(Clone, Copy)]
pub struct Font {
    /// The height of a line, in pixels.
    pub size: i32,
    style: FontStyle,
}

impl Font {
    pub fn regular(size: i32) -> Self {
        Self { size, style: FontStyle::Normal }
    }

    pub fn bold(size: i32) -> Self {
        Self { size, style: FontStyle::Bold }
    }

    fn face(self, size: f64) -> FontDesc<'static> {
        static REGISTERED: Once = Once::new();
        REGISTERED.call_once(|| {
            for (style, bytes) in
                [(FontStyle::Normal, dejavu::sans::regular()), (FontStyle::Bold, dejavu::sans::bold())]
            {
                assert!(register_font(FAMILY, style, bytes).is_ok(), "the embedded font is valid");
            }
        });
        FontDesc::new(FontFamily::Name(FAMILY), size, self.style)
    }

    fn advance(self, text: &str) -> f64 {
        let (width, _) = self.face(MEASURING_SIZE).box_size(text).expect("the font is registered");
        f64::from(width) * f64::from(self.size) / MEASURING_SIZE
    }

    pub fn width(self, text: &str) -> i32 {
        self.advance(text).ceil() as i32
    }

    /// `text`, cut short with an ellipsis if it is wider than `room`.
    pub fn fitted(self, text: &str, room: i32) -> String {
        let mut kept: String = text.chars().take(LONGEST_LINE).collect();
        if kept.len() == text.len() && self.width(text) <= room {
            return kept;
        }
        while self.width(&format!("{kept}…")) > room && kept.pop().is_some() {}
        kept + "…"
    }

    /// `text` in a mask whose middle is the middle of the line's digits and capitals.
    pub fn mask(self, text: &str) -> Mask {
        let fine = (DRAWING_SIZE / self.size).clamp(1, 4);
        let (width, height) = (self.width(text) + self.size / 4 * 2, self.size / 4 * 6 + 2);
        let (face, scale) = (self.face(f64::from(self.size * fine)), f64::from(fine));
        let left = (f64::from(width) - self.advance(text)) / 2.0;
        // On a pixel boundary, to keep the letters' feet sharp. Plotters puts it half a size below the origin.
        let baseline = height / 2 + (f64::from(self.size) * CAPITALS / 2.0).round() as i32;
        let top = baseline * fine - self.size * fine / 2;
        let mut cover = vec![0.0_f32; (width * height) as usize];
        for (at, letter) in text.char_indices() {
            let (end, mut ink) = (at + letter.len_utf8(), Vec::new());
            let drawn = face.draw(&text[at..end], (0, top), |x, y, share| {
                ink.push((x, y, share));
                Ok::<(), Infallible>(())
            });
            drawn.expect("the font is registered").unwrap_or_else(|never| match never {});
            // Plotters drops each glyph's side bearing, which spaces a whole string unevenly. Centring restores it.
            let middle = left + self.advance(&text[..end]) - self.advance(&text[at..end]) / 2.0;
            let ink_width = ink.iter().map(|&(x, _, _)| x + 1).max().unwrap_or(0);
            let pen = (middle * scale - f64::from(ink_width) / 2.0).round() as i32;
            for (x, y, share) in ink {
                let (x, y) = ((pen + x).div_euclid(fine), y.div_euclid(fine));
                if (0..width).contains(&x) && (0..height).contains(&y) {
                    cover[(y * width + x) as usize] += share;
                }
            }
        }
        let level = |sum: f32| (sum * 255.0 / (fine * fine) as f32).round() as u8;
        Mask { width, height, cover: cover.into_iter().map(level).collect() }
    }
}
