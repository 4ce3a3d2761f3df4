//! Sets `cfg(optimized)`, under which the solver forces its helpers inline. Without optimisation, inlined
//! functions share no stack slots: a frame takes up to 170 KB, and a deep search overflows the stack.

fn main() {
    println!("cargo::rerun-if-changed=scripts/build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimized)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimized");
    }
}
