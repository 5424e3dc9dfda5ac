//! The colours that a television makes of GTIA's signal.
//!
//! Not emulated: NTSC's artifact colours and PAL's blending of neighbouring lines.

use crate::Video;

/// The phase of hues 1 to 15 in the UV plane, in degrees, on a PAL machine. Its GTIA skips two steps of the circle.
const PAL_PHASES: [f32; 15] =
    [142.0, 120.0, 97.0, 75.0, 52.0, 28.0, 352.0, 332.0, 312.0, 268.0, 235.0, 210.0, 187.0, 165.0, 142.0];
/// On an NTSC machine hue 1 lies near the colour burst, and each further hue is one tap later on a delay line.
const NTSC_FIRST_PHASE: f32 = 163.0;
const NTSC_PHASE_STEP: f32 = 25.7;
const SATURATION: f32 = 0.18;

impl Video {
    /// The red, green and blue of each Atari colour byte (hue x 16 + luminance).
    pub fn palette(self) -> [[u8; 3]; 256] {
        std::array::from_fn(|colour| self.rgb(colour >> 4, colour & 15))
    }

    fn rgb(self, hue: usize, luminance: usize) -> [u8; 3] {
        let (v, u) = match (hue, self) {
            (0, _) => (0.0, 0.0),
            (_, Self::Pal) => PAL_PHASES[hue - 1].to_radians().sin_cos(),
            (_, Self::Ntsc) => (NTSC_FIRST_PHASE - NTSC_PHASE_STEP * (hue - 1) as f32).to_radians().sin_cos(),
        };
        let (y, u, v) = (luminance as f32 / 15.0, u * SATURATION, v * SATURATION);
        [y + 1.140 * v, y - 0.395 * u - 0.581 * v, y + 2.032 * u]
            .map(|level| (level.clamp(0.0, 1.0) * 255.0).round() as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_well_known_colours_look_right() {
        for video in [Video::Pal, Video::Ntsc] {
            let palette = video.palette();
            assert_eq!((palette[0x00], palette[0x0F]), ([0; 3], [255; 3]));
            let strongest = |colour: usize| (0..3).max_by_key(|&channel| palette[colour][channel]);
            assert_eq!([0x34, 0xC6, 0x94].map(strongest), [Some(0), Some(1), Some(2)], "red, green, blue");
        }
    }
}
