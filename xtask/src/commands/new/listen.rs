//! Creates the problems of one click in the browser, each as soon as it arrives.

use std::time::Duration;

use anyhow::{Context, Result};

use super::page::Page;
use super::server;
use crate::os::signals;
use crate::project::template::Template;
use crate::project::Creator;
use crate::report::{counted, one_line, print_stdout, shortened, WIDTH};

/// How often the listener looks for Ctrl-C.
const TICK: Duration = Duration::from_millis(50);

/// Returns the names of the problems that it has created.
pub fn receive(
    stem: &str,
    port: u16,
    template: &Template,
    creator: &Creator,
) -> Result<Vec<String>> {
    let (port, arrivals) = server::listen(port)?;
    print_stdout(format_args!(
        "Waiting on port {port}. Open a problem or a contest in the browser, and click the green \
         plus of Competitive Companion. Ctrl-C stops."
    ));
    let (mut pages, mut names, mut created) = (Vec::new(), Vec::new(), Vec::new());
    let (mut batch, mut size) = (None, 1);
    while names.len() < size {
        let Ok(arrival) = arrivals.recv_timeout(TICK) else {
            if signals::has_come() {
                break;
            }
            continue;
        };
        let parse =
            |body: Vec<u8>| serde_json::from_slice(&body).context("it is not a problem in JSON");
        let page: Page = match arrival.and_then(parse) {
            Ok(page) => page,
            Err(reason) => {
                note(format_args!("a request is ignored: {reason:#}"));
                continue;
            }
        };
        if *batch.get_or_insert_with(|| page.batch.clone()) != page.batch {
            note(format_args!("`{}` is ignored: it is not of this contest", page.title));
            continue;
        }
        if pages.contains(&page) {
            note(format_args!("`{}` is ignored: it has arrived already", page.title));
            continue;
        }
        size = page.batch.as_ref().map_or(1, |batch| batch.size);
        let name = if size > 1 { name_in_contest(stem, page.label(), &names) } else { stem.into() };
        let skip = |reason| note(format_args!("{name} is skipped: {reason:#}"));
        match creator.ensure_usable(&name).map(|()| create(&name, &page, template, creator)) {
            Ok(Ok(())) => created.push(name.clone()),
            // A template that fails for the first problem would fail for the others too.
            Ok(Err(error)) if created.is_empty() => {
                return Err(error.context(format!("cannot create `{name}`")));
            }
            Ok(Err(reason)) | Err(reason) => skip(reason),
        }
        names.push(name);
        pages.push(page);
    }
    Ok(created)
}

/// A problem with no label of its own gets a letter for its place, or after `z` a number.
fn name_in_contest(stem: &str, label: Option<String>, earlier: &[String]) -> String {
    let letter = ('a'..='z').nth(earlier.len()).map(String::from);
    let labels =
        label.into_iter().chain(letter).chain((earlier.len() + 1..).map(|place| place.to_string()));
    let mut names = labels.map(|label| format!("{stem}-{label}"));
    names.find(|name| !earlier.contains(name)).expect("the numbers do not end")
}

fn create(name: &str, page: &Page, template: &Template, creator: &Creator) -> Result<()> {
    let mut problem = template.filled_in(name)?;
    page.fill(&mut problem)?;
    creator.create(name, &problem)?;
    let (title, cases) = (shortened(&one_line(&page.title), WIDTH), counted(page.cases(), "case"));
    print_stdout(format_args!(
        "Created crates/{name}/{}, with {cases}: {title}",
        problem.solution_file()
    ));
    page.notes(name).iter().for_each(|text| note(format_args!("{name}: {text}")));
    Ok(())
}

fn note(text: std::fmt::Arguments) {
    print_stdout(format_args!("note: {}", shortened(&one_line(text), 3 * WIDTH)));
}
