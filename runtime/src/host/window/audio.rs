//! The sound device. Without one, everything here quietly does nothing.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{env, thread};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::audio_queue::AudioQueue;
use crate::Frame;

const PERIOD_MILLISECONDS: u32 = 20;
const LONGEST_WAIT_TO_CLOSE: Duration = Duration::from_millis(500);

type Shared = Arc<Mutex<AudioQueue>>;

pub struct Audio {
    queue: Shared,
    close: Sender<()>,
    closed: Receiver<()>,
}

impl Audio {
    /// A device can be slow to open, so a thread does that while the game starts.
    pub fn start(volume: f32) -> Self {
        // The ear hears amplitude on a curve.
        let queue = Arc::new(Mutex::new(AudioQueue::new(volume * volume)));
        let ((close, must_close), (has_closed, closed)) = (mpsc::channel(), mpsc::channel());
        let source = queue.clone();
        let _ = thread::Builder::new().name("audio".to_owned()).spawn(move || {
            if let Ok(_device) = open(source) {
                let _ = must_close.recv();
            }
            let _ = has_closed.send(());
        });
        Self { queue, close, closed }
    }

    pub fn play(&self, samples: &[i16]) {
        lock(&self.queue).push(samples);
    }

    /// Says that the coming silence is meant.
    pub fn rest(&self) {
        lock(&self.queue).rest();
    }
}

impl Drop for Audio {
    fn drop(&mut self) {
        let _ = self.close.send(());
        let _ = self.closed.recv_timeout(LONGEST_WAIT_TO_CLOSE);
    }
}

fn lock(queue: &Shared) -> MutexGuard<'_, AudioQueue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

fn open(queue: Shared) -> maudio::MaResult<Device<i16>> {
    const { assert!(Frame::SAMPLE_RATE == 48_000) };
    let mut backends = vec![Backend::Wasapi, Backend::DSound, Backend::CoreAudio, Backend::PulseAudio];
    backends.extend(alsa_may_have_a_device().then_some(Backend::Alsa));
    backends.extend([Backend::Sndio, Backend::Audio4, Backend::Oss]);
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut device = DeviceBuilder::playback()
        .i16()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(PERIOD_MILLISECONDS)
        .with_callback(move |_, output| lock(&queue).pull(output))?;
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
