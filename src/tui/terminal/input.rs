//! Waits for keys and signals on threads of their own, so that an idle reader uses no CPU.

use std::io;
use std::sync::atomic::Ordering;
use std::time::Duration;

use crossbeam_channel::Sender;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEvent};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;

use crate::tui::theme::Rgb;

/// With no time at all, crossterm does not look for further input.
const GLANCE: Duration = Duration::from_micros(50);
/// A frame is drawn at least once in this many events.
const BATCH: usize = 256;
/// Longer than any terminal's description of a colour.
const ANSWER_CHARS: usize = 48;

pub enum Input {
    /// No more is read until [`Keyboard::resume`].
    Typed(Vec<Typed>),
    Suspend,
    Terminate,
}

#[derive(Debug, PartialEq)]
pub enum Typed {
    Key(KeyEvent),
    Paste(String),
    Mouse(MouseEvent),
    Focused,
    Resized,
    Background(Rgb),
}

/// The thread that reads the terminal. It rests while its events are handled, so an editor that
/// one of them starts gets every key.
pub struct Keyboard(Sender<()>);

impl Keyboard {
    pub fn listen(send: impl Fn(Input) + Clone + Send + 'static) -> io::Result<Self> {
        let mut signals = Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP])?;
        let send_signal = send.clone();
        std::thread::spawn(move || {
            signals.forever().filter_map(answer_signal).for_each(send_signal);
        });
        let (resume, resumed) = crossbeam_channel::unbounded();
        std::thread::spawn(move || {
            let mut decoder = Decoder::default();
            while resumed.recv().is_ok() {
                send(decoder.read().map_or(Input::Terminate, Input::Typed));
            }
        });
        Ok(Self(resume))
    }

    pub fn resume(&self) {
        let _ = self.0.send(());
    }
}

/// What the reader has to do about a signal, if anything.
fn answer_signal(signal: i32) -> Option<Input> {
    let is_lent = !super::is_taken();
    match signal {
        SIGTSTP if super::OWN_STOP.swap(false, Ordering::SeqCst) => None,
        // These were meant for the editor, which shares the job.
        SIGINT | SIGQUIT if is_lent => None,
        SIGTSTP if is_lent => {
            let _ = super::stop_self();
            None
        }
        SIGTSTP => Some(Input::Suspend),
        _ => Some(Input::Terminate),
    }
}

/// Picks the terminal's answer about its background out of the keys, which is how crossterm
/// reports it. Waiting for that answer would hold up the first screen, and swallow typed keys.
#[derive(Default)]
struct Decoder {
    answer: Option<String>,
}

impl Decoder {
    fn read(&mut self) -> io::Result<Vec<Typed>> {
        let mut batch = Vec::from_iter(self.decode(event::read()?));
        while batch.len() < BATCH && event::poll(GLANCE)? {
            batch.extend(self.decode(event::read()?));
        }
        Ok(batch)
    }

    fn decode(&mut self, event: Event) -> Option<Typed> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            Event::Paste(text) => Some(Typed::Paste(text)),
            Event::Mouse(mouse) => Some(Typed::Mouse(mouse)),
            Event::FocusGained => Some(Typed::Focused),
            Event::Resize(..) => Some(Typed::Resized),
            Event::Key(_) | Event::FocusLost => None,
        }
    }

    /// The answer begins with `ESC ]`, which reads as Alt+], and ends with Ctrl+G or Alt+\.
    fn key(&mut self, key: KeyEvent) -> Option<Typed> {
        match (self.answer.take(), key.code, key.modifiers) {
            (_, KeyCode::Char(']'), KeyModifiers::ALT) => self.answer = Some(String::new()),
            (Some(answer), KeyCode::Char('g'), KeyModifiers::CONTROL)
            | (Some(answer), KeyCode::Char('\\'), KeyModifiers::ALT) => {
                return background(&answer).map(Typed::Background);
            }
            (Some(mut answer), KeyCode::Char(c), _)
                if answer.len() < ANSWER_CHARS && (c == '1' || !answer.is_empty()) =>
            {
                answer.push(c);
                self.answer = Some(answer);
            }
            _ => return Some(Typed::Key(key)),
        }
        None
    }
}

/// Reads `11;rgb:1e1e/1e1e/2e2e`, where each channel has one to four digits.
fn background(answer: &str) -> Option<Rgb> {
    let (_, channels) = answer.strip_prefix("11;rgb")?.split_once(':')?;
    let mut channels = channels.split('/').map(|digits| {
        let most = 16u32.pow(digits.len().min(4) as u32) - 1;
        u8::try_from(u32::from(u16::from_str_radix(digits, 16).ok()?) * 255 / most).ok()
    });
    Some([channels.next()??, channels.next()??, channels.next()??])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answer_is_taken_out_and_the_keys_around_it_are_kept() {
        let plain = |c| KeyEvent::from(KeyCode::Char(c));
        let alt = |c| KeyEvent::new(KeyCode::Char(c), KeyModifiers::ALT);
        let keys = [plain('j'), alt(']')].into_iter();
        let keys = keys.chain("11;rgb:ffff/80/0".chars().map(plain)).chain([alt('\\'), plain('r')]);
        let mut decoder = Decoder::default();
        assert_eq!(
            keys.filter_map(|key| decoder.key(key)).collect::<Vec<_>>(),
            [Typed::Key(plain('j')), Typed::Background([255, 128, 0]), Typed::Key(plain('r'))]
        );
    }
}
