//! Sound on Linux and the BSDs. miniaudio loads the system's library when it runs, so building needs none.

use std::env;
use std::path::Path;

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::Frame;

/// miniaudio buffers three periods, except with PulseAudio, where one period is the whole buffer.
const PERIOD_MILLISECONDS: u32 = 20;
const PULSE_PERIOD_MILLISECONDS: u32 = 60;

/// miniaudio follows a change of device by itself.
pub fn open(serve: impl Fn(&mut [i16]) + Clone + Send + 'static, _on_loss: impl Fn()) -> Option<Device<i16>> {
    let opened = open_first_of(vec![Backend::PulseAudio], PULSE_PERIOD_MILLISECONDS, serve.clone()).or_else(|_| {
        let mut backends = Vec::from_iter(alsa_may_have_a_device().then_some(Backend::Alsa));
        backends.extend([Backend::Sndio, Backend::Audio4, Backend::Oss]);
        open_first_of(backends, PERIOD_MILLISECONDS, serve)
    });
    opened.ok()
}

fn open_first_of(
    backends: Vec<Backend>,
    period: u32,
    serve: impl Fn(&mut [i16]) + Send + 'static,
) -> MaResult<Device<i16>> {
    const { assert!(Frame::SAMPLE_RATE == 48_000) };
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut device = DeviceBuilder::playback()
        .i16()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(period)
        // This version of maudio has the sense reversed: the device asks for just what it needs, not whole periods.
        .fixed_callback_size(true)
        .with_callback(move |_, output| serve(output))?;
    device.device_start()?;
    Ok(device)
}

/// ALSA fills standard error with complaints when it has neither a card nor a configuration.
fn alsa_may_have_a_device() -> bool {
    let at_home = |name| env::home_dir().is_some_and(|home| home.join(name).exists());
    ["/dev/snd", "/etc/asound.conf"].into_iter().any(|path| Path::new(path).exists())
        || [".asoundrc", ".config/alsa/asoundrc"].into_iter().any(at_home)
        || env::var_os("ALSA_CONFIG_PATH").is_some()
}
