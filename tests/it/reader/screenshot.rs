//! Makes the picture in the README from the real program:
//! `cargo test --test it screenshot -- --ignored`.

use std::fmt::Write;

use itertools::Itertools;

use super::shop::shop;
use super::{ENTER, frame, jump, open_at};

const CELL: (usize, usize) = (9, 21);
const PADDING: usize = 14;
const BACKGROUND: &str = "#14161b";
const FOREGROUND: &str = "#dde1e8";

#[test]
#[ignore = "writes docs/screenshot.svg"]
fn screenshot() {
    let mut sandbox = shop();
    sandbox.set_env("COLORTERM", "truecolor");
    let reader = open_at(&sandbox, 120, 20);
    reader.press("\x1b]11;rgb:14/16/1b\x07");
    jump(&reader, "Cart.total");
    reader.press("jcAn empty cart now divides by zero here.").press(ENTER).wait_for("c1 · you");
    sandbox.klaub(&["reply", "c1", "Right. I will put the check back."]);
    reader.wait_for("check back").press("k").wait_for_no("has written");
    frame(&reader, "space reviewed");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/screenshot.svg");
    std::fs::write(path, svg(&reader.screen())).unwrap();
}

fn svg(screen: &vt100::Screen) -> String {
    let (rows, columns) = (screen.size().0.get(), screen.size().1.get());
    let (width, height) = (usize::from(columns) * CELL.0, usize::from(rows) * CELL.1);
    let (width, height) = (width + 2 * PADDING, height + 2 * PADDING);
    let (mut backs, mut texts) = (String::new(), String::new());
    let left = |column: u16| PADDING + usize::from(column) * CELL.0;
    for row in 0..rows {
        let y = PADDING + usize::from(row) * CELL.1;
        let cells = (0..columns).map(|column| (column, screen.cell(row, column).unwrap()));
        let runs = cells.chunk_by(|(_, cell)| (cell.fgcolor(), cell.bgcolor(), cell.bold()));
        for ((ink, paper, bold), run) in &runs {
            let run = run.collect_vec();
            let (x, length) = (left(run[0].0), run.len() * CELL.0);
            if let Some(fill) = colour(paper) {
                let size = format!(r#"width="{length}" height="{}""#, CELL.1);
                writeln!(backs, r#"<rect x="{x}" y="{y}" {size} fill="{fill}"/>"#).unwrap();
            }
            let fill = colour(ink).unwrap_or(FOREGROUND.to_owned());
            let weight = if bold { r#" font-weight="bold""# } else { "" };
            for (column, cell) in &run {
                let Some(line) = drawn(cell.contents()) else { continue };
                let x = left(*column);
                writeln!(texts, r#"<path d="M{x} {y}{line}" stroke="{fill}"/>"#).unwrap();
            }
            // Each word is placed by itself, since renderers differ in what they do with spaces.
            let is_gap = |text: &str| text.trim().is_empty() || drawn(text).is_some();
            for word in run.split(|(_, cell)| is_gap(cell.contents())).filter(|it| !it.is_empty()) {
                let (x, y, length) = (left(word[0].0), y + CELL.1 - 6, word.len() * CELL.0);
                let place = format!(r#"x="{x}" y="{y}" textLength="{length}""#);
                let text: String = word.iter().map(|(_, cell)| cell.contents()).collect();
                let text = quick_xml::escape::escape(text);
                writeln!(texts, r#"<text {place} fill="{fill}"{weight}>{text}</text>"#).unwrap();
            }
        }
    }
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" rx="8" fill="{BACKGROUND}"/>
<g shape-rendering="crispEdges">
{backs}</g>
<g fill="none" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">
{texts}</g>
</svg>
"#
    )
}

/// Lines must fill their cells to join up, which a font's do not. From the cell's top left corner.
fn drawn(symbol: &str) -> Option<&'static str> {
    Some(match symbol {
        "│" => "m4.5 0v21",
        "╭" => "m4.5 21v-6q0-4.5 4.5-4.5",
        "╰" => "m4.5 0v6q0 4.5 4.5 4.5",
        "▌" => "m.5 0v21m.75 0v-21m.75 0v21m.5 0v-21",
        _ => return None,
    })
}

fn colour(colour: vt100::Color) -> Option<String> {
    let vt100::Color::Rgb(red, green, blue) = colour else { return None };
    Some(format!("#{red:02x}{green:02x}{blue:02x}"))
}
