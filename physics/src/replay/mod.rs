//! Recorded scenarios, and running them.
