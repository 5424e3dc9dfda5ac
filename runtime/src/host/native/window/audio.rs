//! The sound device. Without one, everything here quietly does nothing.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{env, thread};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::Frame;
use crate::host::live::audio_queue::AudioQueue;

/// miniaudio buffers three periods, except with PulseAudio, where one period is the whole buffer.
const PERIOD_MILLISECONDS: u32 = 20;
const PULSE_PERIOD_MILLISECONDS: u32 = 60;
const LONGEST_WAIT_TO_CLOSE: Duration = Duration::from_millis(500);
/// Waiting beats playing silence, for the device has a buffer of its own that may cover a late frame.
const LONGEST_WAIT_FOR_SOUND: Duration = Duration::from_millis(100);

struct Shared {
    queue: Mutex<AudioQueue>,
    has_changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, AudioQueue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self, output: &mut [i16]) {
        let waited = self
            .has_changed
            .wait_timeout_while(self.lock(), LONGEST_WAIT_FOR_SOUND, |queue| queue.awaits_more_for(output.len()));
        waited.unwrap_or_else(PoisonError::into_inner).0.pull(output);
    }
}

pub struct Audio {
    shared: Arc<Shared>,
    close: Sender<()>,
    closed: Receiver<()>,
}

impl Audio {
    /// A device can be slow to open, so a thread does that while the game starts.
    pub fn start(volume: f32) -> Self {
        // The ear hears amplitude on a curve.
        let shared =
            Arc::new(Shared { queue: Mutex::new(AudioQueue::new(volume * volume)), has_changed: Condvar::new() });
        let ((close, must_close), (has_closed, closed)) = (mpsc::channel(), mpsc::channel());
        let source = shared.clone();
        let _ = thread::Builder::new().name("audio".to_owned()).spawn(move || {
            if let Ok(_device) = open(&source) {
                let _ = must_close.recv();
            }
            let _ = has_closed.send(());
        });
        Self { shared, close, closed }
    }

    pub fn play(&self, samples: &[i16]) {
        self.shared.lock().push(samples);
        self.shared.has_changed.notify_one();
    }

    /// Says that the coming silence is meant.
    pub fn rest(&self) {
        self.shared.lock().rest();
    }
}

impl Drop for Audio {
    fn drop(&mut self) {
        let _ = self.close.send(());
        let _ = self.closed.recv_timeout(LONGEST_WAIT_TO_CLOSE);
    }
}

fn open(shared: &Arc<Shared>) -> MaResult<Device<i16>> {
    open_first_of(vec![Backend::PulseAudio], PULSE_PERIOD_MILLISECONDS, shared.clone()).or_else(|_| {
        let mut backends = vec![Backend::Wasapi, Backend::DSound, Backend::CoreAudio];
        backends.extend(alsa_may_have_a_device().then_some(Backend::Alsa));
        backends.extend([Backend::Sndio, Backend::Audio4, Backend::Oss]);
        open_first_of(backends, PERIOD_MILLISECONDS, shared.clone())
    })
}

fn open_first_of(backends: Vec<Backend>, period: u32, shared: Arc<Shared>) -> MaResult<Device<i16>> {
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
        .with_callback(move |_, output| shared.serve(output))?;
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
