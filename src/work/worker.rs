//! The worker's side: from the bytes of a task to the bytes of its output.

use super::Job;
use crate::law::Law;
use crate::setup::{Identity, Setup};
use std::any::type_name;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Copy)]
pub struct Runner {
    name: fn() -> &'static str,
    run: fn(&Setup, &[u8], u32) -> Vec<u8>,
}

impl Runner {
    pub const fn of<J: Job>() -> Self {
        Self {
            name: type_name::<J>,
            run: |setup, bytes, chunk| {
                let job: J = postcard::from_bytes(bytes).expect("the bytes are this job's");
                postcard::to_allocvec(&job.run(setup, chunk)).expect("outputs are plain data")
            },
        }
    }
}

pub(super) fn order<J: Job>(setup: &Setup, job: &J) -> Vec<u8> {
    postcard::to_allocvec(&(type_name::<J>(), setup.identity(), job)).expect("jobs are plain data")
}

// Both keep their tables from task to task. The most recent is first.
thread_local! {
    static LAWS: RefCell<Vec<Rc<Law>>> = const { RefCell::new(Vec::new()) };
    static SETUPS: RefCell<Vec<Rc<Setup>>> = const { RefCell::new(Vec::new()) };
}

/// Moves `item` to the front, and drops the oldest while there are too many or they are too large.
fn keep<T>(recent: &mut Vec<Rc<T>>, item: Rc<T>, most: usize, size: impl Fn(&T) -> usize) {
    recent.retain(|other| !Rc::ptr_eq(other, &item));
    recent.insert(0, item);
    while recent.len() > most
        || (recent.len() > 1 && recent.iter().map(|item| size(item)).sum::<usize>() > 1_200_000)
    {
        recent.pop();
    }
}

pub(super) fn remember(law: Rc<Law>) {
    LAWS.with_borrow_mut(|laws| keep(laws, law, 16, |law| law.atoms().len()));
}

/// Teaches this worker the law whose canonical text is given.
pub fn learn(text: &str) {
    remember(Law::parse(text).expect("the text is canonical"));
}

/// None if the task's law has yet to be taught.
pub fn run(bytes: &[u8], runners: &[Runner]) -> Option<Vec<u8>> {
    let (chunk, order) = bytes.split_first_chunk().expect("a task starts with its chunk");
    let ((name, key), job): ((&str, Identity), _) =
        postcard::take_from_bytes(order).expect("a task names its job and setup");
    let setup =
        match SETUPS.with_borrow(|setups| setups.iter().find(|setup| setup.identity() == key).cloned()) {
            Some(setup) => setup,
            None => {
                let law = LAWS.with_borrow(|laws| laws.iter().find(|law| law.id == key.law).cloned())?;
                remember(law.clone());
                key.set_up(law).expect("the sender validated it")
            }
        };
    SETUPS.with_borrow_mut(|setups| {
        keep(setups, setup.clone(), 24, |setup| setup.n as usize + setup.law.atoms().len())
    });
    let runner = runners
        .iter()
        .find(|runner| (runner.name)() == name)
        .unwrap_or_else(|| panic!("no runner lists {name}"));
    Some((runner.run)(&setup, job, u32::from_le_bytes(*chunk)))
}
