//! A detected secret is in nothing that Klaub prints about a review.

use crate::support::Sandbox;

/// Put together here, so that no scanner takes this file for a leak.
fn token() -> String {
    ["ghp", "Zk3Jq8Lm2Xw9Rb7Tn4Vc6Hy1Pd5Gs0Fa8Ue3"].join("_")
}

/// Leaves notes at `places`, and expects `secret` in no report, export or feedback.
fn check(sandbox: &Sandbox, places: &[&str], secret: &str) {
    let mut reader = sandbox.open(&["review"]);
    reader
        .wait_for(" reviewed")
        .press("cWhy?\r")
        .wait_for("c1")
        .press("rFy")
        .wait_for("Wrote")
        .press("q");
    reader.exit_code();
    for place in places {
        drop(sandbox.klaub(&["note", place, "Look"]));
    }
    let commands = [
        "feedback",
        "context",
        "review --format text",
        "review --format json",
        "reviews export --format markdown",
        "reviews export --format json",
        "reviews export --format sarif",
    ];
    let leaks =
        |command: &&str| sandbox.klaub(&Vec::from_iter(command.split(' '))).contains(secret);
    assert_eq!(Vec::from_iter(commands.into_iter().filter(leaks)), [""; 0]);
}

#[test]
fn not_from_a_comment_on_the_short_last_line_of_a_key() {
    let sandbox = Sandbox::with_commit(&[]);
    let label = ["RSA PRIVATE", "KEY-----"].join(" ");
    let body =
        "MIIEvQIBADANBgkqhkiGwoBAQEFAASCBKcwggSjAgEAAoIBAQCzrTuVwXyZaBcDe\nq7Zk2Vw9Lr4Tb8Xn3Hd6==";
    sandbox.write("deploy.pem", format!("-----BEGIN {label}\n{body}\n-----END {label}\n"));
    check(&sandbox, &["deploy.pem:3"], "q7Zk2Vw9");
}

#[test]
fn not_from_the_name_of_a_unit() {
    let sandbox = Sandbox::with_commit(&[]);
    sandbox.write("users.json", format!("{{\n  \"{}\": \"admin\"\n}}\n", token()));
    sandbox.write("notes.md", format!("# Use {}\n\nIt works.\n", token()));
    check(&sandbox, &["users.json:2", "notes.md:3"], &token());
}

#[test]
fn not_from_the_reason_that_gives_an_old_name() {
    let section =
        |title: &str| format!("# Use {title}\n\n{}", "It opens the shop for anyone.\n".repeat(9));
    let sandbox = Sandbox::with_commit(&[("notes.md", &section(&token()))]);
    sandbox.write("notes.md", section("the vault"));
    check(&sandbox, &[], &token());
}

#[test]
fn not_from_a_finding() {
    let guard = format!("    if key != '{}':\n        raise Denied()\n", token());
    let sandbox = Sandbox::with_commit(&[("a.py", &format!("def enter(key):\n{guard}    go()\n"))]);
    sandbox.edit("a.py", &guard, "    log()\n");
    sandbox.write("requirements.txt", format!("git+https://{}@example.com/shop.git\n", token()));
    check(&sandbox, &[], &token());
}

#[test]
fn not_from_the_title_of_a_repeated_edit() {
    let secret = "Tr0ub4dor3";
    let code = |value: &str| -> String {
        (1..=6)
            .map(|it| format!("def open_{it}():\n    connect({it}, password='{value}')\n"))
            .collect()
    };
    let sandbox = Sandbox::with_commit(&[("a.py", &code(secret))]);
    sandbox.write("a.py", code("unset"));
    assert!(!sandbox.klaub(&["review"]).contains(secret));
}
