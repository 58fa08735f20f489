//! Tests that need a whole VM. Most run generated classes in each way that Cortado can, and compare.

mod call_sites;
mod engines;
mod generator;
mod joins;
mod loops;
mod objects;
mod phases;
mod random;
mod stand_ins;
mod translations;
