//! Work on other threads, which wakes the reader when it is done.

use std::sync::{Arc, LazyLock};

use crossbeam_channel::Receiver;

/// Makes the reader call `poll` on every view, and draw again. Any thread may use it.
#[derive(Clone)]
pub struct Waker(Arc<dyn Fn() + Send + Sync>);

impl Waker {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(wake))
    }

    pub fn wake(&self) {
        (self.0)();
    }
}

/// Work whose answer is taken once. Dropping the job drops the answer.
pub struct Job<T>(Receiver<T>);

impl<T: Send + 'static> Job<T> {
    pub fn start(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (answer, job) = crossbeam_channel::bounded(1);
        let waker = waker.clone();
        std::thread::spawn(move || {
            if answer.send(work()).is_ok() {
                waker.wake();
            }
        });
        Self(job)
    }

    pub fn take(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    pub fn wait(self) -> Option<T> {
        self.0.recv().ok()
    }
}

type Work<T> = Box<dyn FnOnce() -> T + Send>;

/// A value that is worked out ahead of the key that will need it, and then kept.
pub struct Ahead<T>(Arc<LazyLock<T, Work<T>>>);

impl<T: Send + Sync + 'static> Ahead<T> {
    pub fn start(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let value = Arc::new(LazyLock::new(Box::new(work) as Work<T>));
        let (shared, waker) = (value.clone(), waker.clone());
        std::thread::spawn(move || {
            LazyLock::force(&shared);
            waker.wake();
        });
        Self(value)
    }

    pub fn ready(&self) -> Option<&T> {
        LazyLock::get(&self.0)
    }

    pub fn wait(&self) -> &T {
        &self.0
    }
}

impl<T: Default + 'static> Default for Ahead<T> {
    fn default() -> Self {
        Self(Arc::new(LazyLock::new(Box::new(T::default))))
    }
}
