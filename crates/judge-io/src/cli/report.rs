//! Everything that goes to stderr. Bad input is shown in the style of rustc.

use std::io::{self, Write};

use annotate_snippets::renderer::{Style, DEFAULT_LINE_NUM_STYLE};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};

use crate::error::{Error, Kind};
use crate::visible::visible;
use crate::Position;

/// The most characters of a line that are shown.
const WIDTH: usize = 100;

pub(super) fn error(name: &str, error: &Error) {
    let Kind::Input(fault) = &*error.0 else {
        return failure(&error.to_string());
    };
    let (line, place) = fit(&fault.excerpt);
    let caret = AnnotationKind::Primary.span(place).label(fault.label.as_deref().map(text));
    let snippet = Snippet::source(line).line_start(fault.position.line as usize).annotation(caret);
    let notes = fault.notes.iter().map(|note| Level::NOTE.message(text(note)));
    let help = fault.help.iter().map(|help| Level::HELP.message(text(help)));
    let body = Group::with_level(Level::ERROR).element(snippet).elements(notes.chain(help));
    // The library would count the column within the cut line, so the place has a line of ours.
    let margin = " ".repeat(fault.position.line.to_string().len());
    let title = render(headline(Level::ERROR, &fault.title));
    emit(&format!("{title}\n{margin}{}\n{}", origin(name, fault.position), render(body)));
}

pub(super) fn warning(name: &str, position: Position, message: &str) {
    emit(&format!("{}\n{}", render(headline(Level::WARNING, message)), origin(name, position)));
}

pub(super) fn failure(message: &str) {
    emit(&render(headline(Level::ERROR, message)));
}

pub(super) fn usage(error: &clap::Error) {
    let message = error.to_string();
    let lines: Vec<_> = message.split_terminator('\n').map(text).collect();
    emit(&lines.join("\n"));
}

pub(super) fn waiting() {
    let key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
    emit(&format!("Waiting for input: type or paste it, and end it with {key}. See --help."));
}

pub(super) fn has_colour(stream: &impl RawStream) -> bool {
    stream.is_terminal() && AutoStream::choice(stream) != ColorChoice::Never
}

/// The line as it is shown, cut to [`WIDTH`], and the byte range of the place in it.
fn fit(excerpt: &[Vec<u8>; 3]) -> (String, std::ops::Range<usize>) {
    // annotate-snippets draws a tab as spaces.
    let [before, at, after] =
        excerpt.each_ref().map(|part| visible(part).replace("<U+0009>", "\t"));
    let length = |text: &str| text.chars().count();
    let at = keep_start(&at, WIDTH / 3);
    let room = WIDTH - length(&at);
    let before = keep_end(&before, room - length(&after).min(room / 3));
    let after = keep_start(&after, room - length(&before));
    let place = before.len()..before.len() + at.len();
    (before + &at + &after, place)
}

fn keep_start(text: &str, width: usize) -> String {
    match text.chars().count() <= width {
        true => text.into(),
        false => text.chars().take(width - 3).chain("...".chars()).collect(),
    }
}

fn keep_end(text: &str, width: usize) -> String {
    let reversed = |text: &str| text.chars().rev().collect::<String>();
    reversed(&keep_start(&reversed(text), width))
}

/// A problem may put its input into a message, so messages are as untrusted as the input.
fn text(message: &str) -> String {
    visible(message.as_bytes())
}

fn headline<'a>(level: Level<'a>, title: &str) -> Group<'a> {
    Group::with_title(level.primary_title(text(title)))
}

fn origin(name: &str, Position { line, column }: Position) -> String {
    let style = if has_colour(&io::stderr()) { DEFAULT_LINE_NUM_STYLE } else { Style::new() };
    format!("{style}-->{style:#} {name}:{line}:{column}")
}

fn render(group: Group) -> String {
    let renderer = match has_colour(&io::stderr()) {
        true => Renderer::styled(),
        false => Renderer::plain(),
    };
    // The line is cut to size already.
    renderer.term_width(8 * WIDTH).render(&[group])
}

fn emit(message: &str) {
    // If stderr fails too, nobody is left to tell.
    let _ = AutoStream::always(io::stderr()).write_all(format!("{message}\n").as_bytes());
}
