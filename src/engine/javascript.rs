//! What the npm package calls in its WebAssembly module: one session of the protocol, in JSON.
//!
//! JavaScript asks for an `input` of some length, fills it, and calls a function that takes it.

use std::cell::RefCell;

use super::protocol::{Format, Session, Step};
use super::solver::Book;
use super::text::{Line, LineReader};

thread_local! {
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static SESSION: RefCell<Session<Vec<u8>>> = RefCell::new(Session::new(Vec::new()).format(Format::Json));
}

// SAFETY: this module alone exports names, and only into the package's own WebAssembly file.
#[unsafe(no_mangle)]
extern "C" fn input(length: usize) -> *mut u8 {
    INPUT.set(vec![0; length]);
    INPUT.with_borrow_mut(Vec::as_mut_ptr)
}

/// Whether the book must be loaded before the line in the input is answered.
// SAFETY: as above.
#[unsafe(no_mangle)]
extern "C" fn needs_book() -> bool {
    let may_use = |line: &Vec<u8>| SESSION.with_borrow(|session| session.may_use_book(&Line::new(line)));
    !Book::is_loaded() && INPUT.with_borrow(may_use)
}

// SAFETY: as above.
#[unsafe(no_mangle)]
extern "C" fn load_book() -> bool {
    Book::load(INPUT.take())
}

/// Answers the line in the input. Returns whether that was `quit`.
// SAFETY: as above.
#[unsafe(no_mangle)]
extern "C" fn answer() -> bool {
    let line = INPUT.take();
    // Every reply is an object, whose text is the same in any format.
    let line = if Session::<Vec<u8>>::is_format(&Line::new(&line)) { b"format json" } else { &line[..] };
    SESSION.with_borrow_mut(|session| {
        session.output().clear();
        matches!(session.answer_next(&mut LineReader::new(line), |_| ()), Ok(Some(((), Step::Quit))))
    })
}

// SAFETY: as above.
#[unsafe(no_mangle)]
extern "C" fn reply() -> *const u8 {
    SESSION.with_borrow_mut(|session| session.output().as_ptr())
}

// SAFETY: as above.
#[unsafe(no_mangle)]
extern "C" fn reply_length() -> usize {
    SESSION.with_borrow_mut(|session| session.output().len())
}
