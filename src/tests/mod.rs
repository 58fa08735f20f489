//! Tests that need a whole VM.

mod generator;
mod translations;
