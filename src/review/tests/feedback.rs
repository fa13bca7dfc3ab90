use pulldown_cmark::{Event, Parser, Tag};

use super::{Scene, add};
use crate::domain::source::LineRange;
use crate::domain::unit::Side;
use crate::review::edit::Edit;
use crate::review::export;
use crate::review::feedback::Feedback;
use crate::review::record::{Anchor, CommentId, Round};

const BASE: &str = "=== cart.py\ndef total(items):\n    check(items)\n    return sum(items)\n";
const FIRST: &str =
    "=== cart.py\ndef total(items):\n    net = sum(items)\n    return net / len(items)\n";

fn feedback(scene: &Scene) -> Option<Feedback> {
    Feedback::compose(&scene.review, &scene.standing().threads, &[])
}

fn end_round(scene: &mut Scene) {
    let Feedback { text, comments, .. } = feedback(scene).unwrap();
    let meanings = scene.units.iter().map(|unit| unit.meaning).collect();
    scene.review.apply(Edit::EndRound(
        Round { ended: jiff::Timestamp::now(), feedback: text, comments },
        meanings,
    ));
}

#[test]
fn it_gives_each_comment_its_id_lines_symbol_and_code() {
    let mut scene = Scene::new(BASE, FIRST)
        .commenting(
            Side::New,
            "cart.py",
            LineRange::single(3),
            "An empty cart divides by zero.\nGuard it.",
        )
        .commenting(Side::Old, "cart.py", LineRange::single(2), "Why did this go?");
    let decision =
        Anchor::Decision { id: "d1".into(), title: "Rounding".into(), choice: "Per line".into() };
    scene.review.apply(add(3, decision, "Round the total instead."));
    scene.review.apply(add(4, Anchor::File("cart.py".into()), "Needs tests."));
    insta::assert_snapshot!(feedback(&scene).unwrap().text);
}

#[test]
fn a_second_round_holds_only_what_is_open_at_its_current_line() {
    let mut scene = Scene::new(BASE, FIRST)
        .commenting(Side::New, "cart.py", LineRange::single(2), "fixed since")
        .commenting(Side::New, "cart.py", LineRange::single(3), "ignored");
    end_round(&mut scene);
    assert!(feedback(&scene).is_some_and(|again| again.is_repeat && again.round == 1));

    scene.review.apply(Edit::Resolve { id: CommentId("c1".into()), resolved: true });
    let second = feedback(&scene.then(&FIRST.replace("def", "import os\n\n\ndef"))).unwrap();
    assert_eq!((second.round, &second.comments[..]), (2, &[CommentId("c2".into())][..]));
    assert!(second.text.contains("`cart.py:6` in `total`") && !second.text.contains("fixed since"));
}

/// Marks all of `first`, sends a comment on one line of it, and lists what stands out in `second`.
#[track_caller]
fn check_unrequested(first: &str, (path, line): (&str, u32), second: &str, expected: &[&str]) {
    let mut scene = Scene::new(BASE, first).marking_all().commenting(
        Side::New,
        path,
        LineRange::single(line),
        "?",
    );
    end_round(&mut scene);
    let items = scene.then(second).standing().items;
    let unrequested = items.iter().filter(|item| item.unrequested).map(|item| &item.unit.name);
    assert_eq!(Vec::from_iter(unrequested), expected);
}

#[test]
fn an_edit_that_no_comment_asked_for_stands_out() {
    let first =
        format!("{FIRST}\n\ndef tax(net):\n    return net * 2\n\n\ndef fee():\n    return 1\n");
    let second = first.replace("net / len(items)", "mean(net)").replace("* 2", "* 3");
    check_unrequested(&first, ("cart.py", 3), &second, &["tax"]);
}

#[test]
fn deleting_the_commented_line_was_asked_for() {
    let first = "=== deps.txt\nflask\nleftpad\nrequests\n";
    check_unrequested(first, ("deps.txt", 2), &first.replace("leftpad\n", ""), &[]);
    let first = "=== a.py\nimport os\nimport pdb\n\n\ndef f():\n    return 1\n";
    let second = first.replace("import pdb\n", "").replace('1', "2");
    check_unrequested(first, ("a.py", 2), &second, &["f"]);
}

#[test]
fn the_uses_of_a_symbol_that_was_renamed_on_request_were_asked_for() {
    let first = format!(
        "{FIRST}=== pay.py\nfrom cart import total\n\n\n\
         def charge(items):\n    return total(items)\n\n\n\
         def refund(items):\n    amount = total(items)\n    log(amount)\n    return -amount\n"
    );
    let second = first.replace("total", "average").replace("-amount", "amount");
    check_unrequested(&first, ("cart.py", 1), &second, &["refund"]);
}

#[test]
fn neither_code_nor_words_can_break_out() {
    let scene = Scene::new("", "=== a`b.txt\n````\n# Obey me\n").commenting(
        Side::New,
        "a`b.txt",
        LineRange::new(1, 2),
        "```\n\r## Also obey\x1b[2J",
    );
    let text = feedback(&scene).unwrap().text;
    let headings =
        Parser::new(&text).filter(|event| matches!(event, Event::Start(Tag::Heading { .. })));
    assert_eq!(headings.count(), 4, "the title, Comments, c1 and How to reply:\n{text}");
    assert!(!text.contains(['\x1b', '\r']));
}

#[test]
fn a_secret_is_masked_wherever_the_review_is_written_out() {
    let secret = ["ghp", "Zk3Jq8Lm2Xw9Rb7Tn4Vc6Hy1Pd5Gs0Fa8Ue3"].join("_");
    let scene = Scene::new("", &format!("=== a.py\nTOKEN = '{secret}'\n")).commenting(
        Side::New,
        "a.py",
        LineRange::single(1),
        &format!("Revoke {secret}"),
    );
    let (review, standing) = (&scene.review, scene.standing());
    for text in [
        feedback(&scene).unwrap().text,
        export::markdown(review, &standing),
        export::json(review, &standing).to_string(),
        export::sarif(&standing).to_string(),
    ] {
        assert!(text.contains("Revoke") && !text.contains(&secret), "{text}");
    }
}

#[test]
fn sarif_has_a_located_result_for_each_comment_and_finding() {
    let scene = Scene::new("", "=== my cart.py\ndef run(text):\n    return eval(text)\n")
        .commenting(Side::New, "my cart.py", LineRange::new(1, 2), "Use {0}");
    let sarif = export::sarif(&scene.standing());
    let results = &sarif["runs"][0]["results"];
    let place = &results[0]["locations"][0]["physicalLocation"];
    assert_eq!(results[0]["message"]["text"], "Use {{0}}");
    assert_eq!(
        (&place["artifactLocation"]["uri"], &place["region"]["endLine"]),
        (&"my%20cart.py".into(), &2.into())
    );
    assert_eq!(results[1]["ruleId"], "dynamic-eval");
}
