//! Where screens are shown and answers come from. The terminal's settings are never changed.

use std::io::Write;

use super::art::{Screen, Style};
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
        let paint = |(style, text): &(Style, String)| match self.display {
            Display::Colour => format!("{0}{text}{0:#}", style.ansi()),
            Display::Plain | Display::Monochrome => text.clone(),
        };
        let lines: Vec<String> = screen.iter().map(|line| line.iter().map(paint).collect()).collect();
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
            self.show(&draw(complaint))?;
            let answer = self.keyboard.answer()?;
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
