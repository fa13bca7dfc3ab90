//! Keeps the freeing of large values off the thread that answers keys.

/// A large analysis takes longer to free than many frames take to draw.
pub fn free_elsewhere<T: Send + 'static>(value: T) {
    rayon::spawn(|| drop(value));
}
