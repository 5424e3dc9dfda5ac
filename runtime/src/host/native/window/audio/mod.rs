//! The sound device. Without one, everything here quietly does nothing.

#[cfg_attr(any(windows, target_os = "macos"), path = "cpal.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "miniaudio.rs")]
mod system;

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::host::live::audio_queue::AudioQueue;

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

#[derive(PartialEq, Eq)]
enum Request {
    Reopen,
    Close,
}

pub struct Audio {
    shared: Arc<Shared>,
    requests: Sender<Request>,
    closed: Receiver<()>,
}

impl Audio {
    /// A device can be slow to open, so a thread does that while the game starts.
    pub fn start(volume: f32) -> Self {
        // The ear hears amplitude on a curve.
        let shared =
            Arc::new(Shared { queue: Mutex::new(AudioQueue::new(volume * volume)), has_changed: Condvar::new() });
        let ((requests, requested), (has_closed, closed)) = (mpsc::channel(), mpsc::channel());
        let (source, losses) = (shared.clone(), requests.clone());
        let _ = thread::Builder::new().name("audio".to_owned()).spawn(move || {
            loop {
                let (source, losses) = (source.clone(), losses.clone());
                let on_loss = move || drop(losses.send(Request::Reopen));
                let Some(_device) = system::open(move |output| source.serve(output), on_loss) else { break };
                if requested.recv() != Ok(Request::Reopen) {
                    break;
                }
            }
            let _ = has_closed.send(());
        });
        Self { shared, requests, closed }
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
        let _ = self.requests.send(Request::Close);
        let _ = self.closed.recv_timeout(LONGEST_WAIT_TO_CLOSE);
    }
}
