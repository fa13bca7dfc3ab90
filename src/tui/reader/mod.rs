//! The loop: waits for something to happen, lets the views and layers handle it, and draws once.

mod chrome;
mod effects;
mod global;

use std::io;
use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender};
use crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;
use ratatui::style::Style;

use self::chrome::Chrome;
use self::effects::History;
use super::Ending;
use super::actions::Action;
use super::context::{Caller, Choices, Context};
use super::diff::{Prepared, Workshop};
use super::keys::Keymap;
use super::layers::Layer;
use super::paint::split_top;
use super::reaction::Reaction;
use super::tasks::commenting::Drafts;
use super::terminal::{self, Input, Keyboard, Screen, Typed};
use super::theme::Theme;
use super::views::{self, View};
use super::widgets::{Hint, wheel};
use crate::app::session::{self, Update};
use crate::app::{Request, Session, Workspace};
use crate::config;
use crate::domain::error::{Context as _, Error, Result};

/// The action that shows each view, in the order of the tabs.
const SHOW_VIEW: [Action; 6] = [
    Action::ShowChanges,
    Action::ShowComments,
    Action::ShowDecisions,
    Action::ShowFlow,
    Action::ShowTests,
    Action::ShowBrief,
];
const CHANGES: usize = 0;

enum Event {
    Input(Input),
    Session(session::Event),
    Prepared(Prepared),
    Woken,
    Panicked,
}

pub struct Reader {
    /// First, so that the terminal is given back before anything slower is dropped.
    screen: Screen,
    keyboard: Keyboard,
    events: Receiver<Event>,
    views: Vec<Box<dyn View>>,
    current: usize,
    layers: Vec<Box<dyn Layer>>,
    history: History,
    chrome: Chrome,
    cx: Context,
    /// What is on screen is what was last arranged.
    is_drawn: bool,
    is_done: bool,
    /// The generation of the items when the user asked for a refresh that has not yet ended.
    refreshing: Option<u64>,
}

/// Sends to the reader from any thread. A reader that has ended needs no news.
fn relay<T: 'static>(
    events: &Sender<Event>,
    wrap: fn(T) -> Event,
) -> impl Fn(T) + Clone + Send + Sync + 'static {
    let events = events.clone();
    move |news| drop(events.send(wrap(news)))
}

impl Reader {
    pub fn open(workspace: Arc<Workspace>, request: Request, waits: bool) -> Result<Self> {
        let (sender, events) = crossbeam_channel::unbounded();
        let session = Session::start(workspace, request, relay(&sender, Event::Session))?;
        let (woken, panicked) =
            (relay(&sender, |()| Event::Woken), relay(&sender, |()| Event::Panicked));
        terminal::restore_on_panic(move || panicked(()));
        let keyboard = Keyboard::listen(relay(&sender, Event::Input))
            .context(|| "cannot listen for signals")?;
        let screen = Screen::open()?;
        keyboard.resume();
        let (keymap, faults) = Keymap::new(&session.config().keys);
        let mut cx = Context {
            theme: Theme::new(session.config().theme),
            drafts: Drafts::load(&session),
            session,
            generation: 0,
            keymap,
            screen: screen.area().context(|| "cannot measure the terminal")?,
            workshop: Workshop::start(relay(&sender, Event::Prepared)),
            choices: Choices::default(),
            uncovered: Default::default(),
            messages: Vec::new(),
            parting: None,
            caller: Caller { waits, sent: None },
            waker: Arc::new(move || woken(())),
        };
        faults.iter().for_each(|fault| cx.warn(fault));
        Ok(Self {
            screen,
            keyboard,
            events,
            views: views::all(&mut cx),
            current: CHANGES,
            layers: Vec::new(),
            history: History::default(),
            chrome: Chrome::default(),
            cx,
            is_drawn: false,
            is_done: false,
            refreshing: None,
        })
    }

    pub fn run(mut self) -> Result<Ending> {
        self.ask_background();
        self.restore_draft();
        while !self.is_done {
            self.render().context(|| "cannot draw on the terminal")?;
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
                let updates = self.cx.session.absorb(event);
                self.publish(updates);
            }
            Event::Prepared(prepared) => self.cx.workshop.absorb(prepared),
            Event::Woken => self.views.iter_mut().for_each(|view| view.poll(&mut self.cx)),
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
                Update::Items => self.cx.generation += 1,
                Update::Problem(error) => self.cx.warn(error),
                Update::Threads | Update::Staleness | Update::AgentFolder => {}
            }
            self.views.iter_mut().for_each(|view| view.update(&update, &mut self.cx));
        }
        if self.refreshing.take_if(|_| !self.cx.session.is_refreshing()) == Some(self.cx.generation)
        {
            self.cx.say("Nothing has changed since.");
        }
    }

    fn input(&mut self, typed: Typed) -> io::Result<()> {
        if self.is_done {
            return Ok(());
        }
        // Keys that were typed ahead share one frame, but nothing is marked before it was drawn.
        let marks = |key| self.layers.is_empty() && self.cx.keymap.is(key, Action::Advance);
        match typed {
            _ if self.is_drawn => {}
            Typed::Key(key) if marks(key) => self.render()?,
            _ => self.arrange(),
        }
        if self.is_drawn && matches!(typed, Typed::Key(_) | Typed::Paste(_)) {
            self.cx.messages.clear();
        }
        self.is_drawn = false;
        match typed {
            Typed::Key(key) => self.key(key),
            Typed::Mouse(mouse) => self.mouse(mouse),
            Typed::Paste(text) => {
                let outcome = self.layers.last_mut().map(|layer| layer.paste(&text, &mut self.cx));
                self.react(outcome.unwrap_or(Ok(Reaction::Pass)));
            }
            Typed::Focused => self.welcome_back(),
            Typed::Resized => self.screen.forget_frame()?,
            Typed::Background(colour) => self.cx.theme = self.cx.theme.on(colour),
        }
        Ok(())
    }

    fn welcome_back(&mut self) {
        let parting = self.cx.parting.take();
        self.cx.messages.retain(|message| Some(message) != parting.as_ref());
        self.ask_background();
        if self.layers.is_empty() {
            self.refresh();
        }
    }

    /// Once is not enough: a wrapped reader starts before its tmux has a terminal to ask.
    fn ask_background(&mut self) {
        if self.cx.session.config().theme == config::Theme::Auto {
            self.screen.ask_background();
        }
    }

    fn key(&mut self, key: KeyEvent) {
        let is_text = matches!(key.code, KeyCode::Char(_)) && key.modifiers.is_empty();
        let actions = self.cx.keymap.actions(key);
        let anywhere =
            actions.iter().find(|it| matches!(it, Action::Suspend | Action::Redraw) && !is_text);
        match (self.layers.last_mut(), anywhere) {
            (_, Some(action)) => _ = self.perform(*action),
            (Some(layer), None) => {
                let outcome = layer.key(key, &mut self.cx);
                self.react(outcome);
            }
            (None, None) => _ = actions.into_iter().any(|action| self.perform(action)),
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) {
        if let Some(layer) = self.layers.last_mut() {
            let outcome = layer.mouse(mouse, &mut self.cx);
            if self.react(outcome) || wheel(mouse).is_none() {
                return;
            }
        }
        let tab = self.chrome.tab_at(Position::new(mouse.column, mouse.row), &self.views, &self.cx);
        match tab.filter(|_| mouse.kind == MouseEventKind::Down(MouseButton::Left)) {
            Some(tab) => self.current = tab,
            None => {
                let outcome = self.views[self.current].mouse(mouse, &mut self.cx);
                self.react(outcome);
            }
        }
    }

    fn arrange(&mut self) {
        self.chrome = Chrome::new(&self.cx);
        let mut body = self.chrome.body;
        for layer in &mut self.layers {
            let Some(rows) = layer.docked(body) else {
                layer.arrange(self.chrome.stage(), &mut self.cx);
                continue;
            };
            let (rest, dock) = split_top(body, body.height.saturating_sub(rows));
            layer.arrange(dock, &mut self.cx);
            body = rest;
        }
        self.views[self.current].arrange(body, &mut self.cx);
    }

    fn render(&mut self) -> io::Result<()> {
        self.cx.screen = self.screen.area()?;
        self.arrange();
        let (hints, cx) = (self.hints(), &self.cx);
        let is_covered = self.layers.iter().any(|layer| layer.docked(self.chrome.body).is_none());
        self.screen.draw(|canvas| {
            self.chrome.draw(canvas, &self.views, self.current, &hints, cx);
            self.views[self.current].draw(canvas, cx);
            if is_covered {
                canvas.fill(self.chrome.stage(), Style::reset().patch(cx.theme.faint));
            }
            self.layers.iter().for_each(|layer| layer.draw(canvas, cx));
            cx.theme.paper.inspect(|paper| canvas.underlay(*paper));
        })?;
        if !is_covered {
            self.views[self.current].shown();
        }
        self.is_drawn = true;
        Ok(())
    }

    fn hints(&self) -> Vec<Hint> {
        if let Some(layer) = self.layers.last() {
            return layer.hints(&self.cx);
        }
        let mut hints = self.views[self.current].hints(&self.cx);
        if self.cx.session.review().open_comments() > 0 {
            hints.insert(hints.len().min(2), Hint::action(Action::Send, "send"));
        }
        hints.push(Hint::action(Action::Help, "help"));
        hints
    }
}
