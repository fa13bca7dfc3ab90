//! A program on a pseudo-terminal, with the screen that its user would see.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(40);

/// What an ordinary dark terminal answers when it is asked about itself.
const ANSWERS: [(&[u8], &[u8]); 4] = [
    (b"\x1b]10;?", b"\x1b]10;rgb:dddd/dddd/dddd\x1b\\"),
    (b"\x1b]11;?", b"\x1b]11;rgb:0000/0000/0000\x1b\\"),
    (b"\x1b[6n", b"\x1b[1;1R"),
    (b"\x1b[c", b"\x1b[?62;22c"),
];

/// Polls until `probe` has something. `describe` says what was missing if it never does.
pub fn wait_until<T>(mut probe: impl FnMut() -> Option<T>, describe: impl Fn() -> String) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {}", describe());
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Arc<Mutex<Box<dyn Write + Send>>>,
    display: Arc<Mutex<Display>>,
}

struct Display {
    parser: vt100::Parser,
    received: Vec<u8>,
}

impl Terminal {
    /// The program gets the command's own variables, and no others.
    pub fn start(command: &Command, cols: u16, rows: u16) -> Self {
        let size = PtySize { rows, cols, ..PtySize::default() };
        let pty = portable_pty::native_pty_system().openpty(size).unwrap();
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(command.get_current_dir().unwrap());
        builder.env_clear();
        for (name, value) in command.get_envs() {
            value.inspect(|value| builder.env(name, value));
        }
        let parser = vt100::Parser::new(cells(rows), cells(cols), 0);
        let terminal = Self {
            child: pty.slave.spawn_command(builder).unwrap(),
            keyboard: Arc::new(Mutex::new(pty.master.take_writer().unwrap())),
            display: Arc::new(Mutex::new(Display { parser, received: Vec::new() })),
            master: pty.master,
        };
        terminal.listen();
        terminal
    }

    fn listen(&self) {
        let mut output = self.master.try_clone_reader().unwrap();
        let (display, keyboard) = (self.display.clone(), self.keyboard.clone());
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(length @ 1..) = output.read(&mut buffer) {
                let bytes = &buffer[..length];
                let mut display = display.lock().unwrap();
                display.parser.process(bytes);
                display.received.extend(bytes);
                for (question, answer) in ANSWERS {
                    if memchr::memmem::find(bytes, question).is_some() {
                        let _ = keyboard.lock().unwrap().write_all(answer);
                    }
                }
            }
        });
    }

    pub fn press(&self, keys: &str) -> &Self {
        self.keyboard.lock().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn screen(&self) -> vt100::Screen {
        self.display.lock().unwrap().parser.screen().clone()
    }

    pub fn text(&self) -> String {
        let screen = self.screen();
        screen.rows(0, screen.size().1.get()).map(|row| format!("{}\n", row.trim_end())).collect()
    }

    /// Every byte that the program has written.
    pub fn received(&self) -> Vec<u8> {
        self.display.lock().unwrap().received.clone()
    }

    pub fn wait_for(&self, text: &str) -> &Self {
        self.wait_for_screen(&format!("{text:?}"), |screen| screen.contains(text))
    }

    pub fn wait_for_no(&self, text: &str) -> &Self {
        self.wait_for_screen(&format!("{text:?} to go"), |screen| !screen.contains(text))
    }

    pub fn wait_for_screen(&self, what: &str, holds: impl Fn(&str) -> bool) -> &Self {
        wait_until(
            || holds(&self.text()).then_some(self),
            || format!("{what} on:\n{}", self.text()),
        )
    }

    pub fn resize(&self, cols: u16, rows: u16) {
        self.display.lock().unwrap().parser.screen_mut().set_size(cells(rows), cells(cols));
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub fn signal(&self, signal: rustix::process::Signal) {
        let pid = rustix::process::Pid::from_raw(self.pid() as i32).unwrap();
        rustix::process::kill_process(pid, signal).unwrap();
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn exit_code(&mut self) -> u32 {
        let display = self.display.clone();
        let screen = || display.lock().unwrap().parser.screen().contents();
        wait_until(|| self.child.try_wait().unwrap(), || format!("the exit of:\n{}", screen()))
            .exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal(rustix::process::Signal::KILL);
            let _ = self.child.wait();
        }
    }
}

fn cells(count: u16) -> std::num::NonZeroU16 {
    count.try_into().unwrap()
}
