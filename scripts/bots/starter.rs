//! A bot that plays at random. Try it: rustc -O scripts/bots/starter.rs && inarow check connect4 ./starter

use std::collections::HashMap;
use std::error::Error;
use std::io;

fn main() -> Result<(), Box<dyn Error>> {
    let mut state: u64 = 0;
    for line in io::stdin().lines() {
        let line = line?;
        let keys: HashMap<&str, &str> = line.split(' ').filter_map(|pair| pair.split_once('=')).collect();
        // Rust flushes stdout at each line end.
        match line.split(' ').next() {
            Some("hello") => println!("ready"),
            Some("start") => state = keys["seed"].parse()?,
            Some("turn") => {
                let legal: Vec<&str> = keys["legal"].split(',').collect();
                state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                println!("move {}", legal[(state >> 33) as usize % legal.len()]);
            }
            _ => {}
        }
    }
    Ok(())
}
