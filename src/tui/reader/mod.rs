//! The loop: waits for something to happen, lets the views and layers handle it, and draws once.

mod chrome;
mod drawing;
mod effects;
mod global;
mod header;
mod history;
mod input;
mod tabs;

use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender};

use self::chrome::Chrome;
use self::history::History;
use self::tabs::Tabs;
use super::Ending;
use super::catalogue::Catalogue;
use super::context::{Caller, Choices, Context, Messages, Progress};
use super::diff::{Coloured, Colours, Diffs};
use super::drafts::Drafts;
use super::jobs::Waker;
use super::keys::Keymap;
use super::layers::Layer;
use super::terminal::{self, Input, Keyboard, Screen};
use super::theme::Theme;
use crate::app::session::{self, Update};
use crate::app::{Request, Session, Workspace};
use crate::domain::error::{Context as _, Error, Result};

enum Event {
    Input(Input),
    Session(session::Event),
    Coloured(Coloured),
    Woken,
    Panicked,
}

pub struct Reader {
    /// First, so that the terminal is given back before anything slower is dropped.
    screen: Screen,
    keyboard: Keyboard,
    events: Receiver<Event>,
    tabs: Tabs,
    layers: Vec<Box<dyn Layer>>,
    history: History,
    chrome: Chrome,
    cx: Context,
    /// What is on screen is what was last arranged.
    is_drawn: bool,
    is_done: bool,
    /// The generation of the items when the user asked for a refresh that has not yet ended.
    refresh_asked_in: Option<u64>,
}

/// Sends to the reader from any thread. A reader that has ended needs no news.
fn relay<T: 'static>(
    events: &Sender<Event>,
    wrap: fn(T) -> Event,
) -> impl Fn(T) + Clone + Send + Sync + 'static {
    let events = events.clone();
    move |news| drop(events.send(wrap(news)))
}

fn context(session: Session, caller: Caller, events: &Sender<Event>) -> Context {
    let woken = relay(events, |()| Event::Woken);
    let waker = Waker::new(move || woken(()));
    let (keymap, faults) = Keymap::new(&session.config().keys);
    let mut cx = Context {
        theme: Theme::new(session.config().theme),
        drafts: Drafts::load(&session),
        session,
        catalogue: Catalogue::default(),
        progress: Progress::Unknown,
        keymap,
        screen: Default::default(),
        colours: Colours::start(relay(events, Event::Coloured)),
        diffs: Diffs::new(waker.clone()),
        choices: Choices::default(),
        uncovered: Default::default(),
        messages: Messages::default(),
        caller,
        waker,
    };
    for fault in &faults {
        cx.warn(fault);
    }
    cx
}

impl Reader {
    pub fn open(workspace: Arc<Workspace>, request: Request, waits: bool) -> Result<Self> {
        let (sender, events) = crossbeam_channel::unbounded();
        let session = Session::start(workspace, request, relay(&sender, Event::Session))?;
        let panicked = relay(&sender, |()| Event::Panicked);
        terminal::restore_on_panic(move || panicked(()));
        let keyboard = Keyboard::listen(relay(&sender, Event::Input))
            .context(|| "cannot listen for signals")?;
        let screen = Screen::open()?;
        keyboard.resume();
        let mut cx = context(session, Caller { waits, sent: None }, &sender);
        cx.screen = screen.area().context(|| "cannot measure the terminal")?;
        Ok(Self {
            screen,
            keyboard,
            events,
            tabs: Tabs::new(&cx),
            layers: Vec::new(),
            history: History::default(),
            chrome: Chrome::default(),
            cx,
            is_drawn: false,
            is_done: false,
            refresh_asked_in: None,
        })
    }

    pub fn run(mut self) -> Result<Ending> {
        self.ask_background();
        self.restore_draft();
        while !self.is_done {
            if !self.is_drawn {
                self.render().context(|| "cannot draw on the terminal")?;
            }
            let Ok(first) = self.events.recv() else { break };
            // What arrives while these are handled waits for the next frame, so frames keep coming.
            let mut events = vec![first];
            events.extend(self.events.try_iter().take(self.events.len()));
            // A key is meant for what was on screen when it was pressed.
            events.sort_by_key(|event| !matches!(event, Event::Input(_)));
            events.into_iter().try_for_each(|event| self.handle(event))?;
        }
        let Context { session, caller, .. } = &mut self.cx;
        Ok(match caller.sent.take() {
            Some(feedback) => Ending::Sent(feedback),
            None if session.is_settled() => Ending::Settled,
            None => Ending::Left,
        })
    }

    /// Returns early for news that changes nothing on screen, so that no frame is drawn for it.
    fn handle(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Input(Input::Typed(batch)) => {
                for typed in batch {
                    self.input(typed).context(|| "cannot use the terminal")?;
                }
                if !self.is_done {
                    self.keyboard.resume();
                }
            }
            Event::Input(Input::Suspend) => self.screen.suspend().context(|| "cannot suspend")?,
            Event::Input(Input::Terminate) => self.is_done = true,
            Event::Session(event) => {
                let was_refreshing = self.cx.session.is_refreshing();
                let updates = self.cx.session.absorb(event);
                // Such as that a mark has been saved.
                if updates.is_empty() && self.cx.session.is_refreshing() == was_refreshing {
                    return Ok(());
                }
                self.publish(updates);
            }
            Event::Coloured(coloured) => {
                if !self.cx.colours.absorb(coloured) {
                    return Ok(());
                }
            }
            Event::Woken => self.tabs.all_mut().for_each(|view| view.poll(&mut self.cx)),
            Event::Panicked => {
                return Err(Error::new("the reader stopped after an internal error")
                    .hint("your review is saved; `klaub crashes show` has the report"));
            }
        }
        self.is_drawn = false;
        Ok(())
    }

    fn publish(&mut self, updates: Vec<Update>) {
        for update in updates {
            match &update {
                Update::Items => self.cx.catalogue.replace(self.cx.session.items(), &self.cx.waker),
                Update::Problem(error) => {
                    self.refresh_asked_in = None;
                    self.cx.warn(error);
                }
                // The agent is at work, so it has got what was pasted.
                Update::Staleness if self.cx.session.is_stale() => {
                    self.cx.messages.withdraw_parting();
                }
                Update::Threads | Update::Staleness | Update::AgentFolder => {}
            }
            self.tabs.all_mut().for_each(|view| view.update(&update, &mut self.cx));
        }
        let has_ended = !self.cx.session.is_refreshing();
        if self.refresh_asked_in.take_if(|_| has_ended) == Some(self.cx.catalogue.generation) {
            self.cx.say("Nothing has changed since.");
        }
    }
}
