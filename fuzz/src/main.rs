//! Fuzzes the whole compiler for the properties in `wgsl_const_kit::properties`, and the linker for
//! those in `wgsl_const_kit::wesl`.
//!
//! It stops at the first finding, unless `FUZZ_FINDINGS` names a folder. It then goes on, and keeps
//! the shortest input of each kind there, beside what went wrong.

#![no_main]

mod validator;

use libfuzzer_sys::{Corpus, fuzz_crossover, fuzz_mutator, fuzz_target, fuzzer_mutate};
use std::cell::RefCell;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs, panic};
use wgsl_const_kit::{mutate, properties, wesl};

static FINDINGS: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| env::var_os("FUZZ_FINDINGS").map(PathBuf::from));

thread_local! {
    /// Hashes of the modules that have passed validation.
    static VALID: RefCell<HashSet<u64>> = RefCell::default();
    static LAST_PANIC: RefCell<String> = RefCell::default();
}

fuzz_target!(
    init: if FINDINGS.is_some() {
        panic::set_hook(Box::new(|panic| LAST_PANIC.set(format!("{panic}"))));
    },
    |data: &[u8]| -> Corpus {
        let Ok(text) = str::from_utf8(data) else { return Corpus::Reject };
        let verdict = panic::catch_unwind(|| {
            properties::hold(text, &mut validate_once)?;
            wesl::hold(text)
        });
        match verdict.unwrap_or_else(|_| Err(LAST_PANIC.take())) {
            Ok(_) => Corpus::Keep,
            Err(why) => {
                record(text, &why);
                Corpus::Reject
            }
        }
    }
);

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    match str::from_utf8(&data[..size]) {
        Ok(text) if !seed.is_multiple_of(5) => {
            let mutant = mutate::mutate(text, text, &mut picker(seed));
            fill(&mut data[..max_size], &mutant)
        }
        _ => fuzzer_mutate(data, size, max_size),
    }
});

fuzz_crossover!(|first: &[u8], second: &[u8], out: &mut [u8], seed: u32| {
    let (first, second) = (
        String::from_utf8_lossy(first),
        String::from_utf8_lossy(second),
    );
    fill(out, &mutate::mutate(&first, &second, &mut picker(seed)))
});

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn picker(seed: u32) -> impl FnMut(usize) -> usize {
    let mut state = u64::from(seed);
    move |bound| {
        state = hash(state);
        state as usize % bound
    }
}

fn fill(out: &mut [u8], text: &str) -> usize {
    let len = text.len().min(out.len());
    out[..len].copy_from_slice(&text.as_bytes()[..len]);
    len
}

fn validate_once(words: &[u32]) -> Result<(), String> {
    let key = hash(words);
    if !VALID.with_borrow(|valid| valid.contains(&key)) {
        validator::validate(words)?;
        VALID.with_borrow_mut(|valid| valid.insert(key));
    }
    Ok(())
}

/// Findings are of one kind if they panic at one place, or if their first lines start with the same words.
fn record(text: &str, why: &str) {
    let Some(folder) = &*FINDINGS else {
        panic!("{why}")
    };
    let headline = why.lines().next().unwrap_or_default();
    let is_general =
        |word: &&str| !word.starts_with(|first: char| first.is_ascii_digit() || first == '\'');
    let kind = hash(
        headline
            .split(' ')
            .filter(is_general)
            .take(9)
            .collect::<Vec<_>>(),
    );
    let path = folder.join(format!("{kind:016x}.wgsl"));
    if fs::metadata(&path).is_ok_and(|kept| kept.len() <= text.len() as u64) {
        return;
    }
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(&path, text))
        .and_then(|()| fs::write(path.with_extension("txt"), why))
        .expect("cannot write to FUZZ_FINDINGS");
}
