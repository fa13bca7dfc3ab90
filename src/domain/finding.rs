//! What a rule noticed, and where.

use serde::{Deserialize, Serialize};

use super::unit::Side;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub rule: Rule,
    pub state: FindingState,
    /// The version that `line` counts in. A removed guard is an introduced finding on the old side.
    pub side: Side,
    pub line: u32,
    /// A few words about this instance: "2 callers use the old name". Never holds a secret.
    pub message: String,
}

impl Finding {
    /// Its message, unless that only spells out the rule's id.
    pub fn detail(&self) -> Option<&str> {
        Some(&*self.message).filter(|message| message.replace(' ', "-") != self.rule.id())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FindingState {
    Introduced,
    Existing,
    Removed,
}

/// In falling order of urgency.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum RuleKind {
    LeftBroken,
    ChecksWeakened,
    Hazard,
}

macro_rules! rules {
    ($($kind:ident { $($rule:ident $id:literal $summary:literal,)* })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Rule {
            $($(#[serde(rename = $id)] $rule,)*)*
        }

        impl Rule {
            pub const ALL: &[Self] = &[$($(Self::$rule,)*)*];

            pub fn id(self) -> &'static str {
                match self { $($(Self::$rule => $id,)*)* }
            }

            pub fn kind(self) -> RuleKind {
                match self { $($(Self::$rule => RuleKind::$kind,)*)* }
            }

            pub fn summary(self) -> &'static str {
                match self { $($(Self::$rule => $summary,)*)* }
            }
        }
    };
}

rules! {
    LeftBroken {
        BrokenReference "broken-reference" "A name is used that is gone or never existed",
        CallerNotUpdated "caller-not-updated" "A sure call does not fit the signature",
        ConflictMarker "conflict-marker" "A merge conflict was left in the file",
        SyntaxError "syntax-error" "The code does not parse",
        StubLeft "stub-left" "A placeholder stands where an implementation should",
    }
    ChecksWeakened {
        TestSkipped "test-skipped" "A test is skipped, or set to run alone",
        TestRemoved "test-removed" "A test was deleted",
        AssertionRemoved "assertion-removed" "Less is asserted than before",
        CheckSuppressed "check-suppressed" "A linter, type checker or coverage tool is told to look away",
        GuardRemoved "guard-removed" "A check that left early is gone",
        ErrorSwallowed "error-swallowed" "An error is caught and dropped",
        CiChanged "ci-changed" "What continuous integration runs has changed",
        AgentConfigChanged "agent-config-changed" "What steers an agent or this review has changed",
    }
    Hazard {
        Secret "secret" "A credential is written in the source",
        DynamicSql "dynamic-sql" "A query is put together from text",
        DynamicEval "dynamic-eval" "Text is run as code",
        ShellExec "shell-exec" "A command goes through a shell",
        TlsDisabled "tls-disabled" "Certificates are not verified",
        UnsafeAdded "unsafe-added" "The language's memory checks are set aside",
        IoInLoop "io-in-loop" "A query or request is made once per item",
        HiddenCharacter "hidden-character" "A character is invisible or reorders the text",
        DependencyAdded "dependency-added" "The project depends on something new",
        DestructiveMigration "destructive-migration" "A migration drops data",
        ForbiddenImport "forbidden-import" "An import crosses a boundary that the project set",
    }
}

impl Rule {
    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.id() == id)
    }
}
