//! The `klaub` program.

use std::ffi::{c_long, c_void};

use mimalloc::sys;

/// How long freed memory is kept for reuse. Any longer, and the trees of many parses add up.
const PURGE_DELAY_MS: c_long = 2;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    mimalloc::option_set(sys::mi_option_purge_delay, PURGE_DELAY_MS);
    share_allocator_with_parsers();
    klaub::cli::main()
}

/// A parse allocates for every node, and a second heap would cost memory too.
#[expect(unsafe_code, reason = "tree-sitter offers no safe way to choose its allocator")]
fn share_allocator_with_parsers() {
    fn or_abort(block: *mut c_void) -> *mut c_void {
        if block.is_null() { std::process::abort() } else { block }
    }
    unsafe extern "C" fn malloc(size: usize) -> *mut c_void {
        or_abort(unsafe { sys::mi_malloc(size) })
    }
    unsafe extern "C" fn calloc(count: usize, size: usize) -> *mut c_void {
        or_abort(unsafe { sys::mi_calloc(count, size) })
    }
    unsafe extern "C" fn realloc(block: *mut c_void, size: usize) -> *mut c_void {
        or_abort(unsafe { sys::mi_realloc(block, size) })
    }
    let allocator = tree_sitter::Allocator { malloc, calloc, realloc, free: sys::mi_free };
    // SAFETY: the four are of one family and never return null, and there is no other thread and
    // no parser yet.
    unsafe { tree_sitter::set_allocator(Some(allocator)) }
}
