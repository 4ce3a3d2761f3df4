//! The one session of the protocol, in JSON.

use std::cell::RefCell;

use crate::engine::protocol::{Format, Session, Step};
use crate::engine::text::{Line, LineReader};

thread_local! {
    static SESSION: RefCell<Session<Vec<u8>>> = RefCell::new(Session::new(Vec::new()).format(Format::Json));
}

pub fn may_use_book(line: &[u8]) -> bool {
    SESSION.with_borrow(|session| session.may_use_book(&Line::new(line)))
}

/// Returns the reply, and whether the line was `quit`.
pub fn answer(line: &[u8]) -> (Vec<u8>, bool) {
    // Every reply is an object, whose text is the same in any format.
    let line = if Session::<Vec<u8>>::is_format(&Line::new(line)) { b"format json" } else { line };
    SESSION.with_borrow_mut(|session| {
        let has_quit = matches!(session.answer_next(&mut LineReader::new(line), |_| ()), Ok(Some(((), Step::Quit))));
        (std::mem::take(session.output()), has_quit)
    })
}
