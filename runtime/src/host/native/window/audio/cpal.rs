//! Sound on Windows and macOS. Both convert the rate to the device's own.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, Stream, StreamConfig};

use crate::Frame;

/// `on_loss` is called when the stream has to be opened anew, as when headphones are plugged in.
pub fn open(serve: impl Fn(&mut [i16]) + Send + 'static, on_loss: impl Fn() + Send + 'static) -> Option<Stream> {
    let device = cpal::default_host().default_output_device()?;
    let channels = device.default_output_config().ok()?.channels().clamp(1, 2);
    let config = StreamConfig { channels, sample_rate: Frame::SAMPLE_RATE, buffer_size: BufferSize::Default };
    let mut mono = Vec::new();
    let fill = move |output: &mut [f32], _: &_| {
        mono.resize(output.len() / usize::from(channels), 0);
        serve(&mut mono);
        for (speakers, &sample) in output.chunks_mut(channels.into()).zip(&mono) {
            speakers.fill(f32::from(sample) / 32768.0);
        }
    };
    let on_error = move |error: cpal::Error| {
        if matches!(error.kind(), ErrorKind::StreamInvalidated | ErrorKind::DeviceNotAvailable) {
            on_loss();
        }
    };
    let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
    stream.play().ok()?;
    Some(stream)
}
