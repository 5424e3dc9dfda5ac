//! SOUND and DSOUND.

use crate::address::{AUDC1, AUDC2, AUDC4, AUDCTL, AUDF1, AUDF2, SKCTL};
use crate::basic::math::Value;
use crate::cost::devices as cost;
use crate::error::Flow;
use crate::fault::out_of_range;
use crate::os::Kernel;

/// AUDCTL for two voices of sixteen bits, both on the machine's clock.
const JOINED_VOICES: u8 = 0x78;
/// SKCTL with POKEY running and scanning the keyboard.
const POKEY_RUNNING: u8 = 3;

fn control(distortion: impl Value, volume: impl Value) -> Flow<u8> {
    Ok((distortion.word()? << 4 | volume.word()?) as u8)
}

/// SOUND, for one of four voices.
#[inline(never)]
pub fn sound(
    kernel: &mut Kernel,
    voice: impl Value,
    pitch: impl Value,
    distortion: impl Value,
    volume: impl Value,
) -> Flow {
    kernel.spend(cost::SOUND);
    let offset = 2 * select_voice(kernel, voice.byte()?, 4, 0)?;
    let (pitch, control) = (pitch.word()?, control(distortion, volume)?);
    kernel.write_sound(&[(AUDF1 + offset, pitch as u8), (AUDC1 + offset, control)]);
    Ok(())
}

/// DSOUND, for one of two voices with finer pitch.
#[inline(never)]
pub fn dsound(
    kernel: &mut Kernel,
    voice: impl Value,
    pitch: impl Value,
    distortion: impl Value,
    volume: impl Value,
) -> Flow {
    kernel.spend(cost::DSOUND);
    let offset = 4 * select_voice(kernel, voice.byte()?, 2, JOINED_VOICES)?;
    let ([low, high], control) = (pitch.word()?.to_le_bytes(), control(distortion, volume)?);
    kernel.write_sound(&[(AUDF1 + offset, low), (AUDF2 + offset, high), (AUDC2 + offset, control)]);
    Ok(())
}

/// SOUND or DSOUND without operands.
pub fn silence(kernel: &mut Kernel) -> Flow {
    kernel.spend(cost::SILENCE);
    (AUDF1..=AUDC4).rev().for_each(|register| kernel.write(register, 0));
    Ok(())
}

fn select_voice(kernel: &mut Kernel, voice: u8, voices: u8, audctl: u8) -> Flow<u16> {
    if voice >= voices {
        return Err(out_of_range(i64::from(voice).number(), u16::from(voices) - 1));
    }
    kernel.write_sound(&[(AUDCTL, audctl), (SKCTL, POKEY_RUNNING)]);
    Ok(voice.into())
}
