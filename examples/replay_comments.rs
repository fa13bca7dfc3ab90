//! Measures how well comments follow code through a repository's real history.
//!
//!     cargo run --release --example replay_comments -- REPOSITORY [COMMITS]
//!
//! Replays the last commits in a scratch clone. After each one it comments on a few lines of the
//! files that the next will change. `git blame` says which of those lines survive, and where.

use std::collections::HashMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use klaub::app::session::{Event, Spot};
use klaub::app::{Request, Session, Workspace};
use klaub::domain::diff::Excerpt;
use klaub::domain::digest::Digest;
use klaub::domain::scope::Ends;
use klaub::domain::source::LineRange;
use klaub::domain::unit::Side;
use klaub::review::record::CommentId;
use klaub::system::dirs::Dirs;
use klaub::system::process::Program;

type Outcome<T> = Result<T, Box<dyn Error>>;

const FILES_PER_COMMIT: usize = 2;
const COMMENTS_PER_FILE: usize = 3;
/// Each comment is checked this many commits after it was written.
const AGES: [usize; 4] = [1, 10, 50, 150];

struct Planted {
    id: CommentId,
    step: usize,
    path: String,
    /// The commit and line that blame traces it to.
    origin: String,
}

#[derive(Debug, Default)]
struct Tally {
    followed: usize,
    outdated: usize,
    elsewhere: usize,
}

fn main() -> Outcome<()> {
    let mut args = std::env::args().skip(1);
    let original = args.next().ok_or("usage: replay_comments REPOSITORY [COMMITS]")?;
    let count = args.next().map_or(Ok(200), |count| count.parse::<usize>())?;
    let scratch = tempfile::tempdir()?;
    git(
        Path::new("."),
        &["clone", "-q", &original, &scratch.path().join("clone").to_string_lossy()],
    )?;
    let clone = scratch.path().join("clone");
    let log = git(
        &clone,
        &["rev-list", "--first-parent", "--reverse", &format!("-{}", count + 1), "HEAD"],
    )?;
    let commits: Vec<_> = log.lines().collect();
    git(&clone, &["checkout", "-q", "-B", "replay", commits[0]])?;
    git(&clone, &["remote", "remove", "origin"])?;

    let mut replay = Replay::open(clone, scratch.path(), commits[0])?;
    for (step, pair) in commits.windows(2).enumerate() {
        replay.plant(step, pair[1])?;
        replay.advance(pair[1])?;
        replay.check(step + 1)?;
    }
    let Tally { followed, outdated, elsewhere } = replay.tally;
    let survived = followed + outdated + elsewhere;
    println!(
        "{:.7}..{:.7}: {} comments, {survived} checks of a line that survived",
        commits[0],
        commits[commits.len() - 1],
        replay.planted.len()
    );
    println!(
        "followed {:.2}%, outdated {outdated}, elsewhere {elsewhere}",
        100.0 * followed as f64 / survived as f64
    );
    Ok(())
}

struct Replay {
    clone: PathBuf,
    session: Session,
    events: Receiver<Event>,
    planted: Vec<Planted>,
    tally: Tally,
}

impl Replay {
    fn open(clone: PathBuf, home: &Path, base: &str) -> Outcome<Self> {
        let dirs = Dirs {
            home: home.into(),
            config: home.join("config"),
            cache: home.join("cache"),
            state: home.join("state"),
        };
        let mut request = Request::default();
        request.scope.ends = Ends::Since(base.to_owned());
        let (sender, events) = channel();
        let session =
            Session::start(Workspace::open(clone.clone(), dirs)?, request, move |event| {
                drop(sender.send(event));
            })?;
        let mut replay =
            Self { clone, session, events, planted: Vec::new(), tally: Tally::default() };
        replay.settle().map(|()| replay)
    }

    fn settle(&mut self) -> Outcome<()> {
        while self.session.is_refreshing() {
            self.session.absorb(self.events.recv()?);
        }
        Ok(())
    }

    fn advance(&mut self, commit: &str) -> Outcome<()> {
        git(&self.clone, &["reset", "-q", "--hard", commit])?;
        self.session.refresh();
        self.settle()
    }

    /// Digests stand in for random numbers, so every run picks the same lines.
    fn plant(&mut self, step: usize, next: &str) -> Outcome<()> {
        let changing = git(&self.clone, &["diff", "--name-only", "--diff-filter=M", "HEAD", next])?;
        let mut paths: Vec<_> = changing.lines().collect();
        paths.sort_by_key(|path| Digest::of_parts([next, path]));
        for path in paths.into_iter().take(FILES_PER_COMMIT) {
            let Some(source) = self.session.examined().and_then(|it| it.source(&path.into()))
            else {
                continue;
            };
            let origins = self.blame(path)?;
            let mut lines: Vec<_> = (1..=source.line_count())
                .filter(|line| !source.line(*line).trim_ascii().is_empty())
                .collect();
            lines.sort_by_key(|line| Digest::of_parts([next, &line.to_string()]));
            for line in lines.into_iter().take(COMMENTS_PER_FILE) {
                let shown = Excerpt::whole(path.into(), source.clone());
                let id = self.session.comment(
                    Spot::Lines { side: Side::New, shown, lines: LineRange::single(line) },
                    "?",
                )?;
                self.planted.push(Planted {
                    id,
                    step,
                    path: path.into(),
                    origin: origins[line as usize - 1].clone(),
                });
            }
        }
        Ok(())
    }

    fn check(&mut self, step: usize) -> Outcome<()> {
        let mut blames = HashMap::new();
        for planted in self.planted.iter().filter(|planted| AGES.contains(&(step - planted.step))) {
            let origins = blames
                .entry(&planted.path)
                .or_insert_with(|| self.blame(&planted.path).unwrap_or_default());
            let Some(index) = origins.iter().position(|origin| *origin == planted.origin) else {
                continue;
            };
            let thread = self
                .session
                .threads()
                .iter()
                .find(|it| it.comment.id == planted.id)
                .ok_or("a comment is lost")?;
            let is_same_file = thread.place.path == Some(planted.path.as_str().into());
            match thread.lines() {
                Some(lines) if is_same_file && lines.contains(index as u32 + 1) => {
                    self.tally.followed += 1;
                    continue;
                }
                Some(_) => self.tally.elsewhere += 1,
                None => self.tally.outdated += 1,
            }
            let head = git(&self.clone, &["rev-parse", "--short", "HEAD"])?;
            eprintln!(
                "{} {}:{} is at {:?} after {} commits: {:?}",
                head.trim(),
                planted.path,
                index + 1,
                thread.lines(),
                step - planted.step,
                thread.code().map(|it| (&it.symbol, &it.code))
            );
        }
        Ok(())
    }

    /// The origin of each line of a file.
    fn blame(&self, path: &str) -> Outcome<Vec<String>> {
        let blame = git(&self.clone, &["blame", "--first-parent", "--root", "-lns", "--", path])?;
        let origin = |line: &str| {
            let fields: Vec<_> = line.split_once(')')?.0.split_whitespace().collect();
            Some(format!("{} {}", fields.first()?, fields.iter().nth_back(1)?))
        };
        Ok(blame.lines().filter_map(origin).collect())
    }
}

fn git(directory: &Path, args: &[&str]) -> Outcome<String> {
    let output = Program::find("git")
        .ok_or("git is missing")?
        .command()
        .current_dir(directory)
        .args(args)
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
