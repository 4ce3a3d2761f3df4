//! Where screens are shown and answers come from.

use std::io::Write;

use super::art::{Screen, ScreenLine, Style};
use super::clock::Clock;
use super::keyboard::Keyboard;
use super::stop::Stop;

const CLEAR: &str = "\x1b[H\x1b[2J";

/// What the output can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Display {
    /// No escape codes: screens follow each other.
    Plain,
    Monochrome,
    Colour,
}

pub struct Console<'a> {
    pub output: &'a mut dyn Write,
    pub display: Display,
    pub keyboard: Keyboard,
    pub clock: &'a dyn Clock,
}

impl Console<'_> {
    /// Shows `screen`, with the cursor at the end of its last line.
    pub fn show(&mut self, screen: &Screen) -> Result<(), Stop> {
        let lines = Vec::from_iter(screen.iter().map(|line| painted(line, self.display)));
        self.write(&format!("{}{}", if self.display == Display::Plain { "\n" } else { CLEAR }, lines.join("\n")))
    }

    /// Shows a screen that asks nothing.
    pub fn tell(&mut self, screen: &Screen) -> Result<(), Stop> {
        self.show(screen)?;
        if self.display == Display::Plain { self.write("\n") } else { Ok(()) }
    }

    /// Asks until `understand` accepts the answer. `draw` is given its last complaint.
    pub fn ask<T>(
        &mut self,
        draw: impl Fn(Option<&str>) -> Screen,
        mut understand: impl FnMut(&str) -> Result<T, &'static str>,
    ) -> Result<T, Stop> {
        let mut complaint = None;
        loop {
            let mut screen = draw(complaint);
            let prompt =
                screen.last_mut().filter(|_| self.keyboard.draws_prompt()).map(std::mem::take).unwrap_or_default();
            self.show(&screen)?;
            let answer = self.keyboard.answer((&painted(&prompt, Display::Plain), &painted(&prompt, self.display)))?;
            if self.display == Display::Plain && !self.keyboard.is_live() {
                // No terminal has echoed the Enter.
                self.write("\n")?;
            }
            match understand(&answer) {
                Ok(meaning) => return Ok(meaning),
                Err(why) => complaint = Some(why),
            }
        }
    }

    pub fn write(&mut self, text: &str) -> Result<(), Stop> {
        self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush()).map_err(Stop::Output)
    }
}

fn painted(line: &ScreenLine, display: Display) -> String {
    let paint = |(style, text): &(Style, String)| match display {
        Display::Colour => format!("{0}{text}{0:#}", style.ansi()),
        Display::Plain | Display::Monochrome => text.clone(),
    };
    line.iter().map(paint).collect()
}
