//! Background work on demand. A view asks for what it needs each time it is drawn; a job that is asked
//! for again carries on, and one that is not asked for stops. Chunks are merged in their own order, so a
//! result does not depend on who ran them.

mod job;
mod worker;

pub use job::{Job, Progress, chunk_size};
pub use worker::{Runner, learn, run};

use crate::law::Law;
use crate::numeric::sorting::sort_few;
use crate::setup::Setup;
use std::any::Any;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Jobs kept after nobody asks for them, so that moving a slider back is instant.
const REMEMBERED: usize = 64;

/// A task on a sample this large takes tens of megabytes, so only two run at once, however many the cores.
const LARGE_N: u32 = 300_000;

pub struct Task {
    pub ticket: u32,
    pub bytes: Vec<u8>,
    pub law: Rc<Law>,
}

/// Any job's output.
type Output = Rc<dyn Any>;

struct Entry {
    id: u32,
    /// The job and its setup, as a worker reads them.
    order: Vec<u8>,
    law: Rc<Law>,
    large: bool,
    chunks: u32,
    issued: u32,
    lost: Vec<u32>,
    merged: u32,
    early: BTreeMap<u32, Vec<u8>>,
    value: Option<Output>,
    merge: fn(Option<Output>, &[u8]) -> Output,
    /// The last round that asked for it, and its place in that round.
    asked: (u32, u32),
    /// It runs only while no other job has a chunk to hand out.
    yields: bool,
}

#[derive(Default)]
pub struct Work {
    entries: Vec<Entry>,
    /// The entry and the chunk of each ticket that is out.
    out: BTreeMap<u32, (u32, u32)>,
    round: u32,
    counter: u32,
    peeking: bool,
    yielding: bool,
    /// How many demands have found their job unfinished.
    unfinished: u32,
}

fn merge<J: Job>(total: Option<Output>, bytes: &[u8]) -> Output {
    let next: J::Output = postcard::from_bytes(bytes).expect("a worker returns the job's output");
    let Some(total) = total else { return Rc::new(next) };
    let mut total: Rc<J::Output> = total.downcast().expect("an entry keeps one type");
    J::merge(Rc::make_mut(&mut total), next);
    total
}

impl Work {
    /// Jobs that `ask` does not demand stop.
    pub fn round<T>(&mut self, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.round += 1;
        let answer = ask(self);
        sort_few(&mut self.entries, |a, b| b.asked.cmp(&a.asked));
        self.entries.truncate(self.wanted().count() + REMEMBERED);
        answer
    }

    /// Lets `ask` read what is there already, without starting anything.
    pub fn peek<T>(&mut self, ask: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.peeking, true);
        let answer = ask(self);
        self.peeking = before;
        answer
    }

    /// If `yields`, the jobs that `ask` demands give way to all others.
    pub fn yielding<T>(&mut self, yields: bool, ask: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.yielding;
        self.yielding |= yields;
        let answer = ask(self);
        self.yielding = before;
        answer
    }

    /// What `ask` gives, and whether every job that it demanded has finished.
    pub fn tracking<T>(&mut self, ask: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let before = self.unfinished;
        (ask(self), self.unfinished == before)
    }

    pub fn demand<J: Job>(&mut self, setup: &Rc<Setup>, job: J) -> Progress<J::Output> {
        let order = worker::order(setup, &job);
        let known = self.entries.iter().position(|entry| entry.order == order);
        if known.is_none() && self.peeking {
            return Progress { value: None, done: false };
        }
        self.counter = self.counter.wrapping_add(1);
        let index = known.unwrap_or_else(|| {
            let value = job.instant(setup).then(|| Rc::new(job.run(setup, 0)) as Rc<dyn Any>);
            let (chunks, merged) = if value.is_some() { (1, 1) } else { (job.chunks(setup), 0) };
            let (id, law, lost, early) = (self.counter, setup.law.clone(), Vec::new(), BTreeMap::new());
            self.entries.push(Entry {
                id,
                order,
                law,
                large: setup.n > LARGE_N,
                chunks,
                issued: merged,
                lost,
                merged,
                early,
                value,
                merge: merge::<J>,
                asked: (0, 0),
                yields: false,
            });
            self.entries.len() - 1
        });
        let entry = &mut self.entries[index];
        if !self.peeking {
            entry.yields = self.yielding && (entry.yields || entry.asked.0 != self.round);
            entry.asked = (self.round, self.counter);
            if J::GROWS {
                entry.chunks = job.chunks(setup).max(entry.issued);
            }
        }
        self.unfinished = self.unfinished.wrapping_add((entry.merged < entry.chunks).into());
        Progress {
            value: entry.value.clone().and_then(|value| value.downcast().ok()),
            done: entry.merged == entry.chunks,
        }
    }

    fn wanted(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.asked.0 == self.round)
    }

    /// Jobs take turns, in the order in which they were asked for.
    pub fn next_task(&mut self) -> Option<Task> {
        let open = |entry: &&mut Entry| {
            entry.asked.0 == self.round && (entry.issued < entry.chunks || !entry.lost.is_empty())
        };
        let turn = |entry: &&mut Entry| (entry.yields, entry.issued, entry.asked);
        let entry = self.entries.iter_mut().filter(open).min_by_key(turn)?;
        if entry.large && self.out.len() >= 2 {
            return None;
        }
        let chunk = entry.lost.pop().unwrap_or_else(|| {
            entry.issued += 1;
            entry.issued - 1
        });
        self.counter = self.counter.wrapping_add(1);
        self.out.insert(self.counter, (entry.id, chunk));
        Some(Task {
            ticket: self.counter,
            bytes: [&chunk.to_le_bytes(), &entry.order[..]].concat(),
            law: entry.law.clone(),
        })
    }

    fn redeem(&mut self, ticket: u32) -> Option<(&mut Entry, u32)> {
        let (id, chunk) = self.out.remove(&ticket)?;
        Some((self.entries.iter_mut().find(|entry| entry.id == id)?, chunk))
    }

    /// True if a job has finished or doubled its chunks: another round may then demand more.
    pub fn accept(&mut self, ticket: u32, bytes: &[u8]) -> bool {
        let Some((entry, chunk)) = self.redeem(ticket) else { return false };
        entry.early.insert(chunk, bytes.to_vec());
        while let Some(bytes) = entry.early.remove(&entry.merged) {
            entry.value = Some((entry.merge)(entry.value.take(), &bytes));
            entry.merged += 1;
        }
        (chunk + 1).is_power_of_two() || entry.merged == entry.chunks
    }

    /// Hands out again a task whose worker was lost.
    pub fn retry(&mut self, ticket: u32) {
        if let Some((entry, chunk)) = self.redeem(ticket) {
            entry.lost.push(chunk);
        }
    }

    pub fn is_idle(&self) -> bool {
        self.wanted().all(|entry| entry.merged == entry.chunks)
    }

    pub fn fraction_done(&self) -> f64 {
        let (merged, chunks) = self.wanted().fold((0.0, 0.0), |sum, entry| {
            (sum.0 + f64::from(entry.merged), sum.1 + f64::from(entry.chunks))
        });
        if chunks > 0.0 { merged / chunks } else { 1.0 }
    }

    /// Runs the next task on this thread. False if there is none.
    pub fn step(&mut self, runners: &[Runner]) -> bool {
        let Some(task) = self.next_task() else { return false };
        worker::remember(task.law);
        self.accept(task.ticket, &run(&task.bytes, runners).expect("the law is known"));
        true
    }

    /// Runs every pending task on this thread.
    pub fn finish(&mut self, runners: &[Runner]) {
        while self.step(runners) {}
    }

    /// Asks and works, on this thread, until nothing more is demanded.
    pub fn settle<T>(runners: &[Runner], mut ask: impl FnMut(&mut Self) -> T) -> T {
        let mut work = Self::default();
        loop {
            let answer = work.round(&mut ask);
            if work.is_idle() {
                return answer;
            }
            work.finish(runners);
        }
    }
}
