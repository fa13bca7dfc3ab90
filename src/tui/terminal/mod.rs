//! Takes the terminal over, and gives it back on every exit, panic and suspend.

mod input;

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::clipboard::CopyToClipboard;
use crossterm::{cursor, event, execute, queue, terminal};
use parking_lot::ReentrantMutex;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use rustix::process::{self, Signal};

pub use self::input::{Input, Keyboard, Typed};
use super::paint::Canvas;
use crate::domain::error::{Context, Result};

/// Holds a whole frame, so that the terminal gets each in one write.
const FRAME_BYTES: usize = 256 << 10;
/// Clicks, drags and the wheel. Reports of plain movement would wake an idle reader.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1006h";
const ASK_BACKGROUND: &str = "\x1b]11;?\x07";

/// The terminal, while it is in the reader's modes. Whoever draws holds the lock, so a panic on
/// another thread cannot restore it in the middle of a frame, while one on the same thread can.
static TAKEN: ReentrantMutex<RefCell<Option<File>>> = ReentrantMutex::new(RefCell::new(None));

/// The next SIGTSTP is the one that the reader sent to its own job.
static OWN_STOP: AtomicBool = AtomicBool::new(false);

/// For a terminal that was never given a size.
const USUAL_SIZE: Rect = Rect::new(0, 0, 80, 24);

/// Keeps its own frames. Once the terminal has closed, ratatui's `Terminal` starts a `tput` from
/// anywhere on `PATH` to measure it, and panics when it is dropped.
pub struct Screen {
    tty: File,
    backend: CrosstermBackend<BufWriter<File>>,
    shown: Buffer,
    next: Buffer,
}

impl Screen {
    /// Draws on `/dev/tty`, since standard input and output may be in other use.
    pub fn open() -> Result<Self> {
        let tty = File::options().read(true).write(true).open("/dev/tty");
        let tty = tty
            .context(|| "the reader needs a terminal")
            .map_err(|error| error.hint("print the review with `klaub review --format text`"))?;
        Self::on(tty).context(|| "cannot set up the terminal")
    }

    fn on(tty: File) -> io::Result<Self> {
        let backend =
            CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, tty.try_clone()?));
        let mut screen = Self { tty, backend, shown: Buffer::default(), next: Buffer::default() };
        screen.take()?;
        Ok(screen)
    }

    /// The answer arrives as [`Typed::Background`], if the terminal gives one.
    pub fn ask_background(&mut self) {
        let _ = self.tty.write_all(ASK_BACKGROUND.as_bytes());
    }

    pub fn area(&self) -> io::Result<Rect> {
        let size = rustix::termios::tcgetwinsize(&self.tty)?;
        let area = Rect::new(0, 0, size.ws_col, size.ws_row);
        Ok(if area.is_empty() { USUAL_SIZE } else { area })
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Canvas<'_>)) -> io::Result<()> {
        if self.area()? != self.shown.area {
            self.forget_frame()?;
        }
        self.next.reset();
        let mut canvas = Canvas::new(&mut self.next);
        paint(&mut canvas);
        let caret = canvas.caret();
        let _whole_frame = TAKEN.lock();
        if !is_taken() {
            return Ok(());
        }
        queue!(self.backend, terminal::BeginSynchronizedUpdate)?;
        self.backend.draw(self.shown.diff(&self.next).into_iter())?;
        std::mem::swap(&mut self.shown, &mut self.next);
        match caret {
            Some(caret) => queue!(self.backend, cursor::MoveTo(caret.x, caret.y), cursor::Show)?,
            None => queue!(self.backend, cursor::Hide)?,
        }
        execute!(self.backend, terminal::EndSynchronizedUpdate)
    }

    /// Makes the next frame repaint every cell.
    pub fn forget_frame(&mut self) -> io::Result<()> {
        self.shown = Buffer::empty(self.area()?);
        self.next = self.shown.clone();
        self.backend.clear()
    }

    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(self.backend, CopyToClipboard::to_clipboard_from(text))
    }

    /// Stops the process, as Ctrl+Z does in any program, until the shell continues it.
    pub fn suspend(&mut self) -> io::Result<()> {
        give_back();
        let stopped = stop_job();
        self.take().and(stopped)
    }

    /// Lends the terminal to a program until it ends, or fails to start.
    pub fn lend(&mut self, command: &mut Command) -> io::Result<ExitStatus> {
        command.stdin(self.tty.try_clone()?).stdout(self.tty.try_clone()?);
        command.stderr(self.tty.try_clone()?);
        give_back();
        let status = command.status();
        self.take().and(status)
    }

    fn take(&mut self) -> io::Result<()> {
        TAKEN.lock().replace(Some(self.tty.try_clone()?));
        terminal::enable_raw_mode()?;
        execute!(
            self.backend,
            terminal::EnterAlternateScreen,
            event::EnableBracketedPaste,
            event::EnableFocusChange,
            crossterm::style::Print(MOUSE_ON),
        )?;
        self.forget_frame()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

/// Restores the terminal before a panic on any thread is reported, and calls `then` afterwards.
pub fn restore_on_panic(then: impl Fn() + Send + Sync + 'static) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        give_back();
        report(panic);
        then();
    }));
}

/// A terminal that has gone away cannot be restored, so failures are let pass.
fn give_back() {
    let taken = TAKEN.lock();
    let Some(mut tty) = taken.take() else { return };
    let _ = execute!(
        tty,
        event::DisableMouseCapture,
        event::DisableFocusChange,
        event::DisableBracketedPaste,
        terminal::LeaveAlternateScreen,
        cursor::Show,
    );
    let _ = terminal::disable_raw_mode();
}

fn is_taken() -> bool {
    TAKEN.lock().borrow().is_some()
}

/// Stops this process and whatever shares its job, such as the rest of a pipeline.
fn stop_job() -> io::Result<()> {
    if has_job_control()? {
        OWN_STOP.store(true, Ordering::SeqCst);
        process::kill_current_process_group(Signal::TSTP)?;
    }
    stop_self()
}

/// SIGTSTP would only reach the reader's own handler.
fn stop_self() -> io::Result<()> {
    if has_job_control()? {
        signal_hook::low_level::raise(signal_hook::consts::SIGSTOP)?;
    }
    Ok(())
}

/// Without a shell that has job control, nothing would continue a stopped process.
fn has_job_control() -> io::Result<bool> {
    Ok(process::getpgrp() != process::getsid(None)?)
}
