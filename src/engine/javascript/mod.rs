//! What the npm package calls in its WebAssembly module: one session of the protocol, and the explorer's requests.
//!
//! JavaScript asks for an `input` of some length, fills it, and calls a function that takes it. Replies are JSON, and go
//! to its own `receive`.

mod requests;
mod session;

use std::cell::RefCell;

use super::solver::Book;

thread_local! {
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[link(wasm_import_module = "host")]
// SAFETY: the package's runtime gives both, with these types. `receive` only reads the bytes, before it returns.
unsafe extern "C" {
    safe fn receive(address: *const u8, length: usize, is_progress: bool);
    /// From 0 up to 1.
    safe fn random() -> f64;
}

fn send(reply: &[u8], is_progress: bool) {
    receive(reply.as_ptr(), reply.len(), is_progress);
}

// SAFETY: this module alone exports names, and only into the package's own WebAssembly file.
#[unsafe(no_mangle)]
extern "C" fn input(length: usize) -> *mut u8 {
    INPUT.set(vec![0; length]);
    INPUT.with_borrow_mut(Vec::as_mut_ptr)
}

// SAFETY: as above.
#[unsafe(no_mangle)]
extern "C" fn load_book() -> bool {
    Book::load(INPUT.take())
}

/// Whether the book must be loaded before the line in the input is answered.
// SAFETY: as above.
#[unsafe(no_mangle)]
extern "C" fn line_needs_book() -> bool {
    !Book::is_loaded() && INPUT.with_borrow(|line| session::may_use_book(line))
}

/// Returns whether the line was `quit`.
// SAFETY: as above.
#[unsafe(no_mangle)]
extern "C" fn answer_line() -> bool {
    let (reply, has_quit) = session::answer(&INPUT.take());
    send(&reply, false);
    has_quit
}

// SAFETY: as above.
#[unsafe(no_mangle)]
extern "C" fn request_needs_book() -> bool {
    !Book::is_loaded() && INPUT.with_borrow(|json| requests::may_use_book(json))
}

/// Returns whether the request was refused. The reply is then the cause, as text.
// SAFETY: as above.
#[unsafe(no_mangle)]
extern "C" fn answer_request() -> bool {
    let seed = || (random() * 2_f64.powi(53)) as u64;
    let reply = requests::answer(&INPUT.take(), seed, &|progress| send(progress, true));
    let is_refused = reply.is_err();
    send(&reply.unwrap_or_else(|error| error.words().into()), false);
    is_refused
}
