//! The computer as a bot of another arena, in the bots' protocol or in Gomocup's.

use super::Builtin;
use crate::engine::computer::SearchError;
use crate::engine::game::{Kind, Rules};
use crate::engine::notation::move_command;
use crate::engine::protocol::bots::{Action, Brain, READY, Request};
use crate::engine::text::LineReader;
use crate::tools::job::{AccessError, Input, Monitor, cannot_read};

/// With `warms_up`, it pages in its table before it says that it is ready.
pub fn serve<E: From<AccessError> + From<SearchError>>(
    builtin: &mut Builtin,
    warms_up: bool,
    Input { name, reader, .. }: Input,
    monitor: &dyn Monitor,
    say: impl Fn(&str) -> Result<(), E>,
) -> Result<(), E> {
    let mut lines = LineReader::new(reader);
    while let Some(line) = lines.next_line().map_err(cannot_read(&name))? {
        let complain = |cause: &dyn std::fmt::Display| monitor.note(format_args!("{name}:{}: {cause}", line.number));
        match Request::read(&line) {
            Ok(Request::Hello) => {
                // Paging in a large table takes longer than a move may. It serves other boards too.
                if warms_up {
                    builtin.prepare(Rules::standard(Kind::ConnectFour))?;
                }
                say(READY)?;
            }
            Ok(Request::Start { seed }) => builtin.seed(seed),
            Ok(Request::Turn { game, time }) => match builtin.choose(&game, time) {
                Ok(number) => say(&move_command(number))?,
                Err(error @ SearchError::GameOver) => complain(&error),
                Err(error) => return Err(error.into()),
            },
            Ok(Request::Other) => {}
            Err(cause) => complain(&cause),
        }
    }
    Ok(())
}

pub fn serve_gomocup<E: From<AccessError> + From<SearchError>>(
    builtin: &mut Builtin,
    Input { name, reader, .. }: Input,
    say: impl Fn(&str) -> Result<(), E>,
) -> Result<(), E> {
    let (mut lines, mut brain) = (LineReader::new(reader), Brain::default());
    while let Some(line) = lines.next_line().map_err(cannot_read(&name))? {
        let answer = match line.content().map(|text| brain.receive(&text)) {
            None => "ERROR the line is longer than 64 KiB".to_owned(),
            Some(Err(cause)) => format!("ERROR {cause}"),
            Some(Ok(Action::Nothing)) => continue,
            Some(Ok(Action::Exit)) => break,
            Some(Ok(Action::Say(text))) => text,
            Some(Ok(Action::Move(game, time))) => brain.play(game.rules().cell_at(builtin.choose(&game, time)?)),
        };
        say(&answer)?;
    }
    Ok(())
}
