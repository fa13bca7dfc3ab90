//! The Agent Skills that teach an agent its side of a review, and their installation.

use std::path::{Path, PathBuf};

use super::document::Kind;
use crate::domain::digest::Digest;
use crate::domain::error::{Context, Result};
use crate::system::files::if_found;
use crate::system::jail::Jail;

/// Where agents look, below a home directory or a project.
const DIRECTORIES: [&str; 2] = [".agents/skills", ".claude/skills"];
const MAX_BYTES: u64 = 1 << 20;
/// Starts the last line of an installed skill, which holds a digest of the rest.
const SEAL: &str = "\n<!-- Written by `klaub skills install`, which replaces it unless edited: ";

#[derive(Debug, Clone, Copy)]
struct Skill {
    name: &'static str,
    text: &'static str,
}

const FEEDBACK: Skill = Skill { name: "klaub-feedback", text: include_str!("feedback.md") };
const FLOW: Skill = Skill { name: "klaub-flow", text: include_str!("flow.md") };
const DECISIONS: Skill = Skill { name: "klaub-decisions", text: include_str!("decisions.md") };

/// The instructions for writing a document, for an agent that has no skills.
pub fn prompt(kind: Kind) -> &'static str {
    let skill = match kind {
        Kind::Flow => FLOW,
        Kind::Decisions => DECISIONS,
    };
    skill.text.split_once("\n---\n").map_or(skill.text, |(_, body)| body.trim_start())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    Missing,
    Current,
    /// Another version of Klaub wrote it, and nobody has edited it.
    Outdated,
    Edited,
}

#[derive(Debug, Clone)]
pub struct SkillFile {
    /// From the home directory or the project.
    pub path: PathBuf,
    pub state: Result<State>,
    skill: Skill,
}

/// The state of each skill's file below `root`, a home directory or a project. Changes nothing.
pub fn status(root: &Jail) -> Vec<SkillFile> {
    files().map(|(path, skill)| SkillFile::inspect(root, path, skill)).collect()
}

/// Writes the skills that are missing or outdated. Returns the state that each was found in.
pub fn install(root: &Jail) -> Vec<SkillFile> {
    files().map(|(path, skill)| SkillFile::inspect(root, path, skill).install(root)).collect()
}

fn files() -> impl Iterator<Item = (PathBuf, Skill)> {
    itertools::iproduct!(DIRECTORIES, [FEEDBACK, FLOW, DECISIONS])
        .map(|(directory, skill)| (Path::new(directory).join(skill.name).join("SKILL.md"), skill))
}

impl SkillFile {
    fn inspect(root: &Jail, path: PathBuf, skill: Skill) -> Self {
        let found = if_found(root.read(&path, MAX_BYTES));
        let state = found.context(|| format!("cannot read {}", path.display())).map(|found| {
            let Some(bytes) = found else { return State::Missing };
            let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
            match text.rsplit_once(SEAL).filter(|(body, _)| sealed(body) == text) {
                Some((body, _)) if body == skill.text => State::Current,
                Some(_) => State::Outdated,
                None => State::Edited,
            }
        });
        Self { path, state, skill }
    }

    fn install(mut self, root: &Jail) -> Self {
        if let Ok(state @ (State::Missing | State::Outdated)) = self.state {
            let written = root.write(&self.path, sealed(self.skill.text).as_bytes());
            self.state =
                written.map(|_| state).context(|| format!("cannot write {}", self.path.display()));
        }
        self
    }
}

fn sealed(text: &str) -> String {
    format!("{text}{SEAL}{} -->\n", Digest::of(text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agent::decisions::Decisions;
    use crate::agent::document::tests::Shop;
    use crate::agent::document::{Document, validate};
    use crate::agent::flow::Flow;

    fn validate_example<D: Document>() {
        let example = prompt(D::KIND).split("```json").nth(1).unwrap().split("```").next().unwrap();
        let example = example.replace("SNAPSHOT", &Digest::default().to_string());
        assert_eq!(validate::<D>(example.as_bytes(), Shop::new().subject()).err(), None);
    }

    #[test]
    fn the_examples_are_valid() {
        validate_example::<Flow>();
        validate_example::<Decisions>();
    }

    #[test]
    fn each_skill_declares_the_name_of_its_folder() {
        for (_, skill) in files() {
            assert!(skill.text.starts_with(&format!("---\nname: {}\ndescription: ", skill.name)));
        }
    }

    #[test]
    fn an_older_skill_is_upgraded_and_an_edited_one_is_kept() {
        let scratch = tempfile::tempdir().unwrap();
        let root = Jail::new(scratch.path()).unwrap();
        let states =
            |files: Vec<SkillFile>| Vec::from_iter(files.into_iter().map(|it| it.state.unwrap()));
        let paths: Vec<_> = install(&root).into_iter().map(|file| file.path).collect();
        let edited = sealed(FLOW.text).replace("tour", "walk");
        root.write(&paths[0], sealed("An older text\n").as_bytes()).unwrap();
        root.write(&paths[1], edited.as_bytes()).unwrap();
        assert_eq!(states(install(&root))[..3], [State::Outdated, State::Edited, State::Current]);
        assert_eq!(states(status(&root))[..2], [State::Current, State::Edited]);
        assert_eq!(root.read(&paths[1], MAX_BYTES).unwrap(), edited.as_bytes());
    }
}
