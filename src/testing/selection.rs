//! Tells a test runner which tests to run. Names come from the code under review, so each is
//! checked before it becomes an argument.

use itertools::Itertools;

use crate::domain::error::{Error, Result};
use crate::domain::impact::Place;
use crate::domain::text::is_terminal_control;

/// Few enough for a person to read before confirming.
const MAX_ARGUMENTS: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Runner {
    Pytest,
    Unittest,
    Cargo,
    Go,
    Maven,
    Gradle,
    Dotnet,
    Npm,
    /// Takes the paths of test files.
    ByFile,
}

impl Runner {
    fn of(command: &[String]) -> Option<Self> {
        command.iter().find_map(|word| match word.rsplit('/').next()? {
            "pytest" | "py.test" => Some(Self::Pytest),
            "unittest" | "manage.py" => Some(Self::Unittest),
            "cargo" | "cargo-nextest" => Some(Self::Cargo),
            "go" => Some(Self::Go),
            "mvn" | "mvnw" => Some(Self::Maven),
            "gradle" | "gradlew" => Some(Self::Gradle),
            "dotnet" => Some(Self::Dotnet),
            "npm" => Some(Self::Npm),
            "vitest" | "jest" | "mocha" | "ava" | "node" | "bun" | "deno" | "pnpm" | "yarn"
            | "rspec" | "phpunit" => Some(Self::ByFile),
            _ => None,
        })
    }

    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Pytest | Self::Unittest => &["py"],
            Self::Cargo => &["rs"],
            Self::Go => &["go"],
            Self::Maven | Self::Gradle => &["java", "kt"],
            Self::Dotnet => &["cs"],
            Self::Npm | Self::ByFile => {
                &["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "rb", "php"]
            }
        }
    }

    /// What this runner calls a test. A name that is no test's own selects all that is around it.
    fn name(self, test: &Place) -> Option<String> {
        let path = str::from_utf8(test.path.as_bytes()).ok()?;
        let is_word =
            |part: &&str| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || c == '_');
        let parts: Vec<_> = test.symbol.split('.').take_while(is_word).collect();
        let python =
            if parts.last().is_some_and(|it| it.starts_with("test")) { &parts[..] } else { &[] };
        match self {
            Self::Pytest => Some([path].iter().chain(python).join("::")),
            Self::Unittest => {
                Some(path.strip_suffix(".py")?.split('/').chain(python.iter().copied()).join("."))
            }
            Self::Cargo => parts.first().map(|_| parts.join("::")),
            Self::Go | Self::Maven | Self::Gradle => parts.first().map(|it| (*it).to_owned()),
            Self::Dotnet => parts.first().map(|_| parts.join(".")),
            Self::Npm | Self::ByFile => Some(path.to_owned()),
        }
    }

    fn arguments(self, names: Vec<String>, command: &[String]) -> Vec<String> {
        let separator = (!command.iter().any(|word| word == "--")).then(|| "--".to_owned());
        match self {
            Self::Pytest | Self::Unittest | Self::ByFile => names,
            Self::Cargo | Self::Npm => separator.into_iter().chain(names).collect(),
            Self::Go => vec![format!("-run=^({})$", names.join("|"))],
            Self::Maven => vec![format!("-Dtest={}", names.join(","))],
            Self::Gradle => names.iter().map(|name| format!("--tests={name}")).collect(),
            Self::Dotnet => vec!["--filter".to_owned(), names.join("|")],
        }
    }
}

/// The arguments that narrow `command` to `tests`.
pub(super) fn arguments(command: &[String], tests: &[Place]) -> Result<Vec<String>> {
    let refuse = |message: String| Error::new(message).hint("run the whole command instead");
    let runner = Runner::of(command)
        .ok_or_else(|| refuse("Klaub does not know how this runner selects tests".to_owned()))?;
    let is_for_runner =
        |test: &&Place| test.path.extension().is_some_and(|it| runner.extensions().contains(&it));
    let names = tests.iter().filter(is_for_runner).filter_map(|test| runner.name(test));
    let names: Vec<_> = names.unique().collect();
    // pytest reads `@name` as a file of further arguments.
    let is_unsafe =
        |name: &&String| name.starts_with(['-', '@']) || name.contains(is_terminal_control);
    if let Some(name) = names.iter().find(is_unsafe) {
        return Err(refuse(format!("the runner could take the test {name:?} for an option")));
    }
    match names.len() {
        0 => Err(refuse("no test for this runner is linked to the change".to_owned())),
        1..=MAX_ARGUMENTS => Ok(runner.arguments(names, command)),
        _ => Err(refuse(format!("more than {MAX_ARGUMENTS} tests are linked to the change"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn select(command: &str, tests: &[(&str, &str)]) -> Result<String> {
        let place = |(path, symbol): &(&str, &str)| Place {
            path: (*path).into(),
            line: 1,
            symbol: (*symbol).into(),
        };
        let command: Vec<_> = command.split(' ').map(str::to_owned).collect();
        Ok(arguments(&command, &Vec::from_iter(tests.iter().map(place)))?.join(" "))
    }

    #[test]
    fn each_runner_gets_its_own_tests_in_its_own_words() {
        let tests = [
            ("t/test_a.py", "TestA.test_x"),
            ("src/a.rs", "tests.adds"),
            ("a.test.ts", "total.adds prices"),
            ("a_test.go", "TestA"),
            ("ATest.java", "ATest.adds"),
        ];
        for (command, expected) in [
            ("uv run pytest -q", "t/test_a.py::TestA::test_x"),
            ("python -m unittest", "t.test_a.TestA.test_x"),
            ("cargo nextest run", "-- tests::adds"),
            ("npm test", "-- a.test.ts"),
            ("npx vitest run", "a.test.ts"),
            ("go test ./...", "-run=^(TestA)$"),
            ("./gradlew test", "--tests=ATest"),
        ] {
            assert_eq!(select(command, &tests).unwrap(), expected);
        }
        assert!(select("make check", &tests).is_err() && select("dotnet test", &tests).is_err());
    }

    #[test]
    fn a_name_that_could_be_an_option_is_refused() {
        for path in ["--rootdir=x.py", "@args.py", "a\nb.py"] {
            assert!(select("pytest", &[(path, "test_x")]).unwrap_err().message.contains("option"));
        }
        assert!(select("cargo test", &[("a.rs", "--logfile=x")]).is_err());
    }
}
